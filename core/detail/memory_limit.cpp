#include <taut/core/detail/memory_limit.hpp>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace taut::detail {
namespace {

/// The number after a word in a file; with no word, the one that the file starts with.
std::optional<std::size_t> number_in(const char* path, std::string_view after = {}) {
  std::ifstream file{path};
  for (std::string word; word != after && file >> word;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional{number} : std::nullopt;
}

}  // namespace

std::size_t host_memory_limit() {
  constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
  std::size_t limit = none;
  if (const auto free = number_in("/proc/meminfo", "MemAvailable:")) {
    limit = 1024 * (*free + number_in("/proc/meminfo", "SwapFree:").value_or(0) +
                    number_in("/proc/self/status", "RssAnon:").value_or(0));
  }
  return std::min({limit, number_in("/sys/fs/cgroup/memory.max").value_or(none),
                   number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes").value_or(none)});
}

}  // namespace taut::detail
