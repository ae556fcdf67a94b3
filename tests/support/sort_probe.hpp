// The one measurement of the benchmark that no public call allows.
#pragma once

#include <cstdint>

#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>

namespace taut::testing {

/// segmented_sort_pairs by slices, with a block even for the segments that a warp would take.
void sort_segments_in_blocks(gpu& executor, device_span<double> keys,
                             device_span<std::uint32_t> values,
                             device_span<const std::uint64_t> offsets);

}  // namespace taut::testing
