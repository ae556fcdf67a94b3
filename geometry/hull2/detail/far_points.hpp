// Samples that no outlier escapes: they include the points that lie furthest along each axis.
#pragma once

#include <cstddef>
#include <limits>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/point_source.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

struct far_points {
  static constexpr int count = 4;
  static constexpr double nowhere = -std::numeric_limits<double>::infinity();
  static constexpr std::size_t none = ~std::size_t{0};

  double reach[count]{nowhere, nowhere, nowhere, nowhere};  ///< Along x, -x, y and -y.
  std::size_t position[count]{};
  std::size_t first_non_finite = none;

  template <coordinate T>
  struct of_point {
    strided_points<T> points;

    TAUT_INLINE far_points operator()(std::size_t i) const {
      const point2<T> p = points[i];
      const auto x = static_cast<double>(p.x);
      const auto y = static_cast<double>(p.y);
      return {{x, -x, y, -y}, {i, i, i, i}, is_finite(p) ? none : i};
    }
  };

  struct join {
    TAUT_INLINE far_points operator()(far_points a, const far_points& b) const {
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < count; ++k) {
        if (b.reach[k] > a.reach[k]) [[unlikely]] {
          a.reach[k] = b.reach[k];
          a.position[k] = b.position[k];
        }
      }
      a.first_non_finite = detail::min(a.first_non_finite, b.first_non_finite);
      return a;
    }
  };
};

/// Requires at least one point. Throws invalid_input on NaN and infinity.
template <backend Backend, coordinate T>
far_points find_far_points(Backend& backend, strided_points<T> points) {
  const auto found = allocate<far_points>(backend, 1);
  backend.reduce(points.size, far_points::of_point<T>{points}, far_points::join{}, far_points{},
                 found.data());
  const far_points far = backend.read(found.data());
  if (far.first_non_finite != far_points::none) {
    throw_non_finite("convex_hull", "point", far.first_non_finite);
  }
  return far;
}

/// About `wanted` of the points, and the far ones.
template <backend Backend, coordinate T>
candidates<T> sample_with(Backend& backend, const far_points& far, const point_source<T>& source,
                          std::size_t wanted) {
  const sample_rows rows{source.points.size, wanted};
  auto sample = allocate<indexed_pair<T>>(backend, rows.size() + far_points::count);
  indexed_pair<T>* const chosen = sample.data();
  backend.for_each(sample.size(), [=] TAUT_LAMBDA(std::size_t k) {
    chosen[k] = source[k < rows.size() ? rows[k] : far.position[k - rows.size()]];
  });
  return sample;
}

}  // namespace taut::detail
