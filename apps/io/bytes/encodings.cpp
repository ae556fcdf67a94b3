#include "io/bytes/encodings.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <optional>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include <rapidjson/encodedstream.h>

#include <uniconv.h>

#include "io/bytes/file_error.hpp"

namespace taut::io {
namespace {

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
    while (packed.peek(1).starts_with('\0')) {
      packed.skip(1);
    }
    inflateReset(&stream_);
    return !packed.peek(1).empty();
  }

  z_stream stream_{};
  bool in_member_ = true;
};

/// A source as the stream of bytes that RapidJSON's decoders read. Past the end it gives zeros.
// NOLINTBEGIN(readability-identifier-naming): these are RapidJSON's names.
struct decoder_input {
  using Ch = char;

  byte_source* source;
  std::string_view ahead{};
  std::size_t taken = 0;  ///< Of those ahead, and past the end also of the zeros.

  [[nodiscard]] const char* Peek4() const { return ahead.size() >= 4 ? ahead.data() : nullptr; }

  char Take() {
    if (taken == encoded_step) {
      source->skip(std::exchange(taken, 0));
      ahead = source->peek(encoded_step);
    }
    return taken++ < ahead.size() ? ahead[taken - 1] : '\0';
  }
};
// NOLINTEND(readability-identifier-naming)

struct decoder_output {
  using Ch = char;  // NOLINT(readability-identifier-naming)
  std::string* text;

  void Put(char byte) const { *text += byte; }  // NOLINT(readability-identifier-naming)
};

using unicode_input = rapidjson::AutoUTFInputStream<unsigned, decoder_input>;

/// Makes UTF-8 of UTF-16 and UTF-32.
class unicode_decoder {
 public:
  std::size_t decode_some(byte_source& source, std::span<char> buffer) {
    if (!units_) {
      bytes_ = {&source, source.peek(encoded_step)};
      units_.emplace(bytes_);
    }
    // The stream has always taken the unit that comes next.
    while (text_.size() < buffer.size() && bytes_.taken <= bytes_.ahead.size()) {
      decoder_output decoded{&text_};
      if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(
              *units_, decoded)) {
        throw file_error{source.name(), "this UTF-16 text has half a character near byte {}",
                         source.position() + bytes_.taken};
      }
    }
    if (text_.empty() && bytes_.ahead.size() % 2 != 0) {
      throw file_error{source.name(), "this UTF-16 text ends in the middle of a character"};
    }
    const std::size_t count = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, count);
    return count;
  }

 private:
  decoder_input bytes_{};
  std::optional<unicode_input> units_;

  std::string text_;
};

}  // namespace

void undo_gzip(byte_source& source) {
  if (source.peek(gzip_magic.size()) == gzip_magic) {
    source.pass_through(std::bind_front(&inflater::inflate_some, std::make_shared<inflater>()));
  }
}

void undo_text_encoding(byte_source& source) {
  if (decoder_input head{&source, source.peek(encoded_step)};
      unicode_input{head}.GetType() != rapidjson::kUTF8) {
    source.pass_through(
        std::bind_front(&unicode_decoder::decode_some, std::make_shared<unicode_decoder>()));
  }
  while (source.peek(3) == "\xef\xbb\xbf") {
    source.skip(3);
  }
}

std::string as_utf8(std::string_view text) {
  // The library drops a last byte that may start UTF-8, as that of "café" in Latin-1 does.
  const std::string ended = std::string{text} + '\n';
  std::size_t length = 0;
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> converted{
      u8_conv_from_encoding("autodetect_utf8", iconveh_question_mark, ended.data(), ended.size(),
                            nullptr, nullptr, &length),
      std::free};
  if (converted == nullptr) {
    throw std::bad_alloc{};
  }
  return {converted.get(), converted.get() + length - 1};
}

void require_text(byte_source& source) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> strangers{{
      {"PK\3\4", "a ZIP archive, such as .xlsx or .npz: unpack it, or save the sheet as CSV"},
      {"\xd0\xcf\x11\xe0", "an old Office file: save the sheet as CSV"},
      {"\xfd\x37zXZ", "xz: pipe it through xzcat"},
      {"\x28\xb5\x2f\xfd", "Zstandard: pipe it through zstdcat"},
      {"BZh91AY", "bzip2: pipe it through bzcat"},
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
                     "this binary data is in no format that is read here, nor is it "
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
