// A diagram's vertices: the simplices' centres, and the points where the box cuts its faces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/delaunay/detail/mesh_input.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// Each coordinate is within `error` of high + low, and `high` is the double nearest to it.
template <int D>
struct vertex_record {
  double high[D];
  double low[D];
  double error;
};

template <int D>
TAUT_OUT_OF_LINE void round_exactly(const evaluator<true>& by, const dual_planes<D>& planes,
                                    std::size_t site, plane_set<D> names, fine_ball (&found)[D]) {
  const auto point = planes.template meet<exact_float>(site, names);
  TAUT_NO_UNROLL
  for (int axis = 0; axis < D; ++axis) {
    found[axis] =
        by.nearest(point.at[axis] +
                       (planes.sites.template coordinate<exact_float>(site, axis) * point.divisor),
                   point.divisor);
  }
}

/// Of the planes' common point, given in fine balls.
template <int D, class Evaluator>
TAUT_INLINE vertex_record<D> record_of(Evaluator& by, const dual_planes<D>& planes,
                                       std::size_t site, const plane_set<D>& names,
                                       const rational_point<D, fine_ball>& point) {
  fine_ball found[D];
  bool is_settled = true;
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < D; ++axis) {
    found[axis] =
        (point.at[axis] / point.divisor) + planes.sites.template coordinate<fine_ball>(site, axis);
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < 2 * D; ++k) {  // No ball round a side at 0 would have a nearest double.
      if (names.at[k / 2] == side_plane(axis, k % 2 == 1)) {
        found[axis] = fine_ball{planes.sides[(2 * axis) + (k % 2)] + 0.0};
      }
    }
    is_settled = is_settled && is_nearest(found[axis]);
  }
  if constexpr (Evaluator::is_exact) {
    if (!is_settled) {
      round_exactly(by, planes, site, names, found);
    }
  } else {
    by.is_open = by.is_open || !is_settled;
  }
  vertex_record<D> record{};
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < D; ++axis) {
    record.high[axis] = found[axis].middle.high;
    record.low[axis] = found[axis].middle.low;
    record.error = detail::max(record.error, found[axis].radius);
  }
  return record;
}

/// A simplex's flags. Bit k says that its neighbour k has the same centre.
constexpr std::uint8_t any_tie = 15;
constexpr std::uint8_t strictly_inside = 16;  ///< The box.

template <int D>
struct centre_step {
  dual_planes<D> planes;
  simplex_rows rows;
  vertex_record<D>* records;
  std::uint8_t* flags;
  first_index* fault;

  TAUT_INLINE bool assume_plain() { return planes.sites.assume_plain(); }

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t t) const {
    const std::int32_t site = rows.corner(t, 0);
    const plane_set<D> names = centre_planes<D>(rows, t);
    const auto centre = planes.template meet<fine_ball>(site, names);
    const vertex_record<D> record = records[t] = record_of(by, planes, site, names, centre);
    rational_point<D, ball> rough{{}, coarsened(centre.divisor)};
    unsigned own = strictly_inside;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      rough.at[axis] = coarsened(centre.at[axis]);
      const double at = record.high[axis];
      own = planes.sides[2 * axis] < at && at < planes.sides[(2 * axis) + 1] ? own : 0;
    }
    bool is_right = by.sign_of(rough.divisor, [&]<class Num>(const Num& /*kind*/) {
      return planes.template turn<Num>(site, names);
    }) == sign::positive;
    TAUT_NO_UNROLL
    for (int k = 0; k <= D; ++k) {
      if (const std::int32_t next = rows.neighbour(t, k); next >= 0) {
        const plane_name apex = rows.corner(next, rows.place_facing(next, t));
        const sign side =
            by.sign_of(planes.excess(site, rough, apex), [&]<class Num>(const Num& /*kind*/) {
              return planes.excess(site, planes.template meet<Num>(site, names), apex);
            });
        is_right = is_right && side != sign::positive;
        own |= side == sign::zero ? 1U << k : 0;
      }
    }
    flags[t] = static_cast<std::uint8_t>(own);
    if (!is_right && !by.is_open) {
      fault->report(t);
    }
  }
};

/// Vertices by their provisional numbers: first the simplices', and then the others'.
template <int D>
struct vertex_table {
  vertex_record<D>* centres;
  std::size_t simplices;
  vertex_record<D>* others = nullptr;

  TAUT_INLINE vertex_record<D>& operator[](std::size_t v) const {
    return v < simplices ? centres[v] : others[v - simplices];
  }
};

template <int D>
struct plain_vertex {
  double at[D];
};

/// Whether a vertex that is in use may equal another.
struct may_repeat {
  const std::uint8_t* is_used;
  const std::uint8_t* flags;
  const std::uint8_t* is_clipped;  ///< Some ring of the simplex has gone through the box's sides.
  std::size_t simplices;

  TAUT_INLINE bool operator()(std::size_t v) const {
    return is_used[v] != 0 && (v >= simplices || (flags[v] & any_tie) != 0 || is_clipped[v] != 0);
  }
};

template <int D>
struct starts_equal_run {
  const plain_vertex<D>* sorted;

  TAUT_INLINE bool operator()(std::size_t k) const {
    bool differs = k == 0;
    for (int axis = 0; axis < D; ++axis) {
      differs = differs || sorted[k].at[axis] != sorted[k - 1].at[axis];
    }
    return differs;
  }
};

/// Gives each of the candidates the number of the first that equals it, and leaves only those in
/// use.
template <int D, backend Backend>
void merge_equal(Backend& backend, vertex_table<D> table, const scratch<std::uint64_t>& candidates,
                 std::int32_t* names, std::uint8_t* is_used) {
  std::uint64_t* const numbers = candidates.data();
  const auto points =
      tabulate<plain_vertex<D>>(backend, candidates.size(), [=] TAUT_LAMBDA(std::size_t k) {
        plain_vertex<D> point;
        for (int axis = 0; axis < D; ++axis) {
          point.at[axis] = table[numbers[k]].high[axis];
        }
        return point;
      });
  run_sort(backend, {points.size(), points.data(), sizeof(plain_vertex<D>),
                     format_of_numbers<double>(D), numbers, sizeof(std::uint64_t)});
  const selection runs = select(backend, points.size(), starts_equal_run<D>{points.data()});
  const auto start_array = members_of(backend, runs);
  const std::uint64_t* const starts = start_array.data();
  const index_set set = runs.set();
  backend.for_each(points.size(), [=] TAUT_LAMBDA(std::size_t k) {
    names[numbers[k]] = static_cast<std::int32_t>(numbers[starts[set.count_through(k) - 1]]);
    is_used[numbers[k]] = set.has(k) ? 1 : 0;
  });
}

/// The distinct vertices among `count` that the corners name, which then name them by their places.
template <int D, backend Backend>
array_in<Backend::space, double> distinct_vertices(call<Backend>& on, vertex_table<D> table,
                                                   std::size_t count, may_repeat repeats,
                                                   std::span<std::int32_t> all) {
  Backend& backend = on.backend;
  const auto used_array = allocate_zeroed<std::uint8_t>(backend, count);
  const auto name_array = sequence<std::int32_t>(backend, count);
  std::uint8_t* const is_used = used_array.data();
  std::int32_t* const names = name_array.data();
  std::int32_t* const corners = all.data();
  backend.for_each(all.size(),
                   [=] TAUT_LAMBDA(std::size_t k) { atomic_store(is_used[corners[k]], 1); });
  repeats.is_used = is_used;
  merge_equal(backend, table, select_indices(backend, count, repeats), names, is_used);

  const selection kept = select(backend, count, element_at<std::uint8_t>{is_used});
  auto vertices = on.template make<double>(D * kept.size);
  double* const coordinates = vertices.data();
  for_each_dense_member(backend, kept, [=] TAUT_LAMBDA(std::size_t v, std::uint64_t place) {
    for (int axis = 0; axis < D; ++axis) {
      coordinates[(D * place) + axis] = table[v].high[axis];
    }
  });
  const index_set set = kept.set();
  transform(backend, count, names, [=] TAUT_LAMBDA(std::size_t v) {
    return static_cast<std::int32_t>(set.count_before(names[v]));
  });
  transform(backend, all.size(), corners,
            [=] TAUT_LAMBDA(std::size_t k) { return names[corners[k]]; });
  return vertices;
}

}  // namespace taut::detail
