// The area, length and moment of a stretch of a ring's edges, at any exponents.
#pragma once

#include <cstddef>

#include <taut/geometry/hull2/detail/magnitudes.hpp>

namespace taut::detail {

template <class W>
struct alignas(16) ring_vertex : point2<W> {};

/// One convex ring.
template <class W>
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

struct ring_sums {
  scaled_float twice_area;  ///< Of the triangles that the edges make with vertex 0.
  scaled_float length;
  scaled_vector moment;  ///< Six times that of the area, about vertex 0.

  TAUT_OUT_OF_LINE void add(const ring_sums& more) {
    twice_area = twice_area + more.twice_area;
    length = length + more.length;
    moment = {moment.x + more.moment.x, moment.y + more.moment.y};
  }
};

/// Right at any exponents, and however thin the triangles.
template <class W>
TAUT_OUT_OF_LINE ring_sums scaled_sums(ring_view<W> ring, std::size_t begin, std::size_t end) {
  ring_sums total{};
  TAUT_NO_UNROLL
  for (std::size_t edge = begin; edge < end; ++edge) {
    const scaled_float twice_area = scaled_cross(ring[0], ring[edge], ring[0], ring[edge + 1]);
    const scaled_vector p = scaled_step(ring[0], ring[edge]);
    const scaled_vector q = scaled_step(ring[0], ring[edge + 1]);
    total.add({twice_area,
               scaled_length(ring[edge], ring[edge + 1]),
               {twice_area * (p.x + q.x), twice_area * (p.y + q.y)}});
  }
  return total;
}

}  // namespace taut::detail
