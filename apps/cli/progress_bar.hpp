#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace taut::cli {

/// A line on standard error that shows how long work is getting on. Nothing is shown unless that is
/// a terminal, nor in the first half second.
class progress_bar {
 public:
  explicit progress_bar(std::string label);
  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;
  ~progress_bar() { erase(); }

  /// A `total` of 0 is not known.
  void show(std::uint64_t done, std::uint64_t total, std::uint64_t points);

  /// Clears the line for other text.
  void erase();

 private:
  using clock = std::chrono::steady_clock;

  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  clock::time_point due_;
};

}  // namespace taut::cli
