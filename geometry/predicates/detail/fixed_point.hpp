// A formula's exact value where the coordinates have like exponents, as nearly all in a mesh do:
// they become integers of one or two limbs. Every floating-point step here is exact, or its result
// is refused, so no flag or mode matters.
#pragma once

#include <taut/arith/detail/sized_int.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/predicates/detail/filter.hpp>

namespace taut::detail {

/// The bits that a coordinate may have for each limb. That leaves room for a difference, and for
/// the sums of a formula without a further limb.
constexpr int fixed_point_bits = 61;

/// The coordinates of a test as whole multiples of 2^unit, with a unit for each axis if the formula
/// allows that.
template <class F, int Limbs>
class fixed_point_test {
 public:
  TAUT_ALWAYS_INLINE explicit fixed_point_test(const test_points<F, double>& test) {
    std::uint64_t largest[F::dimension] = {};
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < F::dimension; ++axis) {
      std::uint64_t& own = largest[by_axis ? axis : 0];
      TAUT_UNROLL_EVERYWHERE
      for (const auto& point : test.at) {
        own = detail::max(own, bit_cast<std::uint64_t>(point[axis]) << 1);
      }
    }
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < F::dimension; ++axis) {
      const int field = static_cast<int>(largest[by_axis ? axis : 0] >> 53);
      if (field == float_layout<double>::special) {
        misfit_ = 1;
        return;
      }
      const int unit = detail::max(field - float_layout<double>::bias + 1 - bits, least_unit);
      exponent_ += unit * (by_axis ? known::degree_on(axis) : 0);
      exponent_ += unit * (!by_axis && axis == 0 ? known::degree : 0);
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < F::points; ++k) {
        integers_.at[k][axis] = counted(test.at[k][axis], unit);
      }
    }
  }

  TAUT_ALWAYS_INLINE explicit fixed_point_test(const test_points<F, std::int64_t>& test)
      : integers_{test.map([](std::int64_t c) { return sized_int<bits>::of(c); })} {
    for (const auto& point : test.at) {
      for (const std::int64_t c : point) {
        misfit_ |= Limbs == 1 ? magnitude(c) >> fixed_point_bits : 0;
      }
    }
  }

  /// Whether all coordinates were finite, and whole multiples.
  [[nodiscard]] TAUT_INLINE bool fits() const { return misfit_ == 0; }

  /// The formula's value is value() * 2^exponent(). Requires fits().
  [[nodiscard]] TAUT_ALWAYS_INLINE auto value() const {
    sized_int<bits + 1> components[components_of<F>];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < components_of<F>; ++k) {
      components[k] = integers_.to(k) - integers_.from(k);
    }
    return evaluate<F>(components);
  }

  [[nodiscard]] TAUT_INLINE int exponent() const { return exponent_; }

 private:
  static_assert(Limbs == 1 || Limbs == 2);
  using known = formula_bounds<F>;
  static constexpr bool by_axis = known::stretches;
  static constexpr int bits = fixed_point_bits * Limbs;

  /// A number of at least 2^this has no subnormal part.
  static constexpr int least_unit = -960;

  /// Conversion to an integer cuts in every rounding mode, and leaves no more bits than a double
  /// has. So `kept` is exactly the result times 2^unit, and only its bits need be compared.
  TAUT_ALWAYS_INLINE sized_int<bits> counted(double coordinate, int unit) {
    int128 whole = 0;
    double kept = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int limb = Limbs - 1; limb >= 0; --limb) {
      const bool leads = limb == Limbs - 1;
      const int place = unit + (fixed_point_bits * limb);
      const double rest = opaque(leads ? coordinate : opaque(coordinate) - kept);
      const auto digit = static_cast<std::int64_t>(rest * power_of_two(-place));
      const double part = opaque(static_cast<double>(digit) * power_of_two(place));
      kept = leads ? part : opaque(kept + part);
      whole = (whole << fixed_point_bits) + digit;
    }
    misfit_ |= (bit_cast<std::uint64_t>(kept) ^ bit_cast<std::uint64_t>(coordinate)) << 1;
    return sized_int<bits>::of(whole);
  }

  test_points<F, sized_int<bits>> integers_;
  std::uint64_t misfit_ = 0;
  int exponent_ = 0;
};

}  // namespace taut::detail
