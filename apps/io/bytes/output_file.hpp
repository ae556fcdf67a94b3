#pragma once

#include <cstdio>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "io/bytes/temporary_file.hpp"

namespace taut::io {

/// Standard output, or a file that is written whole or not at all: the text goes to a temporary
/// file beside it, which `commit` renames. Failures throw file_error.
class output_file {
 public:
  /// "-" is standard output.
  explicit output_file(const std::string& path);

  /// Adds the text to `text` as it comes, and needs no `commit`.
  explicit output_file(std::string* text) : text_{text} {}

  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  /// fmt::format_to would compile all of fmt's formatters into every caller.
  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }

  void write(std::string_view bytes);
  void commit();

  /// Where other code may write in place of `write`. It refuses what is no regular file.
  [[nodiscard]] std::string handed_path();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// A file of this one's name with another extension, which is committed with it.
  output_file& beside(const std::string& extension);

  /// `commit` removes those such files that were not written anew.
  void outdates(std::vector<std::string> extensions) { outdated_ = std::move(extensions); }

 private:
  void open();
  void flush();
  void close();
  [[nodiscard]] std::string with_extension(const std::string& extension) const;
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;
  std::optional<temporary_file> temporary_;
  std::FILE* file_ = nullptr;  ///< Opened on the first flush.
  std::string pending_;
  std::string* text_ = nullptr;
  std::list<output_file> others_;
  std::vector<std::string> outdated_;
};

/// Throws at once the file_error that writing there is sure to throw later.
void require_writable(const std::string& path);

/// Whether the output is that input, which may be standard input.
bool overwrites(const std::string& output, const std::string& input);

/// The path's extension in lower case, with its dot; empty if it has none.
std::string extension_of(const std::string& path);

}  // namespace taut::io
