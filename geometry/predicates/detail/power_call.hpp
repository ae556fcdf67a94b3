// A batch of power tests, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

struct power_call {
  static constexpr const char* name = "power_test";
  template <memory_space Space>
  using result = array_in<Space, sign>;

  point_array points;  ///< Doubles hold them.
  std::span<const double> weights;
  integer_array tuples;

  [[nodiscard]] power_call uploaded(uploader& up) const {
    return {upload(up, points), up(weights), upload(up, tuples)};
  }
};

template <int D>
struct power_sign {
  point_array points;
  const double* weights;
  integer_array tuples;

  TAUT_INLINE sign operator()(std::size_t test) const {
    double at[D + 2][D];
    double own[D + 2];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D + 2; ++k) {
      const std::uint64_t row = tuples[((D + 2) * test) + k];
      own[k] = weights[row];
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        at[k][axis] = with_coordinate_type(points.type, [&](auto number) {
          return static_cast<double>(points.at<decltype(number)>(row, axis));
        });
      }
    }
    return sign_alone(power_test_of<D>(at, own, 0.0, 1.0));
  }
};

template <backend Backend>
array_in<Backend::space, sign> run(call<Backend>& on, const power_call& asked) {
  const point_array points = asked.points;
  const integer_array tuples = asked.tuples;
  const std::size_t width = points.dimension + 2;
  require_finite(on.backend, on.name, "point", points);
  require_finite_weights(on.backend, on.name, asked.weights);
  require_each(
      on.backend, tuples.size, [=] TAUT_LAMBDA(std::size_t k) { return tuples[k] < points.size; },
      [&](std::uint64_t k) {
        throw_bad_index(on.name, "test", k / width, read_integer(on.backend, tuples, k),
                        points.size);
      });
  auto signs = on.template make<sign>(tuples.size / width);
  if (points.dimension == 2) {
    transform(on.backend, signs.size(), signs.data(),
              power_sign<2>{points, asked.weights.data(), tuples}, 8);
  } else {
    transform(on.backend, signs.size(), signs.data(),
              power_sign<3>{points, asked.weights.data(), tuples}, 8);
  }
  return signs;
}

}  // namespace taut::detail
