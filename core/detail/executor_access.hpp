#pragma once

#include <memory>

#include <taut/core/memory_space.hpp>

namespace taut::detail {

/// The library's way into the executors, which keep their back ends from users.
struct executor_access {
  static cpu_backend& backend(cpu& executor) { return *executor.backend_; }
  static std::shared_ptr<device_context>& context(gpu& executor) { return executor.context_; }
};

/// The back end on the host's cores.
inline cpu_backend& host_of(any_executor executor) {
  return executor_access::backend(executor.host());
}

}  // namespace taut::detail
