// The pipeline's calls on arrays in device memory. Each waits for the stream.
#include <taut/core/detail/device_call.cuh>
#include <taut/geometry/hull2/detail/hulls2_call.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/locate/detail/ring_search.hpp>
#include <taut/geometry/measure/detail/measure_call.hpp>
#include <taut/geometry/pipeline/detail/measure_calls.hpp>
#include <taut/geometry/points/detail/gather.hpp>
#include <taut/geometry/unique.hpp>
#include <taut/geometry/unique/detail/unique_call.hpp>

namespace taut {
namespace detail {

void gather_on_device(gpu& executor, const gather_job& job) {
  device_call{executor}.backend.for_each(job.count, job);
  executor.synchronize();
}

void count_on_device(gpu& executor, device_span<std::uint64_t> numbers) {
  device_call call{executor};
  call.backend.for_each(numbers.size(), [=] __device__(std::size_t i) { numbers.data()[i] = i; });
  executor.synchronize();
}

void fetch_points(gpu& executor, const point_layout& points, int dimension,
                  device_span<const std::uint64_t> indices, void* target) {
  device_call call{executor};
  const auto copies =
      allocate<std::uint32_t>(call.backend, indices.size() * dimension * points.word_bytes() / 4);
  call.backend.for_each(
      indices.size(), gather_job{points, dimension, indices.data(), indices.size(), copies.data()});
  call.backend.copy_to_host(static_cast<std::uint32_t*>(target), copies.data(), copies.size());
}

void locate_on_device(gpu& executor, const locate_job& job) {
  device_call call{executor};
  run_locate(call.backend, job);
}

}  // namespace detail

using detail::device_call;
using detail::ring_list;

device_hull2_groups convex_hulls(gpu& executor, any_device_points2 points,
                                 any_device_integers offsets) {
  device_call call{executor};
  return call.finished(
      detail::hulls_by_offsets<device_hull2_groups>(call.backend, points, offsets, call.make));
}

device_hull2_groups convex_hulls_by_label(gpu& executor, any_device_points2 points,
                                          any_device_integers labels) {
  device_call call{executor};
  return call.finished(
      detail::hulls_by_labels<device_hull2_groups>(call.backend, points, labels, call.make));
}

device_unique_points unique(gpu& executor, any_device_points2 points) {
  device_call call{executor};
  return call.finished(
      detail::find_unique<device_unique_points>(call.backend, points, 2, call.make));
}

device_unique_points unique(gpu& executor, any_device_points3 points) {
  device_call call{executor};
  return call.finished(
      detail::find_unique<device_unique_points>(call.backend, points, 3, call.make));
}

void locate(gpu& executor, any_device_points2 points, const device_hull2& hull,
            any_device_points2 queries, device_span<sign> places) {
  locate_on_device(
      executor,
      detail::locate_job{
          points, ring_list::of("locate", hull), queries, {}, places.data(), places.size()});
}

void locate(gpu& executor, any_device_points2 points, const device_hull2_groups& hulls,
            any_device_points2 queries, any_device_integers groups, device_span<sign> places) {
  locate_on_device(executor, detail::locate_job{points, ring_list::of("locate", hulls), queries,
                                                groups, places.data(), places.size()});
}

device_buffer<hull_measures> detail::measure_rings(gpu& executor, const point_layout& points,
                                                   ring_list hulls) {
  device_call call{executor};
  return call.finished(run_measure(call.backend, points, hulls, call.make));
}

hull_measures measure(gpu& executor, any_device_points2 points, const device_hull2& hull) {
  return measure_rings(executor, points, detail::ring_list::of("measure", hull)).to_host().front();
}

device_buffer<hull_measures> measure(gpu& executor, any_device_points2 points,
                                     const device_hull2_groups& hulls) {
  return measure_rings(executor, points, detail::ring_list::of("measure", hulls));
}

}  // namespace taut
