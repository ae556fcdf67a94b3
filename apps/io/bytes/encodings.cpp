#include "io/bytes/encodings.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "io/bytes/file_error.hpp"

namespace taut::io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t encoded_step = std::size_t{1} << 16;
constexpr std::string_view gzip_magic = "\x1f\x8b\x08";

class inflater {
 public:
  inflater() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) {  // 16 asks for gzip's wrapper.
      throw std::bad_alloc{};
    }
  }
  inflater(const inflater&) = delete;
  inflater& operator=(const inflater&) = delete;
  ~inflater() { inflateEnd(&stream_); }

  std::size_t inflate_some(byte_source& packed, std::span<char> buffer) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = static_cast<uInt>(buffer.size());
    while (stream_.avail_out == buffer.size() && (in_member_ || start_member(packed))) {
      const std::string_view bytes = packed.peek(encoded_step);
      stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
      stream_.avail_in = static_cast<uInt>(bytes.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      packed.skip(bytes.size() - stream_.avail_in);
      if (status != Z_OK && status != Z_STREAM_END) {
        throw file_error{packed.name(), "the gzip data is {} at byte {}",
                         status == Z_BUF_ERROR ? "truncated" : "damaged", packed.position()};
      }
      in_member_ = status == Z_OK;
    }
    return buffer.size() - stream_.avail_out;
  }

 private:
  /// Tape archivers pad the last member with zeros.
  bool start_member(byte_source& packed) {
    while (packed.peek(1) == "\0"sv) {
      packed.skip(1);
    }
    inflateReset(&stream_);
    return !packed.peek(1).empty();
  }

  z_stream stream_{};
  bool in_member_ = true;
};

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

std::string next_from_utf16(byte_source& source, bool big_endian) {
  const std::string_view bytes = source.peek(encoded_step + 2);  // With a pair's second half.
  if (bytes.size() % 2 != 0) {
    throw file_error{source.name(), "this UTF-16 text ends in the middle of a character"};
  }
  const auto unit = [&](std::size_t at) -> unsigned {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8) | second : (second << 8) | first;
  };
  std::string text;
  std::size_t at = 0;
  for (; at < std::min(bytes.size(), encoded_step); at += 2) {
    unsigned code = unit(at);
    if (code >> 10 == 0xd800 >> 10 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0xdc00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  source.skip(at);
  return text;
}

}  // namespace

void undo_gzip(byte_source& source) {
  if (source.peek(gzip_magic.size()) == gzip_magic) {
    source.pass_through(std::bind_front(&inflater::inflate_some, std::make_shared<inflater>()));
  }
}

void undo_text_encoding(byte_source& source) {
  const std::string_view head = source.peek(4);
  // Without a mark, UTF-16 shows in its first two characters, which are ASCII in any table.
  const auto zeros_from = [&](std::size_t at) {
    return head.size() == 4 && head[at] == 0 && head[at + 2] == 0 && head[1 - at] != 0;
  };
  const bool big_endian = head.starts_with("\xfe\xff") || zeros_from(0);
  if (big_endian || head.starts_with("\xff\xfe") || zeros_from(1)) {
    source.pass_through(
        [big_endian, text = std::string{}](byte_source& wide, std::span<char> buffer) mutable {
          if (text.empty()) {
            text = next_from_utf16(wide, big_endian);
          }
          const std::size_t count = text.copy(buffer.data(), buffer.size());
          text.erase(0, count);
          return count;
        });
  }
  while (source.peek(3) == "\xef\xbb\xbf") {
    source.skip(3);
  }
}

void require_text(byte_source& source) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> strangers{{
      {"PK\3\4", "a ZIP archive, such as .xlsx or .npz: unpack it, or save the sheet as CSV"},
      {"\xd0\xcf\x11\xe0", "an old Office file: save the sheet as CSV"},
      {"\xfd\x37zXZ", "xz: pipe it through xzcat"},
      {"\x28\xb5\x2f\xfd", "Zstandard: pipe it through zstdcat"},
      {"BZh91AY", "bzip2: pipe it through bzcat"},
      {"PAR1\x15", "Parquet: save it as CSV or NPY"},
      {"\0\0\x27\x0a"sv, "a shapefile: save it as GeoJSON"},
      {"SQLite format 3", "a database or GeoPackage: save it as CSV or GeoJSON"},
      {"%PDF-", "PDF"},
  }};
  const std::string_view head = source.peek(encoded_step);
  for (const auto& [magic, kind] : strangers) {
    if (head.starts_with(magic)) {
      throw file_error{source.name(), "this binary data is {}", kind};
    }
  }
  if (head.find('\0') != std::string_view::npos) {
    throw file_error{source.name(),
                     "this binary data is not LAS, LAZ, PLY, STL, OFF, NPY or gzip, nor is it "
                     "text: byte {} is zero",
                     source.position() + head.find('\0')};
  }
}

void open_text(byte_source& source) {
  undo_gzip(source);
  undo_text_encoding(source);
  require_text(source);
}

}  // namespace taut::io
