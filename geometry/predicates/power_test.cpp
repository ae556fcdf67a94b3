#include <string>

#include <taut/geometry/predicates.hpp>
#include <taut/geometry/predicates/detail/power_call.hpp>

namespace taut::detail {
namespace {

template <memory_space Space>
array_in<Space, sign> power_signs(executor_for<Space> executor, const any_points<Space>& points,
                                  std::span<const double> weights, integer_array tuples) {
  constexpr const char* name = power_call::name;
  return host_call([&] {
    require_geometric(name, points);
    require_as_many(name, points.size, "points", weights.size(), "weights");
    if (!points.fits_doubles() || !points.frame.is_plain()) {
      throw invalid_input{"power_test: the points must be doubles, floats or int32, with no frame"};
    }
    if (tuples.size % (points.dimension + 2) != 0) {
      throw invalid_input{"power_test: each test has " + std::to_string(points.dimension + 2) +
                          " indices"};
    }
    return perform<Space>(executor, power_call{points, weights, tuples});
  });
}

}  // namespace

std::vector<sign> power_predicate::indexed(any_executor on, any_host_points points,
                                           std::span<const double> weights,
                                           any_host_integers tuples) {
  return power_signs(on, points, weights, tuples);
}

device_buffer<sign> power_predicate::indexed(gpu& on, any_device_points points,
                                             device_span<const double> weights,
                                             any_device_integers tuples) {
  return power_signs(on, points, {weights.data(), weights.size()}, tuples);
}

}  // namespace taut::detail
