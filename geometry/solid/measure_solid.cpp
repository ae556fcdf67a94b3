#include <taut/geometry/measure_solid.hpp>

#include <taut/geometry/solid/detail/solids_call.hpp>

namespace taut {

solid_measures measure(any_executor executor, any_host_points3 points, const hull3& hull) {
  return measure(executor, points, any_host_hulls{hull}).front();
}

solid_measures measure(gpu& executor, any_device_points3 points, const device_hull3& hull) {
  return measure(executor, points, any_device_hulls{hull}).to_host().front();
}

std::vector<solid_measures> measure(any_executor executor, any_host_points3 points,
                                    any_host_hulls hulls) {
  return detail::of_vertices<detail::solids_call, memory_space::host>(executor, "measure", points,
                                                                      hulls);
}

device_buffer<solid_measures> measure(gpu& executor, any_device_points3 points,
                                      any_device_hulls hulls) {
  return detail::of_vertices<detail::solids_call, memory_space::device>(executor, "measure", points,
                                                                        hulls);
}

std::vector<enclosing_ball> min_balls(any_executor executor, any_host_points points,
                                      any_host_hulls hulls) {
  detail::require_geometric("min_balls", points);
  return detail::of_vertices<detail::balls_call, memory_space::host>(executor, "min_balls", points,
                                                                     hulls);
}

device_buffer<enclosing_ball> min_balls(gpu& executor, any_device_points points,
                                        any_device_hulls hulls) {
  detail::require_geometric("min_balls", points);
  return detail::of_vertices<detail::balls_call, memory_space::device>(executor, "min_balls",
                                                                       points, hulls);
}

}  // namespace taut
