#include "formats/text_file.hpp"

#include <array>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "formats/file_error.hpp"

namespace taut::formats {
namespace {

struct file_closer {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

std::string read_all(std::FILE* file, const std::string& name, std::size_t expected_bytes) {
  std::string bytes;
  bytes.reserve(expected_bytes);
  std::array<char, std::size_t{1} << 16> chunk{};
  while (std::feof(file) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
    if (std::ferror(file) != 0) {
      throw file_error{name, "cannot read: {}", system_reason()};
    }
  }
  return bytes;
}

void append_utf8(std::string& text, unsigned code) {
  constexpr std::array<unsigned, 4> lead{0x00, 0xc0, 0xe0, 0xf0};
  int more = 0;
  for (const unsigned limit : {0x80U, 0x800U, 0x10000U}) {
    more += code >= limit ? 1 : 0;
  }
  text += static_cast<char>(lead[more] | (code >> (6 * more)));
  while (more-- > 0) {
    text += static_cast<char>(0x80 | ((code >> (6 * more)) & 0x3f));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& name) {
  if (bytes.size() % 2 != 0) {
    throw file_error{name, "this UTF-16 text ends in the middle of a character"};
  }
  const auto unit = [&](std::size_t at) -> unsigned {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8) | second : (second << 8) | first;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    unsigned code = unit(at);
    if (code >> 10 == 0xd800 >> 10 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0xdc00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

text_file decode_text(std::string name, std::string bytes) {
  // Without a mark, UTF-16 shows in its first two characters, which are ASCII in any table.
  const auto zeros_from = [&](std::size_t at) {
    return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
  };
  const bool big_endian = bytes.starts_with("\xfe\xff") || zeros_from(0);
  if (big_endian || bytes.starts_with("\xff\xfe") || zeros_from(1)) {
    bytes = from_utf16(bytes, big_endian, name);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.erase(0, 3);
  }
  if (bytes.ends_with('\x1a')) {  // DOS's end-of-file mark.
    bytes.pop_back();
  }
  if (bytes.find('\0') != std::string::npos) {
    throw file_error{name, "this is binary data; taut reads CSV, TSV and blank-separated text"};
  }
  return {.name = std::move(name), .text = std::move(bytes)};
}

text_file read_text_file(const std::string& path) {
  if (path == "-") {
    const std::string name = "standard input";
    return decode_text(name, read_all(stdin, name, 0));
  }
  const std::unique_ptr<std::FILE, file_closer> file{std::fopen(path.c_str(), "rb")};
  if (!file) {
    throw file_error{path, "cannot open: {}", system_reason()};
  }
  std::error_code no_size;
  const auto size = std::filesystem::file_size(path, no_size);
  return decode_text(path, read_all(file.get(), path, no_size ? 0 : size));
}

}  // namespace taut::formats
