#include "io/bytes/text_file.hpp"

namespace taut::io {

text_file read_rest(byte_source& source, bool is_text) {
  std::string text{source.peek(std::string::npos)};
  if (is_text && text.ends_with('\x1a')) {  // DOS's end-of-file mark.
    text.pop_back();
  }
  return {.name = source.name(), .text = std::move(text)};
}

}  // namespace taut::io
