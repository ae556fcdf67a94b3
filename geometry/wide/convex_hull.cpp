// The public hull calls on wide points, and their parts on the host.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/wide/detail/pipeline.hpp>

namespace taut::detail {
namespace {

/// A single limb is a built-in integer, whose pipeline is far faster.
strided_points<std::int64_t> as_int64(wide_points points) {
  return {.x = reinterpret_cast<const std::int64_t*>(points.x),
          .y = reinterpret_cast<const std::int64_t*>(points.y),
          .size = points.size,
          .stride = points.stride};
}

}  // namespace

double scaled_measure(uint128 count, int exponent, std::int64_t decimal_exponent) {
  static_assert(std::numeric_limits<long double>::max_exponent >= 16384);
  // Beyond this power of ten every measure is zero or infinite, and up to it 5^power has room.
  constexpr std::int64_t limit = 6000;
  const auto power = static_cast<int>(std::clamp(decimal_exponent, -limit, limit));
  return static_cast<double>(
      std::ldexp(static_cast<long double>(count) * std::pow(5.0L, power), exponent + power));
}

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

hull2 hull_on_host(cpu& executor, wide_points points) {
  return points.limbs == 1 ? hull_on_host(executor, as_int64(points))
                           : wide_pipeline_on_host(executor, points, {});
}

hull2 hull_from_host(gpu& executor, wide_points points) {
  return points.limbs == 1 ? hull_from_host(executor, as_int64(points))
                           : wide_pipeline_from_host(executor, points, {});
}

device_hull2 hull_on_device(gpu& executor, wide_points points) {
  return points.limbs == 1 ? hull_on_device(executor, as_int64(points))
                           : wide_pipeline_on_device(executor, points, {});
}

}  // namespace taut::detail
