#include "cli/console.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include "cli/progress_bar.hpp"

namespace taut::cli {

std::string worded(const io::message& words) {
  return words.worded([](const io::option& named) {
    std::string flag = "--" + std::string{named.name};
    std::ranges::replace(flag, '_', '-');
    return named.value.empty() ? flag : flag + ' ' + named.value;
  });
}

void warn(const io::message& doubt) {
  fmt::print(stderr, "taut: {}\n", worded(doubt));
}

data::read_request on_console(data::read_request request) {
  const auto bar = std::make_shared<std::optional<progress_bar>>();
  request.open = [bar](const std::string& path) {
    io::byte_source source{path};
    bar->emplace(source.name());
    return source;
  };
  request.progress = [bar](const io::byte_source& source, std::uint64_t points) {
    bar->value().show(source.progress().done, source.progress().total, points);
  };
  request.options.warn = [bar](const io::message& doubt) {
    if (*bar) {
      (*bar)->erase();
    }
    warn(doubt);
  };
  return request;
}

}  // namespace taut::cli
