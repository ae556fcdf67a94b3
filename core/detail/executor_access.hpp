#pragma once

#include <memory>

#include <taut/core/cpu.hpp>
#include <taut/core/gpu.hpp>

namespace taut::detail {

/// The library's way into the executors, which keep their back ends from users.
struct executor_access {
  static cpu_backend& backend(cpu& executor) { return *executor.backend_; }
  static cpu& host(gpu& executor) { return executor.host_; }
  static std::shared_ptr<device_context>& context(gpu& executor) { return executor.context_; }
};

/// The host's cores beside a GPU.
inline cpu_backend& host_of(gpu& executor) {
  return executor_access::backend(executor_access::host(executor));
}

}  // namespace taut::detail
