#include <taut/geometry/measure.hpp>

#include <taut/geometry/measure/detail/measure_call.hpp>

namespace taut {

void detail::measure_call::require_in_range(const point_buffer& exact) {
  if (exact.frame.twos < least_exponent || exact.limbs > measured_limbs) {
    throw invalid_input{"measure takes coordinates whose bits lie within the range of doubles"};
  }
}

hull_measures measure(any_executor executor, any_host_points2 points, const hull2& hull) {
  return measure(executor, points, any_host_hulls{hull}).front();
}

hull_measures measure(gpu& executor, any_device_points2 points, const device_hull2& hull) {
  return measure(executor, points, any_device_hulls{hull}).to_host().front();
}

std::vector<hull_measures> measure(any_executor executor, any_host_points2 points,
                                   any_host_hulls hulls) {
  return detail::of_vertices<detail::measure_call, memory_space::host>(executor, "measure", points,
                                                                       hulls);
}

device_buffer<hull_measures> measure(gpu& executor, any_device_points2 points,
                                     any_device_hulls hulls) {
  return detail::of_vertices<detail::measure_call, memory_space::device>(executor, "measure",
                                                                         points, hulls);
}

}  // namespace taut
