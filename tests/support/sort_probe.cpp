#include "support/sort_probe.hpp"

#include <taut/sort/sort.hpp>

namespace taut::testing {

void sort_segments_in_blocks(gpu& executor, device_span<double> keys,
                             device_span<std::uint32_t> values,
                             device_span<const std::uint64_t> offsets) {
  auto job = detail::segmented(detail::job_for(keys, values, sort_method::slice), offsets);
  job.tuning.tiny = 1;
  run_on_gpu(executor, job);
}

}  // namespace taut::testing
