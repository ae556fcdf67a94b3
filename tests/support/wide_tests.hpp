// Orientation tests on wide integers, and GMP as their baseline and their check.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <taut/core/sign.hpp>

namespace taut::testing {

enum class wide_family : std::uint8_t {
  random,      ///< Every coordinate uniform over the whole width.
  degenerate,  ///< b = a + s d and c = a + t d, with s, t and d random of half the width, so that
               ///< the four differences are unequal and near full width. Every other c is one unit
               ///< off.
};

/// The points a of all tests, then b, then c; each is x and then y, in two's complement.
class wide_tests {
 public:
  /// Coordinates of `bits` with the sign, at least 8.
  wide_tests(wide_family family, int bits, std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int limbs() const { return limbs_; }
  [[nodiscard]] std::span<std::uint64_t> words() const { return {words_.get(), offset(3, 0, 0)}; }

  /// Where the limbs of a coordinate start among the words.
  [[nodiscard]] std::size_t offset(std::size_t corner, std::size_t test, std::size_t axis) const {
    return ((2 * ((corner * size_) + test)) + axis) * limbs_;
  }

 private:
  std::size_t size_;
  int limbs_;
  std::unique_ptr<std::uint64_t[]> words_;
};

/// The same tests in GMP's own form, side by side in memory.
class gmp_tests {
 public:
  explicit gmp_tests(const wide_tests& tests);

  /// Four differences, two products and a comparison each, on all threads and with no allocation.
  void decide(std::span<sign> signs) const;
  [[nodiscard]] std::vector<sign> signs() const;

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t size_;
  int limbs_;
  std::unique_ptr<std::uint64_t[]> magnitudes_;
  std::unique_ptr<int[]> lengths_;  ///< Negative for a negative number.
};

}  // namespace taut::testing
