#pragma once

#include <chrono>
#include <cstdio>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace taut::cli {

/// --timing: a line on standard error at the end of each step of a command.
class stopwatch {
 public:
  explicit stopwatch(bool shown) : shown_{shown} {}

  /// Ends a step, and starts the next.
  void lap(std::string_view step, std::string_view note = {}) {
    const clock::time_point now = clock::now();
    const std::chrono::duration<double> taken = now - std::exchange(start_, now);
    if (shown_) {
      fmt::print(stderr, "{:8}{:8.3f} s{}{}\n", step, taken.count(), note.empty() ? "" : "  ",
                 note);
    }
  }

 private:
  using clock = std::chrono::steady_clock;

  bool shown_;
  clock::time_point start_ = clock::now();
};

}  // namespace taut::cli
