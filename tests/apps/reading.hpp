// Files in memory, read as the program reads them.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "apps/assertions.hpp"
#include "dataset/point_set.hpp"
#include "io/bytes/file_error.hpp"
#include "io/read/point_file.hpp"

namespace taut::testing {

using io::read_options;
using values = std::vector<double>;

struct reading : io::point_sink {
  io::point_set points;
  std::string warned;
  std::string refusal;

  /// A `streamed` source has no size, like a pipe.
  reading(const std::string& name, const std::string& bytes, read_options options, bool streamed) {
    io::byte_source source{name, bytes};
    if (streamed) {
      source.pass_through([](io::byte_source& all, std::span<char> buffer) {
        return all.skip(all.peek(7).copy(buffer.data(), buffer.size()));
      });
    }
    points.groups.names = options.group_by;
    options.warn = [this](const std::string& doubt) { warned += doubt + '\n'; };
    try {
      read_points(source, options, *this);
    } catch (const io::file_error& fault) {
      refusal = fault.what();
    }
  }

  void start(const io::point_layout& layout) override {
    points.dimension = layout.dimension();
    points.kept_names.assign(layout.field_names.begin() + std::ssize(points.groups.names),
                             layout.field_names.end());
  }
  void take(io::point_chunk& ready) override { points.append(ready); }

  /// Each point's row, coordinates and fields, then the warnings; or else the refusal.
  [[nodiscard]] std::string listing() const {
    std::string text;
    for (std::size_t i = 0; i < points.size(); ++i) {
      text += std::to_string(points.row(i)) + ':';
      for (int axis = 0; axis < points.dimension; ++axis) {
        text += ' ' + points.text(i, axis);
      }
      for (const std::string& cell : points.kept(i)) {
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
