#pragma once

#include <cstdint>
#include <optional>

#include <taut/core/gpu.hpp>

namespace taut::cli {

enum class backend_choice : std::uint8_t { automatic, cpu, gpu };

/// The GPU if the user demands it. Called before any input is read, so that its absence shows at
/// once, as a device_error.
std::optional<gpu> demanded_gpu(backend_choice choice);

/// The GPU if the choice is ours, the work repays starting one, and there is one.
std::optional<gpu> helpful_gpu(backend_choice choice, bool repays_start);

/// f(executor), on the GPU if there is one.
template <class F>
auto with_executor(std::optional<gpu>& device, F f) {
  cpu host;
  return device ? f(*device) : f(host);
}

}  // namespace taut::cli
