#pragma once

#include <new>

#include <taut/core/detail/float_environment.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {

/// A scope's name in a profiler: an NVTX range in the domain "taut", in builds with CUDA.
class profiler_range {
 public:
  explicit profiler_range(const char* name) noexcept;
  profiler_range(const profiler_range&) = delete;
  profiler_range& operator=(const profiler_range&) = delete;
  ~profiler_range();  // NOLINT(performance-trivially-destructible): only without CUDA.
};

/// Runs host code for a user: under standard floating-point settings, and with a failed allocation
/// reported as out_of_memory.
template <class Body>
decltype(auto) host_call(Body body) {
  const standard_floats floats;
  try {
    return body();
  } catch (const std::bad_alloc&) {
    throw out_of_memory{"out of host memory"};
  }
}

/// The same for the body of a batched call, which profilers show by its name.
template <class Body>
decltype(auto) host_call(const char* name, Body body) {
  const profiler_range range{name};
  return host_call(body);
}

}  // namespace taut::detail
