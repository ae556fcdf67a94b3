#pragma once

#include <cstdint>

#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>

namespace taut::testing {

struct key_summary {
  std::uint64_t checksum;  ///< The same in any order.
  std::uint64_t descents;
};

void fill_at_random(gpu& executor, device_span<std::uint32_t> keys);
void set_keys(gpu& executor, device_span<std::uint32_t> keys, std::uint32_t value);
key_summary summarise(gpu& executor, device_span<const std::uint32_t> keys);

}  // namespace taut::testing
