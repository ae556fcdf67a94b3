// The public calls: where each runs.
#include <taut/geometry/measure_solid.hpp>

#include <array>

#include <taut/geometry/solid/detail/solids_call.hpp>

namespace taut {
namespace detail {
namespace {

template <class Call, memory_space Space>
result_in<Call, Space> of_vertices(executor_for<Space> executor, const char* name,
                                   const any_points<Space>& points, const hull_list& hulls) {
  return host_call([&]() -> result_in<Call, Space> {
    require_binary(name, points.frame);
    cpu& cores = cores_of(executor);
    gpu* const device = any_executor{executor}.device();
    const bool is_plain = !points.is_wide() && points.frame.is_plain();
    try {
      if constexpr (Space == memory_space::device) {
        if (is_plain) {
          return run_on_gpu(executor, Call{{name, points, hulls}});
        }
      } else if (is_plain && device == nullptr) {
        return run_on_cpu(cores, Call{{name, points, hulls}});
      } else if (is_plain) {  // Only the vertices cross the bus.
        const kept_hulls kept = kept_hulls::of<Space>(executor, name, points, hulls);
        uploader up{*device};
        return run_on_gpu(*device,
                          Call{{name, upload(up, kept.vertices.view()), kept.uploaded(up)}})
            .to_host();
      }
    } catch (const exceeds_device&) {  // NOLINT(bugprone-empty-catch): the host goes on.
    }
    const kept_hulls kept = kept_hulls::of<Space>(executor, name, points, hulls);
    const point_buffer exact =
        is_plain ? kept.vertices : as_wide(cores, std::array{kept.vertices.view()});
    return placed<Space>(
        executor, run_on_cpu(cores, Call{{name, exact.view(), kept.list(), exact.frame.twos}}));
  });
}

}  // namespace
}  // namespace detail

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
