// Vectors of exact fractions, for the oracles in space.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <taut/geometry/point.hpp>

#include "support/fractions.hpp"

namespace taut::testing {

struct rational_vector : std::array<fraction, 3> {
  template <coordinate T>
  static rational_vector of(point3<T> p) {
    return {{fraction{p.x}, fraction{p.y}, fraction{p.z}}};
  }

  /// With `factor` times the other added.
  [[nodiscard]] rational_vector plus(const fraction& factor, const rational_vector& other) const {
    return {
        {at(0) + (factor * other[0]), at(1) + (factor * other[1]), at(2) + (factor * other[2])}};
  }

  [[nodiscard]] rational_vector from(const rational_vector& origin) const {
    return plus(-1, origin);
  }

  [[nodiscard]] fraction dot(const rational_vector& other) const {
    return (at(0) * other[0]) + (at(1) * other[1]) + (at(2) * other[2]);
  }

  [[nodiscard]] rational_vector cross(const rational_vector& b) const {
    const auto& a = *this;
    return {{(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]),
             (a[0] * b[1]) - (a[1] * b[0])}};
  }

  [[nodiscard]] fraction square() const { return dot(*this); }

  [[nodiscard]] point3<double> nearest() const {
    return {rounded(at(0)), rounded(at(1)), rounded(at(2))};
  }
};

/// The x with rows[k] . x = sides[k], if there is just one.
inline std::optional<rational_vector> solved(const std::array<rational_vector, 3>& rows,
                                             const rational_vector& sides) {
  const fraction divisor = rows[0].dot(rows[1].cross(rows[2]));
  if (divisor == 0) {
    return {};
  }
  rational_vector found{};
  for (int k = 0; k < 3; ++k) {
    found = found.plus(sides[k] / divisor, rows[(k + 1) % 3].cross(rows[(k + 2) % 3]));
  }
  return found;
}

}  // namespace taut::testing
