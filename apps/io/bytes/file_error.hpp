#pragma once

#include <cerrno>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "io/bytes/message.hpp"

namespace taut::io {

/// A file cannot be read, understood or written.
class file_error : public std::runtime_error {
 public:
  template <class... Arguments>
  file_error(std::string_view file, message_format<Arguments...> format,
             const Arguments&... arguments)
      : file_error{message{std::string{file} + ": "} +
                   message::of<Arguments...>(format, arguments...)} {}

  explicit file_error(message whole)
      : std::runtime_error{whole.text()},
        words_{std::make_shared<const message>(std::move(whole))} {}

  /// For the user, with the file's name in front.
  [[nodiscard]] const message& words() const { return *words_; }

 private:
  std::shared_ptr<const message> words_;  ///< Copying an exception must not throw.
};

/// It has no column or property of a name that was asked for.
class missing_field : public file_error {
 public:
  using file_error::file_error;
};

/// What errno says.
inline std::string system_reason() {
  return std::generic_category().message(errno);
}

}  // namespace taut::io
