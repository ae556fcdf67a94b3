#pragma once

#include <string>

namespace taut::formats {

/// A file's name for messages, and all its text in an encoding that extends ASCII.
struct text_file {
  std::string name;
  std::string text;
};

/// Reads a file, or standard input for "-". Throws file_error.
text_file read_text_file(const std::string& path);

}  // namespace taut::formats
