// Decimal numbers as they were written, and as wide integers in a unit that they share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/wide_point_view.hpp>

namespace taut::formats {

/// Integers of one width, one after the other.
struct scaled_integers {
  std::vector<std::uint64_t> words;
  int limbs = 1;
  int exponent = 0;  ///< The unit is 10^this. If groups have their own, it is the last one's.

  /// Point i has the integers `first + i * stride` and the next.
  [[nodiscard]] wide_point2_view points(std::size_t first, std::size_t stride) const;

  /// Writes x, y, x, y... as offsets from the first point, all scaled into [-1, 1].
  void sketch(std::span<double> coordinates) const;
};

class exact_decimals {
 public:
  /// The most decimal places from the highest digit of a group's numbers to their lowest.
  static constexpr int most_digits = 2465;
  static constexpr int largest_exponent = 999'999'999;

  /// Each `group` numbers in a row share a unit; by default all do.
  explicit exact_decimals(std::size_t group = std::numeric_limits<std::size_t>::max())
      : group_{group} {}

  /// Appends a number in C's notation. Or else says what is wrong, in words that follow the number.
  [[nodiscard]] std::optional<std::string> add(std::string_view spelling);

  void drop_last(std::size_t count);

  [[nodiscard]] std::string_view spelling(std::size_t i) const;

  /// In the largest power of ten that makes a group's numbers whole, and as few limbs as that
  /// allows.
  [[nodiscard]] scaled_integers to_integers() const;

  /// The powers of ten that some numbers' digits reach, leaving out zeros at either end.
  struct places {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();

    void include(const places& other);
    [[nodiscard]] std::int64_t count() const { return lowest > highest ? 0 : highest - lowest + 1; }
  };

 private:
  std::size_t group_;
  std::string spellings_;
  std::vector<std::size_t> starts_{0};
  places group_so_far_;
};

}  // namespace taut::formats
