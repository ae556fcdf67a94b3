// Allocations that fail on demand, and are counted. Linking this replaces operator new.
#pragma once

#include <atomic>
#include <cstdint>

#include <taut/core/gpu.hpp>

namespace taut::testing {

class allocation_gate {
 public:
  /// Makes the allocation after the next `count` fail, once.
  void fail_after(std::int64_t count) { allowed_ = count; }

  /// Calls that off, and returns whether it had happened.
  bool disarm() { return allowed_.exchange(never) < 0; }

  [[nodiscard]] std::int64_t live() const { return live_; }

  [[nodiscard]] bool refuses() { return allowed_-- == 0; }
  void count(int change) { live_ += change; }

 private:
  static constexpr std::int64_t never = std::int64_t{1} << 62;

  std::atomic<std::int64_t> allowed_ = never;
  std::atomic<std::int64_t> live_ = 0;
};

allocation_gate& host_gate();

/// Puts the gate before all the device memory that the executor allocates from now on.
void guard_device_memory(gpu& executor, allocation_gate& gate);

}  // namespace taut::testing
