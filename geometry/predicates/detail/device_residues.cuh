// by_residue128 as the GPU's hot loop does it. Decoding and shifting six doubles takes a GPU some
// 200 integer instructions, while its floating-point units stand idle and can do the same in 24.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>

#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// Turns three coordinates of one axis into integers, all off by the same amount, which changes no
/// orientation.
///
/// Adding 1.5 * 2^(52 + k) to a smaller number rounds it to a multiple of 2^k, and leaves that
/// multiple, plus a constant, as the bits of the sum. One such sum takes a coordinate's part above
/// 2^48 units, and a second takes the exact remainder.
class axis_splitter {
 public:
  __device__ axis_splitter(double a, double b, double c)
      : field_{detail::max(detail::min(detail::min(field_of(a), field_of(b)), field_of(c)), 1)} {
    const double limit = power_of_two(unit_exponent() + low_bits + 51);
    fits_ = std::fabs(a) < limit && std::fabs(b) < limit && std::fabs(c) < limit;
  }

  /// Whether two parts hold all three, as they do if the exponents differ by at most 46.
  [[nodiscard]] __device__ bool fits() const { return fits_; }

  [[nodiscard]] __device__ int unit_exponent() const {
    return field_ - layout::bias - layout::fraction_bits;
  }

  __device__ residue128 operator()(double value) const {
    const double high = __dadd_rn(value, rounder(low_bits));
    const double low = __dadd_rn(__dsub_rn(value, __dsub_rn(high, rounder(low_bits))), rounder(0));
    return residue128{(uint128{bit_cast<std::uint64_t>(high)} << low_bits) +
                      bit_cast<std::uint64_t>(low)};
  }

 private:
  using layout = float_layout<double>;
  static constexpr int low_bits = 48;
  static constexpr int highest_field = layout::special - 2 - low_bits;  ///< Keeps the sums finite.

  __device__ static int field_of(double value) {
    return value == 0 ? highest_field
                      : detail::min(layout::exponent_field(value), int{highest_field});
  }

  /// 1.5 * 2^(52 + bits) units.
  [[nodiscard]] __device__ double rounder(int bits) const {
    return __hiloint2double(((field_ + bits) << 20) | (1 << 19), 0);
  }

  int field_;  ///< The exponent field of a double whose last place is the unit.
  bool fits_;
};

/// quick_orientation, but leaving exponents that are further apart undecided.
template <coordinate T>
__device__ verdict quick_orientation_on_device(point2<T> a, point2<T> b, point2<T> c) {
  if constexpr (std::integral<T>) {
    return quick_orientation(a, b, c);
  } else {
    const estimate guess = estimate_orientation(a, b, c);
    if (guess.certain()) {
      return {.value = sign_of(guess.value), .by = stage::filter};
    }
    const axis_splitter x{a.x, b.x, c.x};
    const axis_splitter y{a.y, b.y, c.y};
    const int bits = guess.exponent_bound() - x.unit_exponent() - y.unit_exponent();
    if (!guess.usable || !x.fits() || !y.fits() || bits > residue128::bits) {
      return {};
    }
    const auto lift = [&](point2<T> p) { return point2<residue128>{x(p.x), y(p.y)}; };
    return {.value = orientation_determinant(lift(a), lift(b), lift(c)).sign(),
            .by = stage::residues};
  }
}

}  // namespace taut::detail
