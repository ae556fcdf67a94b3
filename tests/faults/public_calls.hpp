// Every batched call of the library, on input that takes it down its main paths.
#pragma once

#include <any>
#include <functional>
#include <string>
#include <vector>

#include <taut/core/gpu.hpp>

namespace taut::testing {

struct public_call {
  std::string name;

  /// Makes the call, and allocates nothing besides.
  std::function<void()> run;

  /// What the last `run` gave, in host memory. Afterwards all is as before the first.
  std::function<std::any()> take;
  bool (*same)(const std::any&, const std::any&);

  /// Of a call that works in place: whether its input is as before the first `run`.
  std::function<bool()> is_intact = [] { return true; };
};

/// All three give calls of the same names the same input. The executor must outlive them.
std::vector<public_call> calls_on_host(cpu& executor);
std::vector<public_call> calls_from_host(gpu& executor);
std::vector<public_call> calls_on_device(gpu& executor);

}  // namespace taut::testing
