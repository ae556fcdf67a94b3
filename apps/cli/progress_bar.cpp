#include "cli/progress_bar.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <unistd.h>

#include <fmt/core.h>

namespace taut::cli {

using std::chrono::milliseconds;

progress_bar::progress_bar(std::string label)
    : label_{std::move(label)},
      on_terminal_{isatty(STDERR_FILENO) != 0},
      due_{clock::now() + milliseconds{500}} {
  // A line that wraps cannot be drawn again in its place.
  constexpr std::size_t longest = 24;
  if (label_.size() > longest) {
    std::size_t cut = label_.size() - longest;
    while ((label_[cut] & 0xc0) == 0x80) {
      ++cut;  // Not within a UTF-8 character.
    }
    label_.replace(0, cut, "...");
  }
}

void progress_bar::show(std::uint64_t done, std::uint64_t total, std::uint64_t points) {
  if (!on_terminal_ || clock::now() < due_) {
    return;
  }
  due_ = clock::now() + milliseconds{100};
  shown_ = true;
  std::string extent = fmt::format("{} MB", done / 1'000'000);
  if (total != 0) {
    constexpr int width = 20;
    const double part = std::min(static_cast<double>(done) / static_cast<double>(total), 1.0);
    extent = fmt::format("[{:{}}] {:3.0f}%", std::string(static_cast<int>(part * width), '#'),
                         width, 100 * part);
  }
  fmt::print(stderr, "\r{} {}, {:.1f}M points\x1b[K", label_, extent,
             static_cast<double>(points) / 1e6);
}

void progress_bar::erase() {
  if (std::exchange(shown_, false)) {
    static_cast<void>(std::fputs("\r\x1b[K", stderr));
  }
}

}  // namespace taut::cli
