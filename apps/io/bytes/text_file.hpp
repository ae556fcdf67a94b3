#pragma once

#include <string>

#include "io/bytes/byte_source.hpp"

namespace taut::io {

/// A file's name for messages, and all its text in an encoding that extends ASCII.
struct text_file {
  std::string name;
  std::string text;
};

/// All that is left of a source that open_format has opened. Throws file_error.
text_file read_rest(byte_source& source, bool is_text);

}  // namespace taut::io
