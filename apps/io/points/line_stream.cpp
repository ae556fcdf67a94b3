#include "io/points/line_stream.hpp"

#include <algorithm>

#include "io/bytes/file_error.hpp"
#include "io/bytes/ordered_work.hpp"

namespace taut::io {
namespace {

/// The bytes from the source's position through the next line end; or all that are left; or, if
/// that is more, just over longest_line.
std::size_t rest_of_line(byte_source& source) {
  for (std::size_t reach = 256;; reach = std::min(4 * reach, longest_line + 3)) {
    const std::string_view ahead = source.peek(reach);
    std::string_view rest = ahead;
    cut_line(rest);
    if (!rest.empty() || ahead.size() < reach || reach > longest_line + 2) {
      return ahead.size() - rest.size();
    }
  }
}

[[noreturn]] void throw_too_long(const byte_source& source, std::size_t line) {
  throw file_error{source.name(),
                   "line {} is longer than the limit of {} MiB, or opens a quote that does not "
                   "close within that",
                   line, longest_line >> 20};
}

/// Where the last `count` rows of the text start; 0 if it has no more than those.
std::size_t before_last_rows(std::string_view text, std::uint64_t count) {
  while (count > 0 && !text.empty()) {
    const std::string_view before = whole_lines(text.substr(0, text.size() - 1));
    const std::size_t first = text.find_first_not_of(" \t,;|\r\n\x1a", before.size());
    count -= first != std::string_view::npos && text[first] != '#' && text[first] != '/' ? 1 : 0;
    text = before;
  }
  return text.size();
}

struct line_slot {
  byte_block block;
  std::unique_ptr<line_parser> ahead;  ///< If set, `chunk` is what it made of the whole block.
  point_chunk chunk;
};

void parse_ahead(const byte_source& source, const line_parser& parser, const point_sink& sink,
                 line_slot& slot) {
  thread_local std::string room;
  thread_local point_chunk read;
  slot.ahead = parser.fresh();
  if (!slot.ahead) {
    return;
  }
  const std::string_view text = source.load(slot.block, 0, slot.block.size, room);
  try {
    if (slot.ahead->parse(whole_lines(text), false, read) == text.size()) {
      sink.prepare(read, slot.chunk);
    } else {
      slot.ahead.reset();
    }
  } catch (const file_error&) {
    slot.ahead.reset();
  }
}

}  // namespace

void read_lines(byte_source& source, line_parser& parser, const read_options& options,
                point_sink& sink) {
  std::string unused;
  std::string room;
  point_chunk read;
  const auto fetch = [&](line_slot& slot, std::size_t bytes) {
    source.take(bytes, slot.block);
    source.extend(rest_of_line(source), slot.block);
    return slot.block.size != 0;
  };
  const auto deliver = [&](line_slot& slot) {
    if (slot.ahead && unused.empty() && parser.adopt(*slot.ahead)) {
      parser.line += slot.ahead->line;
      sink.take(slot.chunk);
      return;
    }
    unused += source.load(slot.block, 0, slot.block.size, room);
    unused.erase(0, parser.parse(whole_lines(unused), false, read));
    if (unused.size() > longest_line) {
      throw_too_long(source, parser.line);
    }
    sink.deliver(read);
  };

  // A short first block shows the true parser what is usual, and may spare starting any threads.
  if (line_slot first; fetch(first, options.block_bytes / 8)) {
    deliver(first);
  }
  if (!source.peek(1).empty()) {
    run_in_order<line_slot>(
        options.threads, [&](line_slot& slot) { return fetch(slot, options.block_bytes); },
        [&](line_slot& slot) { parse_ahead(source, parser, sink, slot); }, deliver);
  }
  if (unused.ends_with('\x1a')) {  // DOS's end-of-file mark.
    unused.pop_back();
  }
  parser.parse(unused, true, read);
  sink.deliver(read);
}

void drop_last_rows(byte_source& source, std::uint64_t count) {
  source.pass_through(
      [count, sure = std::size_t{0}](byte_source& all, std::span<char> buffer) mutable {
        for (std::size_t reach = std::size_t{1} << 16; sure == 0; reach *= 2) {
          const std::string_view ahead = all.peek(reach);
          sure = before_last_rows(ahead, count);
          if (ahead.size() < reach) {
            break;
          }
          if (sure == 0 && reach > longest_line) {
            throw file_error{all.name(),
                             "{} rows near byte {} are over the limit of {} MiB for {}",
                             count,
                             all.position(),
                             longest_line >> 20,
                             option{"footer"}};
          }
        }
        const std::size_t size =
            all.peek(std::min(sure, buffer.size())).copy(buffer.data(), buffer.size());
        sure -= all.skip(size);
        return size;
      });
}

std::string_view whole_lines(std::string_view text) {
  return text.substr(0, text.find_last_of("\r\n") + 1);
}

std::string_view cut_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') {
    ++end;
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string_view cut_word(std::string_view& text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  std::size_t first = 0;
  while (first < text.size() && is_space(text[first])) {
    ++first;
  }
  std::size_t end = first;
  while (end < text.size() && !is_space(text[end])) {
    ++end;
  }
  const std::string_view word = text.substr(first, end - first);
  text.remove_prefix(end);
  return word;
}

std::optional<std::string> read_header_line(byte_source& source, std::size_t& line) {
  std::string_view text = source.peek(rest_of_line(source));
  const std::size_t size = text.size();
  if (size == 0) {
    return std::nullopt;
  }
  ++line;
  if (size > longest_line + 2) {
    throw_too_long(source, line);
  }
  std::string content{cut_line(text)};
  source.skip(size);
  return content;
}

}  // namespace taut::io
