// The parts on the host of the hulls of wide points.
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/hull2/detail/wide_hull.hpp>

namespace taut::detail {

hull2 wide_pipeline_on_host(cpu& executor, wide_points points, const wide_hull_options& options) {
  const auto make_indices = [](std::size_t count) { return std::vector<std::uint64_t>(count); };
  return host_call([&] {
    return wide_hull<hull2>(executor_access::backend(executor), points, make_indices, options);
  });
}

hull2 wide_pipeline_from_host(gpu& executor, wide_points points, const wide_hull_options& options) {
  return host_call([&] {
    cpu_backend& host = host_of(executor);
    const auto kept = cull_wide(host, points, options.tuning);
    const std::size_t words = points.point_words();
    const auto staged = allocate<std::uint64_t>(host, kept.size() * words);
    const auto stage = [&](std::size_t i) {
      points.copy_point(kept.data()[i], staged.data() + (i * words));
    };
    host.for_each(kept.size(), stage, words / 2);
    const device_buffer uploaded{executor, std::span{staged.data(), staged.size()}};
    hull2 hull =
        wide_pipeline_on_device(executor, points.copies_at(uploaded.data(), kept.size()), options)
            .to_host();
    for (std::uint64_t& index : hull.indices) {
      index = kept.data()[index];
    }
    return hull;
  });
}

}  // namespace taut::detail
