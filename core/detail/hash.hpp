#pragma once

#include <cstdint>

#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

/// 64 well-mixed bits for each counter value (SplitMix64's function): randomness that needs no
/// state, and so is the same on every back end and in any order.
TAUT_INLINE constexpr std::uint64_t hash(std::uint64_t counter) {
  std::uint64_t bits = (counter + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace taut::detail
