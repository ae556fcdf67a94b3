#pragma once

#include <string>

namespace taut::formats {

/// A file's name for messages, and its text in an encoding that extends ASCII.
struct text_file {
  std::string name;
  std::string text;
};

/// Reads a file, or standard input for "-". Throws file_error.
text_file read_text_file(const std::string& path);

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Throws file_error on binary data.
text_file decode_text(std::string name, std::string bytes);

}  // namespace taut::formats
