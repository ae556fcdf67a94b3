// Hulls' vertices, gathered side by side and checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <taut/geometry/points/detail/groups.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>

namespace taut::detail {

/// A caller's hulls, in the back end's memory.
struct ring_list {
  segment_list rings;
  const std::uint64_t* indices;

  /// Whether the points are just the vertices in turn, so that the indices only name them.
  bool gathered = false;

  template <class Hulls>
  static ring_list of(const char* call, const Hulls& hulls) {
    if constexpr (requires { hulls.offsets; }) {
      return {segment_list::of(call, {hulls.offsets.data(), hulls.offsets.size()},
                               hulls.indices.size()),
              hulls.indices.data()};
    } else {
      return {{nullptr, 1, hulls.indices.size()}, hulls.indices.data()};
    }
  }
};

template <coordinate W>
struct alignas(16) ring_vertex : point2<W> {};

/// One convex ring.
template <coordinate W>
struct ring_view {
  const ring_vertex<W>* vertices;
  std::size_t size;

  /// For k < 3 size, round and round.
  TAUT_INLINE point2<W> operator[](std::size_t k) const { return vertices[wrapped(k)]; }

  [[nodiscard]] TAUT_INLINE std::size_t wrapped(std::size_t k) const {
    k -= k >= size ? size : 0;
    return k >= size ? k - size : k;
  }
};

/// The least k in [low, high) for which holds(k), or `high`. All later k must hold too.
template <class Holds>
TAUT_INLINE std::size_t first_that(std::size_t low, std::size_t high, Holds holds) {
  while (low < high) {
    const std::size_t middle = low + ((high - low) / 2);
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

[[noreturn]] inline void throw_bad_vertex(const char* call, std::uint64_t place,
                                          std::uint64_t index, std::size_t points) {
  if (index < points) {
    throw_non_finite(call, "point", index);
  }
  throw invalid_input{call + (": vertex " + std::to_string(place)) + " has the index " +
                          std::to_string(index) + ", but there are " + std::to_string(points) +
                          " points",
                      place};
}

/// Throws invalid_input unless each index names a finite point. All is in host memory.
inline void require_vertices(const char* call, const point_layout& points, int dimension,
                             std::span<const std::uint64_t> indices) {
  require_built_in(call, points);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    for (int axis = 0; axis < dimension; ++axis) {
      if (dyadic value{};
          indices[k] >= points.size || !points.read_exactly(indices[k], axis, value)) {
        throw_bad_vertex(call, k, indices[k], points.size);
      }
    }
  }
}

template <backend Backend, coordinate W>
scratch<ring_vertex<W>> gather_rings(Backend& backend, const char* call, point_reader<W> points,
                                     ring_list hulls) {
  require_offsets(backend, call, hulls.rings);
  auto gathered = allocate<ring_vertex<W>>(backend, hulls.rings.items);
  ring_vertex<W>* const vertices = gathered.data();
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  backend.for_each(gathered.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
    const std::uint64_t row = hulls.gathered ? k : hulls.indices[k];
    const bool exists = row < points.size();
    const point2<W> p = exists ? points[row] : point2<W>{};
    vertices[k] = {p};
    if (!exists || !is_finite(p)) {
      fault->report(k);
    }
  });
  watch.check([&](std::uint64_t k) {
    throw_bad_vertex(call, k, backend.read(hulls.indices + k), points.size());
  });
  return gathered;
}

}  // namespace taut::detail
