// The 3D hull with no wait for the back end, so that a CUDA graph can hold it. There is no cull,
// since the host draws its fences. One thread walks round each facet.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/hull3/detail/queued_rounds.hpp>
#include <taut/geometry/hull3/detail/sides.hpp>
#include <taut/sort/detail/counted_sort.hpp>

namespace taut::detail {

struct queued_hull3_call {
  static constexpr const char* name = "convex_hull_async";
  template <memory_space Space>
  using result = void;
  static constexpr bool synchronizes = false;

  point_array points;  ///< Not wide.
  std::span<std::uint64_t> indices;
  std::span<std::array<std::uint64_t, 3>> triangles;
  hull3_status* status;
};

struct queued_notes {
  first_index fault;
  std::uint64_t facets = 0;
};

/// Each facet is a pair of its first two vertices. The index has the number of its triangles in the
/// high half, and its first edge in the low one.
struct facet_walks {
  creases marks;
  counted_pairs<std::int64_t> facets;
  std::uint64_t* count;

  /// Lists the facet that has a side from edge e, if that side ends at the facet's
  /// lexicographically first corner. The facet is convex, so that is the only one to precede both
  /// its neighbours.
  TAUT_INLINE void list(half_edge e) const {
    if (!starts_side{marks}(e)) {
      return;
    }
    const hull_mesh& hulls = marks.hulls;
    const auto precedes = [&](half_edge a, half_edge b) {
      return hulls.format.compare(hulls.coordinates[hulls.tail(a)],
                                  hulls.coordinates[hulls.tail(b)]) == sign::negative;
    };
    const half_edge start = after(e);
    if (!precedes(start, e) || !precedes(start, after(start))) {
      return;
    }
    half_edge before = e;
    half_edge first = start;
    std::uint64_t sides = 1;
    for (half_edge last = start, at = after(start); at != start; last = at, at = after(at)) {
      before = hulls.tail(at) < hulls.tail(first) ? last : before;
      first = hulls.tail(at) < hulls.tail(first) ? at : first;
      ++sides;
    }
    const mesh_index second = hulls.tail(after(first));
    if (!hulls.has_pole(e / 4) || second < hulls.tail(before)) {  // As leads_facet.
      facets.even[atomic_add(*count, 1)] = {hulls.tail(first), second, ((sides - 2) << 32) | first};
    }
  }

  /// Once they are sorted.
  [[nodiscard]] TAUT_INLINE std::uint64_t triangles_of(std::size_t f) const {
    return f < facets.size() ? facets.in_runs_of(facets.size())[f].index >> 32 : 0;
  }

  /// Writes the first `some` of them.
  TAUT_INLINE void write_fan(std::size_t f, std::uint64_t some, std::uint64_t* corners) const {
    const auto first = static_cast<half_edge>(facets.in_runs_of(facets.size())[f].index);
    half_edge at = after(first);
    for (std::uint64_t t = 0; t < some; ++t) {
      corners[3 * t] = marks.hulls.tail(first);
      corners[(3 * t) + 1] = marks.hulls.tail(at);
      at = after(at);
      corners[(3 * t) + 2] = marks.hulls.tail(at);
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE half_edge after(half_edge e) const { return marks.end_of(e).after; }
};

/// A point that is not finite is reported, and becomes the origin.
template <backend Backend>
mesh_points queue_copy(Backend& backend, const queued_hull3_call& asked, first_index* fault) {
  const point_array input = asked.points;
  const point_format format = point_format::of(queued_hull3_call::name, input);
  const auto copy = [=] TAUT_LAMBDA(std::size_t i) {
    const mesh_point p = read_mesh_point(input, i);
    if (!format.is_finite(p)) {
      fault->report(i);
    }
    return format.is_finite(p) ? p : format.origin();
  };
  return {format, tabulate<mesh_point>(backend, input.size, copy), {}};
}

/// Writes the triangles, and their number to the status.
template <backend Backend>
void queue_triangles(Backend& backend, const queued_hull3_call& asked, creases marks,
                     std::size_t mesh_triangles, queued_notes* notes) {
  const std::size_t most = (2 * asked.points.size) + 1;
  const auto even = allocate<indexed_pair<std::int64_t>>(backend, most);
  const auto odd = allocate<indexed_pair<std::int64_t>>(backend, most);
  const auto lefts = allocate<std::size_t>(backend, (most / counted_pairs<std::int64_t>::tile) + 1);
  const facet_walks walks{marks,
                          {&notes->facets, &notes->fault, even.data(), odd.data(), lefts.data()},
                          &notes->facets};
  backend.for_each(4 * mesh_triangles,
                   [=] TAUT_LAMBDA(std::size_t e) { walks.list(static_cast<half_edge>(e)); });
  sort_counted(backend, walks.facets, most);
  const auto start_array = tabulate<std::uint64_t>(
      backend, most + 1, [=] TAUT_LAMBDA(std::size_t f) { return walks.triangles_of(f); });
  std::uint64_t* const starts = start_array.data();
  backend.exclusive_scan(starts, most + 1);
  auto* const corners = reinterpret_cast<std::uint64_t*>(asked.triangles.data());
  const std::uint64_t room = asked.triangles.size();
  hull3_status* const status = asked.status;
  for_each_counted(
      backend, most, [=] TAUT_LAMBDA() { return walks.facets.size() + 1; },
      [=] TAUT_LAMBDA(std::size_t f) {
        if (f == walks.facets.size()) {
          status->triangles = starts[f];
        } else if (starts[f] < room) {
          walks.write_fan(f, detail::min(starts[f + 1], room) - starts[f],
                          corners + (3 * starts[f]));
        }
      });
}

struct is_finite_corner {
  creases marks;
  const first_index* fault;

  TAUT_INLINE bool operator()(std::size_t v) const { return !fault->found() && marks.is_corner(v); }
};

template <backend Backend>
void run(call<Backend>& on, const queued_hull3_call& asked) {
  Backend& backend = on.backend;
  const std::size_t size = asked.points.size;
  const auto notes = allocate_zeroed<queued_notes>(backend, 1);
  first_index* const fault = &notes.data()->fault;
  const mesh_points points = queue_copy(backend, asked, fault);
  const growing_hulls grown = queue_rounds(backend, points, hull3_tuning{}.patience);
  const marked_creases marked = mark_creases(backend, grown, size, nullptr);
  queue_triangles(backend, asked, marked.view, grown.pool.used, notes.data());

  const selection corners = queue_selection(backend, size, is_finite_corner{marked.view, fault});
  const index_set set = corners.set();
  std::uint64_t* const indices = asked.indices.data();
  const std::size_t room = asked.indices.size();
  hull3_status* const status = asked.status;
  backend.for_each(size + 1, [=] TAUT_LAMBDA(std::size_t v) {
    if (v == size) {
      status->vertices = set.count_before(size);
      status->fault = fault->found() ? fault->index() + 1 : 0;
    } else if (set.has(v) && set.count_before(v) < room) {
      indices[set.count_before(v)] = v;
    }
  });
}

}  // namespace taut::detail
