// The 3D hull's steps between host and GPU.
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/hull3/detail/hull3_call.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut::detail {
namespace {

basic_polytope<memory_space::device> arrays_to_device(gpu& executor,
                                                      const basic_polytope<memory_space::host>& p) {
  return {{executor, p.indices}, {executor, p.facet_offsets}, {executor, p.facet_indices},
          {executor, p.planes},  {executor, p.triangles},     {executor, p.neighbours}};
}

}  // namespace

device_hull3 to_device(gpu& executor, const hull3& hull) {
  return {arrays_to_device(executor, hull), hull.dimension, hull.area, hull.volume};
}

device_hull3_groups to_device(gpu& executor, const hull3_groups& hulls) {
  device_hull3_groups copy{arrays_to_device(executor, hulls), {}, {}};
  copy.parts = {executor, hulls.parts};
  copy.labels = {executor, hulls.labels};
  return copy;
}

hull3 finish_on_host(cpu_backend& host, const mesh_points& kept, const hull3_tuning& tuning) {
  call<cpu_backend> on{host, host, hull3_call::name};
  return finish_hull(on, kept, tuning);
}

hull3 run_from_host(gpu& executor, const hull3_call& asked) {
  cpu_backend& host = host_of(executor);
  const mesh_points kept = cull_space(host, host, asked.points, asked.tuning);
  if (kept.size() <= asked.tuning.serial_points) {
    return finish_on_host(host, kept, asked.tuning);
  }
  uploader up{executor};
  const std::uint64_t* const origins = up(std::span{kept.indices.data(), kept.size()}).data();
  return run_on_gpu(executor, hull3_call{upload(up, kept.layout()), asked.tuning, {}, origins})
      .to_host();
}

}  // namespace taut::detail
