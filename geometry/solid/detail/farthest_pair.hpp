// The two vertices that are furthest apart, exactly.
#pragma once

#include <cstddef>

#include <taut/geometry/solid/detail/placed_vertices.hpp>

namespace taut::detail {

class cpu_backend;

struct farthest_pair {
  /// The placed vertices are below 2 and off by an ulp, so no square is off by a quarter of this.
  static constexpr double doubt = 0x1p-43;

  std::size_t first;
  std::size_t second;
  double square = 0;

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num exact_square(const placed_vertices& vertices) const {
    const point3<Num> step = vertices.edge<Num>(second, first);
    return inner(step, step);
  }

  /// Requires a < b.
  TAUT_INLINE void offer(exact_evaluator& by, const placed_vertices& vertices, std::size_t a,
                         std::size_t b) {
    const vector3 step = vertices[b] - vertices[a];
    if (const farthest_pair other{a, b, dot(step, step)};
        other.square > square - doubt &&
        (other.square > square + doubt || loses_to(by, vertices, other))) {
      *this = other;
    }
  }

 private:
  [[nodiscard]] TAUT_OUT_OF_LINE bool loses_to(exact_evaluator& by, const placed_vertices& vertices,
                                               const farthest_pair& other) const {
    const auto gain = [&]<class Num>(const Num&) {
      return other.exact_square<Num>(vertices) - exact_square<Num>(vertices);
    };
    const sign order = by.fine_sign_of(gain);
    return order != sign::zero
               ? order == sign::positive
               : other.first < first || (other.first == first && other.second < second);
  }
};

TAUT_INLINE farthest_pair try_every_pair(exact_evaluator& by, const placed_vertices& vertices) {
  farthest_pair best{vertices.begin, vertices.begin};
  for (std::size_t a = vertices.begin; a < vertices.end; ++a) {
    for (std::size_t b = a + 1; b < vertices.end; ++b) {
      best.offer(by, vertices, a, b);
    }
  }
  return best;
}

/// The same for many vertices, by a tree. It is quickest with `centre` that of the smallest ball,
/// as the vertices are placed.
farthest_pair search_pairs(cpu_backend& host, const placed_vertices& vertices, vector3 centre);

}  // namespace taut::detail
