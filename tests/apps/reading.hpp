// Files in memory, read as the program reads them.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "apps/assertions.hpp"
#include "cli/console.hpp"
#include "io/bytes/file_error.hpp"
#include "io/read/point_file.hpp"

namespace taut::testing {

using io::read_options;
using values = std::vector<double>;

struct reading {
  data::dataset points;
  std::string warned;
  std::string refusal;

  /// A `streamed` source has no size, like a pipe.
  reading(const std::string& name, const std::string& bytes, read_options options, bool streamed) {
    const auto open = [&](const std::string& /*path*/) {
      io::byte_source source{name, bytes};
      if (streamed) {
        source.pass_through([](io::byte_source& all, std::span<char> buffer) {
          return all.skip(all.peek(7).copy(buffer.data(), buffer.size()));
        });
      }
      return source;
    };
    options.warn = [this](const io::message& doubt) {
      // Those of the whole file are the dataset's, and not its reader's.
      if (const std::string words = cli::worded(doubt);
          !words.ends_with(" has no points") && words.find(": left out ") == std::string::npos) {
        warned += words + '\n';
      }
    };
    try {
      points = read_all(data::read_request{.files = {name}, .options = options, .open = open});
    } catch (const io::file_error& fault) {
      refusal = cli::worded(fault.words());
    }
  }

  /// Each point's row, coordinates and fields, then the warnings; or else the refusal.
  [[nodiscard]] std::string listing() const {
    std::string text;
    for (std::size_t i = 0; i < points.count; ++i) {
      text += std::to_string(points.points.index(i)) + ':';
      for (int axis = 0; axis < points.dimension; ++axis) {
        text += ' ' + points.text(i, axis);
      }
      for (const std::string& cell : points.kept_cells(i)) {
        text += '|' + cell;
      }
      text += '\n';
    }
    return refusal.empty() ? text + warned : refusal;
  }
};

/// The listing, which must not depend on where blocks end, on threads, or on being a stream.
inline std::string listing_of(const std::string& name, const std::string& bytes,
                              read_options options = {}) {
  const reading whole{name, bytes, options, false};
  for (const std::size_t block_bytes : {1, 9, 64}) {
    CAPTURE(name, bytes.substr(0, 300), block_bytes);
    options.block_bytes = block_bytes;
    options.threads = 3;
    CHECK(reading{name, bytes, options, false}.listing() == whole.listing());
    const reading streamed{name, bytes, options, true};
    CHECK(streamed.refusal.empty() == whole.refusal.empty());
    CHECK((!whole.refusal.empty() || streamed.listing() == whole.listing()));
  }
  return whole.listing();
}

inline void check_refused(const std::string& name, const std::string& bytes, std::string_view words,
                          const read_options& options = {}) {
  const std::string message = listing_of(name, bytes, options);
  CAPTURE(bytes.substr(0, 300), message, words);
  CHECK(message.starts_with(name + ": "));
  CHECK(message.find(words) != std::string::npos);
}

}  // namespace taut::testing
