// Coordinates as a file stores them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace taut::io {

/// The offset with which an int64_t stands for a uint64_t.
constexpr double unsigned_offset = 0x1p63;

/// On each axis, a coordinate is exactly stored * scale + offset. Only integers have a frame other
/// than this one, and no scale is 0.
struct coordinate_frame {
  std::array<double, 3> scale{1, 1, 1};
  std::array<double, 3> offset{};

  friend bool operator==(const coordinate_frame&, const coordinate_frame&) = default;
};

struct stored_points {
  int dimension = 2;
  coordinate_frame frame;

  /// x, y, perhaps z, and so on for each point. All are finite.
  std::variant<std::vector<double>, std::vector<std::int32_t>, std::vector<std::int64_t>> values;

  [[nodiscard]] std::size_t size() const;

  /// The values, which are made none first unless they have this type.
  template <class T>
  std::vector<T>& values_as() {
    auto* const own = std::get_if<std::vector<T>>(&values);
    return own != nullptr ? *own : values.emplace<std::vector<T>>();
  }

  /// Whether the coordinates are the values themselves.
  [[nodiscard]] bool is_plain() const { return frame == coordinate_frame{}; }

  /// Whether the other's values have the same type and meaning.
  [[nodiscard]] bool is_like(const stored_points& other) const;

  /// Requires a like one.
  void append(const stored_points& later);

  /// The points at these places.
  [[nodiscard]] stored_points picked(std::span<const std::uint64_t> places) const;

  /// Appends the double nearest to each coordinate.
  void append_nearest(std::vector<double>& coordinates) const;

  /// All digits of a 64-bit integer; otherwise text that reads back to the nearest double.
  [[nodiscard]] std::string text(std::size_t point, int axis) const;
};

/// The items at these places; none if there are no items.
template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const std::uint64_t> places) {
  std::vector<T> some(items.empty() ? 0 : places.size());
  for (std::size_t k = 0; k < some.size(); ++k) {
    some[k] = items[places[k]];
  }
  return some;
}

}  // namespace taut::io
