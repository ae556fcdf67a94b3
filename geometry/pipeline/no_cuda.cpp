// The pipeline's calls on device memory, in a build without a CUDA toolkit. None can be reached.
#include <taut/core/detail/device_context.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/pipeline/detail/locate_job.hpp>
#include <taut/geometry/pipeline/detail/measure_calls.hpp>
#include <taut/geometry/points/detail/gather.hpp>
#include <taut/geometry/unique.hpp>

// NOLINTBEGIN(readability-named-parameter)
namespace taut {

using detail::throw_no_cuda;

void detail::gather_on_device(gpu&, const gather_job&) {
  throw_no_cuda();
}
void detail::count_on_device(gpu&, device_span<std::uint64_t>) {
  throw_no_cuda();
}
void detail::fetch_points(gpu&, const point_layout&, int, device_span<const std::uint64_t>, void*) {
  throw_no_cuda();
}
device_buffer<hull_measures> detail::measure_rings(gpu&, const point_layout&, ring_list) {
  throw_no_cuda();
}
void detail::locate_on_device(gpu&, const locate_job&) {
  throw_no_cuda();
}
device_hull2_groups convex_hulls(gpu&, any_device_points2, any_device_integers) {
  throw_no_cuda();
}
device_hull2_groups convex_hulls_by_label(gpu&, any_device_points2, any_device_integers) {
  throw_no_cuda();
}
device_unique_points unique(gpu&, any_device_points2) {
  throw_no_cuda();
}
device_unique_points unique(gpu&, any_device_points3) {
  throw_no_cuda();
}
void locate(gpu&, any_device_points2, const device_hull2&, any_device_points2, device_span<sign>) {
  throw_no_cuda();
}
void locate(gpu&, any_device_points2, const device_hull2_groups&, any_device_points2,
            any_device_integers, device_span<sign>) {
  throw_no_cuda();
}
hull_measures measure(gpu&, any_device_points2, const device_hull2&) {
  throw_no_cuda();
}
device_buffer<hull_measures> measure(gpu&, any_device_points2, const device_hull2_groups&) {
  throw_no_cuda();
}

}  // namespace taut
// NOLINTEND(readability-named-parameter)
