#pragma once

#include <cstdint>
#include <type_traits>

#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

/// Maps the words from `low` to a higher `high` onto the integers below 2^bits, for bits <= 32.
/// Every step rounds monotonically, so no two words change order. The two ends get the first and
/// the last integer, or nearly.
template <class Word>
class interpolated_digest {
 public:
  /// Floats are spread by their values where that helps and the range allows, and all else by their
  /// bits.
  TAUT_INLINE interpolated_digest(Word low, Word high, word_kind kind, int bits)
      : low_{low}, exact_{std::uint64_t{high - low} >> bits == 0} {
    auto range = static_cast<double>(high - low);
    if (!exact_ && kind == word_kind::floating && high < top_bit<Word> + infinity_bits<Word>) {
      const double values = value_of(high) - value_of(low);
      by_value_ = values > 0x1p-960 && values < 0x1p960;
      range = by_value_ ? values : range;
    }
    // Half a unit to spare covers the rounding of this quotient and of the product.
    scale_ = (static_cast<double>(std::uint64_t{1} << bits) - 0.5) / range;
  }

  /// Whether different words get different integers.
  [[nodiscard]] TAUT_INLINE bool exact() const { return exact_; }

  TAUT_INLINE std::uint32_t operator()(Word word) const {
    const double offset =
        by_value_ ? value_of(word) - value_of(low_) : static_cast<double>(word - low_);
    return static_cast<std::uint32_t>(offset * scale_);
  }

 private:
  TAUT_INLINE static double value_of(Word word) {
    const Word bits = (word & top_bit<Word>) != 0 ? word ^ top_bit<Word> : Word{0} - word;
    return bit_cast<std::conditional_t<sizeof(Word) == 8, double, float>>(bits);
  }

  Word low_;
  bool exact_;
  bool by_value_ = false;
  double scale_;
};

}  // namespace taut::detail
