#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace taut::io {

/// A file cannot be read, understood or written. The message is ready to show to the user.
class file_error : public std::runtime_error {
 public:
  template <class... Arguments>
  file_error(std::string_view file, fmt::format_string<Arguments...> format,
             Arguments&&... arguments)
      : std::runtime_error{std::string{file} + ": " +
                           fmt::format(format, std::forward<Arguments>(arguments)...)} {}
};

/// What errno says.
inline std::string system_reason() {
  return std::generic_category().message(errno);
}

}  // namespace taut::io
