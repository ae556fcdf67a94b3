// The orientation determinant of wide points in one thread, from its leading end down.
//
// The differences are signed digits in base 2^56, taken digit by digit with no borrow. The columns
// of the two products are summed from the top, and the sum stops as soon as the columns below
// cannot outweigh it. So a determinant of zero costs both whole products, and any other only what
// cancels.
#pragma once

#include <cstdint>

#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>
#include <taut/geometry/predicates/detail/filter.hpp>

namespace taut::detail {

constexpr int column_bits = 56;
constexpr int most_column_digits = divide_up(limb_bits * most_limbs, column_bits);

/// The digits of a - b, at most 2^57 in magnitude, read from the limbs whenever they are needed.
class difference_digits {
 public:
  TAUT_INLINE difference_digits(limb_span a, limb_span b)
      : a_{a}, b_{b}, count_{divide_up(limb_bits * a.count, column_bits)} {
    while (count_ > 0 && (*this)[count_ - 1] == 0) {
      --count_;
    }
  }

  [[nodiscard]] TAUT_INLINE int count() const { return count_; }

  TAUT_INLINE std::int64_t operator[](int k) const {
    return a_.signed_digit<column_bits>(k) - b_.signed_digit<column_bits>(k);
  }

 private:
  limb_span a_;
  limb_span b_;
  int count_;
};

/// The same digits, read once. They would make a device thread's stack too deep.
class kept_digits {
 public:
  kept_digits(limb_span a, limb_span b) {
    const difference_digits source{a, b};
    count_ = source.count();
    for (int k = 0; k < count_; ++k) {
      digits_[k] = source[k];
    }
  }

  [[nodiscard]] int count() const { return count_; }
  std::int64_t operator[](int k) const { return digits_[k]; }

 private:
  std::int64_t digits_[most_column_digits];
  int count_;
};

template <class Digits>
TAUT_INLINE int128 product_column(const Digits& p, const Digits& q, int column) {
  int128 sum = 0;
  const int end = detail::min(column + 1, p.count());
  TAUT_NO_UNROLL
  for (int k = detail::max(column + 1 - q.count(), 0); k < end; ++k) {
    sum += int128{p[k]} * q[column - k];
  }
  return sum;
}

/// The determinant, within 2^-60 of its size. It is zero only if the determinant is.
TAUT_OUT_OF_LINE dyadic leading_determinant(wide_point a, wide_point b, wide_point c) {
#ifdef __CUDA_ARCH__
  using digits = difference_digits;
#else
  using digits = kept_digits;
#endif
  const digits bx{b.x, a.x};
  const digits by{b.y, a.y};
  const digits cx{c.x, a.x};
  const digits cy{c.y, a.y};

  int column = detail::max(bx.count() + cy.count(), by.count() + cx.count()) - 1;
  const auto next_column = [&] {
    --column;  // Below column 0 there is nothing to add.
    return product_column(bx, cy, column) - product_column(by, cx, column);
  };

  // A column is at most 2 * 147 * 2^114 < 2^122.2, so all those below one are worth less than
  // 2^66.3 of its units. Once the sum passes 2^68, its sign is settled.
  static_assert(most_column_digits <= 147);
  constexpr int128 settled = int128{1} << 68;
  int128 sum = 0;
  while (column > 0 && -settled <= sum && sum <= settled) {
    sum = (sum * (int128{1} << column_bits)) + next_column();
  }
  if (column <= 0) {
    return leading_bits(sum, 0);
  }
  // Two more columns, in as fine a unit as 128 bits allow, leave out less than 2^-110 of it.
  const int finer = detail::min(62 - leading_bits(sum, 0).exponent, int{column_bits});
  const int exponent = (column_bits * column) - finer;
  sum *= int128{1} << finer;
  TAUT_NO_UNROLL
  for (int below = column_bits; below <= 2 * column_bits; below += column_bits) {
    sum += next_column() >> (below - finer);
  }
  return leading_bits(sum, exponent);
}

/// The filter on the differences' leading limbs. Its error is 0 exactly when both products are.
TAUT_INLINE bool filter_decides(wide_point a, wide_point b, wide_point c, sign& found) {
  const estimate guess = unbounded_estimate(test_of<orient2d_formula>(a, b, c));
  found = sign_of(guess.value);
  return guess.certain() || guess.error == 0;
}

TAUT_INLINE sign exact_orientation(wide_point a, wide_point b, wide_point c) {
  return sign_of(leading_determinant(a, b, c).mantissa);
}

TAUT_OUT_OF_LINE sign orientation(wide_point a, wide_point b, wide_point c) {
  sign found = sign::zero;
  return filter_decides(a, b, c, found) ? found : exact_orientation(a, b, c);
}

}  // namespace taut::detail
