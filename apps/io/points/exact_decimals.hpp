// Decimal numbers as they were written, and as wide integers in a unit that they share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/point_buffer.hpp>

#include "io/bytes/message.hpp"

namespace taut::io {

class exact_decimals {
 public:
  /// The most decimal places from the highest digit of a group's numbers to their lowest.
  static constexpr int most_digits = 2465;
  static constexpr int largest_exponent = 999'999'999;

  /// Each `group` numbers in a row share a unit; by default all do.
  explicit exact_decimals(std::size_t group = std::numeric_limits<std::size_t>::max())
      : group_{group} {}

  /// Appends a finite number in C's notation. Or else says what is wrong, in words that follow the
  /// number.
  [[nodiscard]] std::optional<message> add(std::string_view spelling);

  [[nodiscard]] std::string_view spelling(std::size_t i) const;

  /// In the largest power of ten that makes a group's numbers whole, and as few limbs as that
  /// allows. The frame has the last group's unit.
  [[nodiscard]] point_buffer to_integers(int dimension) const;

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

}  // namespace taut::io
