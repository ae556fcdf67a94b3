#include "formats/text_file.hpp"

#include "formats/encodings.hpp"

namespace taut::formats {

text_file read_text_file(const std::string& path) {
  byte_source source{path};
  open_text(source);
  std::string text{source.peek(std::string::npos)};
  if (text.ends_with('\x1a')) {  // DOS's end-of-file mark.
    text.pop_back();
  }
  return {.name = source.name(), .text = std::move(text)};
}

}  // namespace taut::formats
