// Points with wide-integer coordinates. To the algorithms, such a coordinate is a limb_span.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/unbounded_float.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/strided_points.hpp>

namespace taut::detail {

using wide_point = point2<limb_span>;

/// Of any width, for the host.
inline constexpr std::uint64_t wide_zero[most_limbs] = {0};
inline constexpr std::uint64_t wide_one[most_limbs] = {1};

template <>
struct strided_points<limb_span> {
  using word = std::uint64_t;

  const word* x = nullptr;
  const word* y = nullptr;
  std::size_t size = 0;
  std::size_t stride = 1;  ///< From one point to the next, in limbs.
  int limbs = 1;

  TAUT_INLINE wide_point operator[](std::size_t i) const {
    return {{x + (i * stride), limbs}, {y + (i * stride), limbs}};
  }

  [[nodiscard]] std::size_t point_words() const { return std::size_t{2} * limbs; }
};

using wide_points = strided_points<limb_span>;

/// The sign of a - b, of equal widths.
TAUT_INLINE sign compare(limb_span a, limb_span b) {
  TAUT_NO_UNROLL
  for (int limb = a.count - 1; limb >= 0; --limb) {
    const std::uint64_t bias = limb == a.count - 1 ? std::uint64_t{1} << 63 : 0;
    if (a.limbs[limb] != b.limbs[limb]) {
      return (a.limbs[limb] ^ bias) < (b.limbs[limb] ^ bias) ? sign::negative : sign::positive;
    }
  }
  return sign::zero;
}

TAUT_INLINE bool precedes(wide_point a, wide_point b) {
  const sign order = compare(a.x, b.x);
  return (order != sign::zero ? order : compare(a.y, b.y)) == sign::negative;
}

TAUT_INLINE bool coincide(wide_point a, wide_point b) {
  return compare(a.x, b.x) == sign::zero && compare(a.y, b.y) == sign::zero;
}

/// a - b as a double, within 1.25 times a rounding error; infinite if it is too large.
TAUT_OUT_OF_LINE double difference(limb_span a, limb_span b) {
  const unbounded_float found = unbounded_difference(a, b);
  return std::ldexp(found.value, found.exponent);
}

TAUT_INLINE point2<double> difference(wide_point a, wide_point b) {
  return {difference(a.x, b.x), difference(a.y, b.y)};
}

}  // namespace taut::detail
