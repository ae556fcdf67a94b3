// The facets round each part of some labelled simplices, the rings that edges make, and the sizes
// within.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/delaunay/detail/mesh_input.hpp>
#include <taut/geometry/mesh/detail/disjoint_sets.hpp>
#include <taut/geometry/points/detail/groups.hpp>

namespace taut::detail {

/// For each simplex the lowest of its part, or -1.
template <backend Backend>
void find_roots(Backend& backend, simplex_rows rows, const std::int32_t* labels,
                std::int32_t* roots) {
  const auto links = tabulate<std::uint32_t>(backend, rows.count, [] TAUT_LAMBDA(std::size_t t) {
    return static_cast<std::uint32_t>(2 * t);
  });
  const disjoint_sets sets{links.data()};
  backend.for_each(
      rows.count,
      [=] TAUT_LAMBDA(std::size_t t) {
        for (int k = 0; k < rows.width && labels[t] >= 0; ++k) {
          if (const auto next = static_cast<std::uint32_t>(rows.neighbour(t, k));
              next < t && labels[next] == labels[t]) {
            sets.join(static_cast<std::uint32_t>(t), next);
          }
        }
      },
      4);
  transform(backend, rows.count, roots, [=] TAUT_LAMBDA(std::size_t t) {
    return labels[t] < 0 ? -1
                         : static_cast<std::int32_t>(sets.find(static_cast<std::uint32_t>(t)) / 2);
  });
}

/// The boundary's facets, by their parts' roots and then by their first corners.
template <int D>
struct boundary_list {
  simplex_rows rows;
  const std::int32_t* roots;
  std::int64_t* keys = nullptr;
  half_facet* facets = nullptr;
  std::size_t count = 0;

  /// Whether facet i % (D + 1) of simplex i / (D + 1) is one.
  TAUT_INLINE bool operator()(std::size_t i) const {
    const std::int32_t root = roots[i / (D + 1)];
    return root >= 0 && (rows.neighbours[i] < 0 || roots[rows.neighbours[i]] != root);
  }

  /// An edge has its part on the left, and a triangle behind it.
  [[nodiscard]] TAUT_INLINE std::int32_t corner(half_facet f, int k) const {
    const auto left_out = static_cast<int>(f % 4);
    const int place = left_out % 2 == 1 && k < 2 ? 1 - k : k;
    return rows.corner(f / 4, place + (place >= left_out ? 1 : 0));
  }

  [[nodiscard]] TAUT_INLINE std::int64_t key(half_facet f, int k = 0) const {
    return (std::int64_t{roots[f / 4]} << 32) | corner(f, k);
  }

  /// The edge after edge i. Where a part touches itself, that is the next one round the gap on its
  /// right. A ring then bounds one gap, and so touches itself nowhere.
  [[nodiscard]] TAUT_INLINE std::uint32_t successor(std::size_t i) const {
    const std::int64_t sought = key(facets[i], 1);
    std::size_t next = first_that(0, count, [&](std::size_t k) { return keys[k] >= sought; });
    if (next + 1 < count && keys[next + 1] == sought) {
      const half_facet beyond = across_gap(facets[i]);
      next = first_that(next, count,
                        [&](std::size_t k) { return keys[k] > sought || facets[k] >= beyond; });
    }
    return static_cast<std::uint32_t>(next);
  }

 private:
  [[nodiscard]] TAUT_INLINE half_facet across_gap(half_facet f) const {
    const std::int32_t v = corner(f, 1);
    const auto beside = [&](std::int32_t t, int steps) {
      return rows.neighbour(t, (rows.place_of(t, v) + steps) % 3);
    };
    for (auto t = static_cast<std::int32_t>(f / 4);;) {
      if (beside(t, 1) >= 0) {
        t = beside(t, 1);
      } else {  // Past the hull, to the other end of the fan.
        while (beside(t, 2) >= 0) {
          t = beside(t, 2);
        }
      }
      if (roots[t] == roots[f / 4]) {
        return (4 * t) + ((rows.place_of(t, v) + 2) % 3);
      }
    }
  }
};

/// Of the stretch of a ring that starts at some edge.
struct ring_window {
  std::uint32_t beyond;  ///< The edge after it.
  std::uint32_t least;
  std::uint32_t steps;  ///< To that.
};

/// Windows double until each has its ring's least edge.
template <backend Backend>
scratch<ring_window> cover_rings(Backend& backend, const scratch<std::uint32_t>& successors) {
  const std::uint32_t* const next = successors.data();
  const std::size_t count = successors.size();
  auto windows = tabulate<ring_window>(backend, count, [=] TAUT_LAMBDA(std::size_t i) {
    return ring_window{next[i], static_cast<std::uint32_t>(i), 0};
  });
  auto spare = allocate<ring_window>(backend, count);
  const auto flag = allocate_zeroed<std::uint32_t>(backend, 1);
  std::uint32_t* const changed = flag.data();
  for (std::uint32_t length = 1; length == 1 || backend.read(changed) == length / 2; length *= 2) {
    const ring_window* const shorter = windows.data();
    transform(backend, count, spare.data(), [=] TAUT_LAMBDA(std::size_t i) {
      const ring_window own = shorter[i];
      const ring_window later = shorter[own.beyond];
      if (later.least >= own.least) {
        return ring_window{later.beyond, own.least, own.steps};
      }
      contested_max(*changed, length);
      return ring_window{later.beyond, later.least, length + later.steps};
    });
    std::swap(windows, spare);
  }
  return windows;
}

struct leads_ring {
  const ring_window* windows;

  TAUT_INLINE bool operator()(std::size_t i) const { return windows[i].steps == 0; }
};

/// Puts the edges ring by ring, and returns the rings' offsets. Each part's stay where they were.
template <backend Backend>
scratch<std::uint64_t> order_rings(Backend& backend, const boundary_list<2>& edges,
                                   scratch<half_facet>& facets) {
  const auto successors = tabulate<std::uint32_t>(
      backend, edges.count, [=] TAUT_LAMBDA(std::size_t i) { return edges.successor(i); }, 16);
  const auto window_array = cover_rings(backend, successors);
  const ring_window* const windows = window_array.data();
  const std::uint32_t* const next = successors.data();
  const selection leaders = select(backend, edges.count, leads_ring{windows});
  auto offsets = allocate_zeroed<std::uint64_t>(backend, leaders.size + 1);
  std::uint64_t* const first = offsets.data();
  for_each_dense_member(backend, leaders, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t ring) {
    first[ring] = windows[next[i]].steps + 1;
  });
  backend.exclusive_scan(first, offsets.size());
  auto ordered = allocate<half_facet>(backend, edges.count);
  half_facet* const target = ordered.data();
  const index_set set = leaders.set();
  backend.for_each(edges.count, [=] TAUT_LAMBDA(std::size_t i) {
    const std::uint64_t ring = set.count_before(windows[i].least);
    target[windows[i].steps == 0 ? first[ring] : first[ring + 1] - windows[i].steps] =
        edges.facets[i];
  });
  facets = std::move(ordered);
  return offsets;
}

/// The signed sizes within some stretches of the boundary, as sums of cones from a corner of their
/// part.
template <int D>
struct enclosed_size {
  site_reader sites;
  boundary_list<D> boundary;
  segment_list stretches;
  fine_ball* sums = nullptr;
  double* sizes = nullptr;
  bool signs_only = false;

  /// Twice the area, or six times the volume.
  template <class Num>
  [[nodiscard]] TAUT_INLINE Num cone(std::size_t i) const {
    const half_facet f = boundary.facets[i];
    const std::int32_t apex = boundary.rows.corner(boundary.roots[f / 4], 0);
    Num arms[D][D];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * D; ++k) {
      arms[k / D][k % D] = sites.offset<Num>(boundary.corner(f, k / D), apex, k % D);
    }
    return determinant(arms);
  }

  TAUT_INLINE fine_ball operator()(std::size_t i) const { return cone<fine_ball>(i); }
  TAUT_INLINE fine_ball operator()(const fine_ball& a, const fine_ball& b) const { return a + b; }

  template <bool Exact>
  TAUT_INLINE void operator()(evaluator<Exact>& by, std::size_t s) const {
    constexpr double factor = D == 2 ? 2 : 6;
    if constexpr (Exact) {
      const exact_float sum = by.exactly([&](exact_float all) {
        for (std::uint64_t i = stretches.begin(s); i < stretches.begin(s + 1); ++i) {
          all = all + cone<exact_float>(i);
        }
        return all;
      });
      sizes[s] =
          signs_only ? static_cast<int>(sum.sign()) : (sum.rounded() / scaled(factor)).rounded();
    } else {
      by.is_open = !sums[s].is_within(signs_only ? 1 : 0x1p-53);
      sizes[s] = sums[s].value() / factor;
    }
  }
};

template <int D, backend Backend>
void measure_stretches(Backend& backend, enclosed_size<D> job) {
  const auto sums = allocate<fine_ball>(backend, job.stretches.count);
  job.sums = sums.data();
  segmented_reduce(backend, job.stretches, job, job, fine_ball{}, job.sums);
  for_each_settled(backend, job.stretches.count, job);
}

}  // namespace taut::detail
