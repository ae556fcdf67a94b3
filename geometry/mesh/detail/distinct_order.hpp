// The distinct points of each group, along Hilbert's curve.
//
// Points are sorted by their cells in a cube round their group. Those that share a cell are sorted
// again in a cube of their own, and so on, until they part or prove equal. So clusters of any depth
// are in order, and repeats are found exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/mesh/detail/hilbert_curve.hpp>
#include <taut/geometry/mesh/detail/mesh_indices.hpp>
#include <taut/geometry/points/detail/groups.hpp>
#include <taut/geometry/points/detail/ordered_keys.hpp>

namespace taut::detail {

/// Each axis's length for a stored 1, relative to the longest. Only integers may have several.
struct axis_scales {
  double along[3] = {1, 1, 1};

  [[nodiscard]] TAUT_INLINE bool are_equal() const {
    return along[0] == along[1] && along[0] == along[2];
  }
};

/// The least key on each axis, and the complement of the greatest.
template <int D>
struct key_box {
  std::uint64_t low[D];
  std::uint64_t high[D];

  TAUT_INLINE static key_box empty() {
    key_box box;
    for (int axis = 0; axis < D; ++axis) {
      box.low[axis] = box.high[axis] = ~std::uint64_t{0};
    }
    return box;
  }

  struct joined {
    TAUT_INLINE key_box operator()(key_box a, const key_box& b) const {
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        a.low[axis] = detail::min(a.low[axis], b.low[axis]);
        a.high[axis] = detail::min(a.high[axis], b.high[axis]);
      }
      return a;
    }
  };

  struct of_row {
    point_array points;
    const mesh_index* rows;  ///< May be null.
    first_index* fault;

    TAUT_INLINE key_box operator()(std::size_t i) const {
      key_box box;
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        box.low[axis] = ordered_key(points, rows != nullptr ? rows[i] : i, axis, fault);
        box.high[axis] = ~box.low[axis];
      }
      return box;
    }
  };
};

/// A cube of cells round some points. Its side is a power of two, and at most twice their extent,
/// so points that differ never all share a cell. Every step is rounded alike on all back ends.
template <int D>
struct curve_cube {
  std::uint64_t low[D];
  double shrink;     ///< 1, or a half where differences would overflow.
  double growth[2];  ///< From lengths to cells. One factor could overflow.
  int steps;         ///< 0 if all the points are equal.

  [[nodiscard]] TAUT_INLINE double offset(std::uint64_t key, int axis, bool floating,
                                          axis_scales scales) const {
    return floating ? (shrink * double_of_key(key)) - (shrink * double_of_key(low[axis]))
                    : static_cast<double>(key - low[axis]) * scales.along[axis];
  }

  TAUT_INLINE static curve_cube round(const key_box<D>& box, std::uint64_t count, bool floating,
                                      axis_scales scales) {
    curve_cube cube{};
    double extent = 0;
    for (int attempt = 0; attempt == 0 || (attempt == 1 && !is_finite(extent)); ++attempt) {
      cube.shrink = attempt == 0 ? 1 : 0.5;
      extent = 0;
      for (int axis = 0; axis < D; ++axis) {
        cube.low[axis] = box.low[axis];
        extent = detail::max(extent, cube.offset(~box.high[axis], axis, floating, scales));
      }
    }
    if (extent > 0 && is_finite(extent)) {
      // So many cells that uniform points seldom share one.
      cube.steps =
          detail::min(((2 * bit_width(count)) + 12) / hilbert_step_bits, int{most_hilbert_steps});
      const int exponent = (cube.steps * hilbert_table<D>::levels) - bit_width(decode(extent));
      cube.growth[0] = power_of_two(exponent / 2);
      cube.growth[1] = power_of_two(exponent - (exponent / 2));
    }
    return cube;
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t key(const key_box<D>& point, bool floating,
                                              axis_scales scales) const {
    std::uint32_t cell[D];
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      cell[axis] = static_cast<std::uint32_t>(offset(point.low[axis], axis, floating, scales) *
                                              growth[0] * growth[1]);
    }
    return hilbert_key<D>(cell, steps);
  }
};

/// Whether item i of sorted segments is in a run of equal keys, and whether it starts one.
template <int D>
struct key_runs {
  const std::uint64_t* keys;
  const curve_cube<D>* cubes;
  segment_list segments;

  [[nodiscard]] TAUT_INLINE bool continues(std::size_t i) const {
    if (i == 0 || i >= segments.items || keys[i] != keys[i - 1]) {
      return false;
    }
    const std::size_t s = segments.find(i);
    return segments.begin(s) != i && cubes[s].steps != 0;
  }

  TAUT_INLINE bool operator()(std::size_t i) const { return continues(i) || continues(i + 1); }
};

template <int D>
struct starts_key_run {
  key_runs<D> runs;
  const std::uint64_t* items;
  std::size_t count;

  TAUT_INLINE bool operator()(std::size_t k) const {
    return k == count || !runs.continues(items[k]);
  }
};

struct is_own_vertex {
  const std::uint8_t* repeats;

  TAUT_INLINE bool operator()(std::size_t i) const { return repeats[i] == 0; }
};

struct distinct_order {
  scratch<mesh_index> rows;        ///< Of each vertex in the input.
  scratch<std::uint64_t> offsets;  ///< Of each group among the vertices, and their number.
};

/// One pass of the sort, and what the next is to take.
template <int D>
struct curve_sorter {
  const char* name;
  point_array points;
  axis_scales scales;
  mesh_index* order;
  std::uint8_t* repeats;  ///< At each place of `order`.
  std::int32_t* vertex_of;

  struct tied_items {
    scratch<std::uint64_t> places;  ///< In `order`.
    scratch<std::uint64_t> offsets;
  };

  template <backend Backend>
  scratch<curve_cube<D>> cubes_of(Backend& backend, typename key_box<D>::of_row box_of,
                                  segment_list segments) const {
    const auto box_array = allocate<key_box<D>>(backend, segments.count);
    key_box<D>* const boxes = box_array.data();
    if (const typename key_box<D>::joined join{}; segments.count == 1) {
      backend.reduce(segments.items, box_of, join, key_box<D>::empty(), boxes);
    } else {
      segmented_reduce(backend, segments, box_of, join, key_box<D>::empty(), boxes);
    }
    const auto lengths = scales;
    return tabulate<curve_cube<D>>(backend, segments.count, [=] TAUT_LAMBDA(std::size_t s) {
      return curve_cube<D>::round(boxes[s], segments.size(s), box_of.points.is_floating(), lengths);
    });
  }

  /// Sorts the segments of `rows`, which are the items of `order` at `places`, or with null itself.
  template <backend Backend>
  tied_items sort(Backend& backend, mesh_index* rows, const std::uint64_t* places,
                  segment_list segments) const {
    const curve_sorter own = *this;
    const fault_watch watch{backend};
    const typename key_box<D>::of_row box_of{points, rows, watch.get()};
    const auto cube_array = cubes_of(backend, box_of, segments);
    watch.check([&](std::uint64_t row) { throw_non_finite(name, "point", row); });
    const curve_cube<D>* const cubes = cube_array.data();
    const auto keys =
        tabulate<std::uint64_t>(backend, segments.items, [=] TAUT_LAMBDA(std::size_t i) {
          const std::size_t s = segments.find(i);
          if (cubes[s].steps == 0 && i != segments.begin(s)) {  // Earlier sorts were stable.
            own.repeats[places != nullptr ? places[i] : i] = 1;
            own.vertex_of[rows[i]] = static_cast<std::int32_t>(rows[segments.begin(s)]);
          }
          return cubes[s].key(box_of(i), own.points.is_floating(), own.scales);
        });
    sort_job job{segments.items, keys.data(), 8, format_of_numbers<std::int64_t>(1), rows, 4};
    if (segments.count > 1) {
      job.offsets = {segments.offsets, segments.count + 1};
    }
    run_sort(backend, job);
    if (places != nullptr) {
      scatter(backend, segments.items, order, places, element_at<mesh_index>{rows});
    }

    const key_runs<D> runs{keys.data(), cubes, segments};
    tied_items tied;
    tied.places = select_indices(backend, segments.items, runs);
    if (const std::size_t count = tied.places.size(); count != 0) {
      tied.offsets =
          select_indices(backend, count + 1, starts_key_run<D>{runs, tied.places.data(), count});
      if (places != nullptr) {
        tied.places = gather_rows<std::uint64_t>(backend, places, tied.places.data(), count);
      }
    }
    return tied;
  }
};

/// Also sets vertex_of[row] to the lowest row of the group with an equal point. The points are not
/// wide, and fewer than 2^31. Throws invalid_input for NaN and infinity.
template <int D, backend Backend>
distinct_order order_distinct(call<Backend>& on, const point_array& points, axis_scales scales,
                              const point_groups<Backend::space>& groups, std::int32_t* vertex_of) {
  Backend& backend = on.backend;
  const std::uint64_t* const labelled = groups.order.data();
  const segment_list segments = groups.segments;
  distinct_order found;
  found.rows = tabulate<mesh_index>(backend, segments.items, [=] TAUT_LAMBDA(std::size_t i) {
    const std::uint64_t row = labelled != nullptr ? labelled[i] : i;
    vertex_of[row] = static_cast<std::int32_t>(row);
    return static_cast<mesh_index>(row);
  });
  const auto repeats = allocate_zeroed<std::uint8_t>(backend, segments.items);
  const curve_sorter<D> sorter{on.name,           points,         scales,
                               found.rows.data(), repeats.data(), vertex_of};
  auto tied = sorter.sort(backend, sorter.order, nullptr, segments);
  if (segments.count == 1 && tied.places.size() == 0 &&
      (segments.items < 2 || backend.read(repeats.data() + 1) == 0)) {
    found.offsets = tabulate<std::uint64_t>(
        backend, 2, [=] TAUT_LAMBDA(std::size_t g) { return segments.begin(g); });
    return found;
  }
  while (tied.places.size() != 0) {
    const auto rows =
        gather_rows<mesh_index>(backend, sorter.order, tied.places.data(), tied.places.size());
    tied = sorter.sort(backend, rows.data(), tied.places.data(),
                       {tied.offsets.data(), tied.offsets.size() - 1, rows.size()});
  }

  const selection vertices = select(backend, segments.items, is_own_vertex{repeats.data()});
  const index_set set = vertices.set();
  found.offsets = tabulate<std::uint64_t>(
      backend, segments.count + 1,
      [=] TAUT_LAMBDA(std::size_t g) { return set.count_before(segments.begin(g)); });
  auto kept = allocate<mesh_index>(backend, vertices.size);
  auto* const to = kept.data();
  auto* const from = sorter.order;
  for_each_dense_member(backend, vertices, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    to[place] = from[i];
  });
  found.rows = std::move(kept);
  return found;
}

}  // namespace taut::detail
