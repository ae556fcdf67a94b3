// The 3D calls on device memory, in a build without a CUDA toolkit. None can be reached.
#include <taut/core/detail/device_context.hpp>
#include <taut/geometry/hull3/detail/calls.hpp>
#include <taut/geometry/hull_groups.hpp>

// NOLINTBEGIN(readability-named-parameter)
namespace taut {

device_hull3 detail::hull3_on_device(gpu&, const point_layout&, const hull3_tuning&) {
  throw_no_cuda();
}
device_hull3 detail::finish_on_device(gpu&, const mesh_points&, std::size_t, std::size_t,
                                      const hull3_tuning&) {
  throw_no_cuda();
}
void detail::locate_on_device(gpu&, const locate3_job&) {
  throw_no_cuda();
}
device_hull3 convex_hull(gpu&, any_device_points3) {
  detail::throw_no_cuda();
}
device_hull3_groups convex_hulls(gpu&, any_device_points3, any_device_integers) {
  detail::throw_no_cuda();
}
device_hull3_groups convex_hulls_by_label(gpu&, any_device_points3, any_device_integers) {
  detail::throw_no_cuda();
}

}  // namespace taut
// NOLINTEND(readability-named-parameter)
