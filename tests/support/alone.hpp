// The single calls, for the files that compile them with a user's flags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <taut/geometry/predicates.hpp>

namespace taut::testing {

/// Test c of the predicate at that place in predicate_figures. To keep the build short, types other
/// than double have only orient2d and incircle.
template <class T>
TAUT_HOST_DEVICE std::int8_t answer_alone(int number, const T* c) {
  const auto p = [c](std::size_t k) { return point2<T>{c[2 * k], c[(2 * k) + 1]}; };
  const auto code = [](auto result) { return static_cast<std::int8_t>(result); };
  if constexpr (std::is_same_v<T, double>) {
    const auto q = [c](std::size_t k) {
      return point3<T>{c[3 * k], c[(3 * k) + 1], c[(3 * k) + 2]};
    };
    switch (number) {
      case 1:
        return code(orient3d(q(0), q(1), q(2), q(3)));
      case 3:
        return code(insphere(q(0), q(1), q(2), q(3), q(4)));
      case 4:
        return code(compare_distances(p(0), p(1), p(2), p(3)));
      case 5:
        return code(compare_distances(q(0), q(1), q(2), q(3)));
      case 6:
        return code(dot_sign(p(0), p(1), p(2), p(3)));
      case 7:
        return code(dot_sign(q(0), q(1), q(2), q(3)));
      case 8:
        return code(cross_sign(p(0), p(1), p(2), p(3)));
      case 9:
        return code(intersect_segments(p(0), p(1), p(2), p(3)));
      case 10:
        return code(incircle.perturbed(p(0), p(1), p(2), p(3), 0, 1, 2, 3));
      default:
        break;
    }
  }
  return code(number == 0 ? orient2d(p(0), p(1), p(2)) : incircle(p(0), p(1), p(2), p(3)));
}

}  // namespace taut::testing
