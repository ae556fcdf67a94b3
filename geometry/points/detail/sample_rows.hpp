#pragma once

#include <cstddef>

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/hash.hpp>

namespace taut::detail {

/// Rows drawn evenly from the whole length of an array, so that sorted input does not mislead, at a
/// random place in each stretch, so that periodic input does not either.
class sample_rows {
 public:
  /// About `wanted` of `rows`, at least one and fewer than 2^31. Requires rows > 0.
  sample_rows(std::size_t rows, std::size_t wanted) : size_{rows} {
    const std::size_t runs = clamp(wanted / run_length, std::size_t{1}, std::size_t{1} << 24);
    if (runs * run_length < rows) {
      size_ = runs * run_length;
      stretch_ = (rows << fraction_bits) / runs;
    }
  }

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return size_; }

  TAUT_INLINE std::size_t operator[](std::size_t k) const {
    if (stretch_ == 0) {
      return k;
    }
    const std::size_t run = k / run_length;
    const std::size_t play = (stretch_ >> fraction_bits) - run_length + 1;
    const std::size_t offset = ((hash(run) >> 40) * play) >> 24;
    return ((run * stretch_) >> fraction_bits) + offset + (k % run_length);
  }

 private:
  static constexpr std::size_t run_length = 8;  ///< Memory delivers neighbours at no extra cost.
  static constexpr int fraction_bits = 16;

  std::size_t size_;
  std::size_t stretch_ = 0;  ///< Rows for each run, in fixed point; 0 to take all.
};

}  // namespace taut::detail
