#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

#include <fmt/format.h>

namespace taut::formats {

/// Standard output, or a file that is written whole or not at all: the text goes to a temporary
/// file beside it, which `commit` renames. Failures throw file_error.
class output_file {
 public:
  /// "-" is standard output.
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(fmt::appender(pending_), format, std::forward<Arguments>(arguments)...);
    if (pending_.size() >= flush_bytes) {
      flush();
    }
  }

  void commit();

 private:
  static constexpr std::size_t flush_bytes = std::size_t{1} << 16;

  void open();
  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  ///< Empty unless one exists.
  std::FILE* file_ = nullptr;        ///< Opened on the first flush.
  fmt::memory_buffer pending_;
};

/// The path's extension in lower case, with its dot; empty if it has none.
std::string extension_of(const std::string& path);

}  // namespace taut::formats
