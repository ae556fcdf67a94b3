// The 2D hulls on a GPU, of points in host memory.
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull2/detail/wide_hull_call.hpp>
#include <taut/geometry/point_buffer.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut::detail {

hull2 run_from_host(gpu& executor, const hull2_call& asked) {
  return with_coordinate_type(asked.points.type, [&]<class T>(T /*number*/) {
    const candidates<T> kept =
        cull_interior(host_of(executor), asked.points.plane<T>(), cpu_hull2_tuning);
    const point_array survivors{
        .axes = {kept.data()}, .size = kept.size(), .type = asked.points.type};
    return run_on_gpu(executor, hull2_call{survivors, asked.tuning, true}).to_host();
  });
}

hull2 run_from_host(gpu& executor, const wide_hull_call& asked) {
  const auto kept = cull_wide(host_of(executor), asked.points.plane<limb_span>(), asked.tuning);
  const point_buffer survivors =
      gather(executor, any_host_points{asked.points}, std::span{kept.data(), kept.size()});
  uploader up{executor};
  hull2 hull =
      run_on_gpu(executor, wide_hull_call{upload(up, survivors.view()), asked.tuning, asked.unit})
          .to_host();
  for (std::uint64_t& index : hull.indices) {
    index = kept.data()[index];
  }
  return hull;
}

}  // namespace taut::detail
