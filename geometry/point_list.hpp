// Some of a long sequence of points, such as a stream's, each with its index there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/point_buffer.hpp>

namespace taut {

/// The points may differ in type and frame, as those of several files do. They lie in host memory
/// and in the order of their indices. A point's place is its number among those held.
struct point_list {
  std::vector<point_buffer> runs{};      ///< Neighbours differ in type or frame.
  std::vector<std::uint64_t> indices{};  ///< May be empty while each is its point's place.
  std::vector<std::uint64_t> labels{};   ///< Each point's group, or else empty.
  std::uint64_t extent = 0;              ///< The length of the whole sequence.

  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] std::uint64_t index(std::size_t place) const {
    return indices.empty() ? place : indices[place];
  }

  /// The place of the point with that index, or size() if none is held.
  [[nodiscard]] std::size_t place_of(std::uint64_t index) const;

  /// As if the sequence of `later` came next. If it throws, nothing has changed.
  void append(const point_list& later);

  /// The same sequence, holding only the points at these ascending places.
  [[nodiscard]] point_list only(any_executor executor, std::span<const std::uint64_t> places) const;

  /// All the points, exactly. Those of several runs are joined in `room`; see `concatenate`.
  [[nodiscard]] any_host_points joined(any_executor executor, point_buffer& room) const;
};

}  // namespace taut
