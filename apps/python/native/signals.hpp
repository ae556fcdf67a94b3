// Lets Ctrl-C end a call that does not hold the GIL.
#pragma once

#include <chrono>

#include <unistd.h>

#include <nanobind/nanobind.h>

namespace taut::python {

/// Runs Python's signal handlers now and then, and throws what they raise. Any thread may call it,
/// but only the main one can see a signal.
inline void check_signals() {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause{100};  // Taking the GIL may be slow.
  thread_local const bool is_main = gettid() == getpid();
  static clock::time_point due;
  if (!is_main || clock::now() < due) {
    return;
  }
  const nanobind::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) {
    throw nanobind::python_error{};
  }
  due = clock::now() + pause;
}

}  // namespace taut::python
