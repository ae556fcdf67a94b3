// The GPU's pipeline for wide points.
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/hull2/detail/wide_hull.hpp>

namespace taut::detail {

device_hull2 wide_pipeline_on_device(gpu& executor, wide_points points,
                                     const wide_hull_options& options) {
  cuda_backend backend{*executor_access::context(executor)};
  const auto make_indices = [&](std::size_t count) {
    return device_buffer<std::uint64_t>{executor, count};
  };
  return host_call([&] { return wide_hull<device_hull2>(backend, points, make_indices, options); });
}

}  // namespace taut::detail
