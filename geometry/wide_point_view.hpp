// Views of points with wide-integer coordinates, where they already lie.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <type_traits>

#include <taut/arith/wide_int.hpp>
#include <taut/core/detail/arrays.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut {

/// The widest coordinates that geometry takes: 8,192 bits, which hold any 2,465 decimal digits.
constexpr int max_coordinate_bits = detail::limb_bits * detail::most_limbs;

namespace detail {

template <class T>
constexpr int wide_dimension = 0;
template <int Bits>
constexpr int wide_dimension<point2<wide_int<Bits>>> = 2;
template <int Bits>
constexpr int wide_dimension<point3<wide_int<Bits>>> = 3;

/// `Home` is the executor in whose memory the points lie.
template <int Dimension, class Home>
class basic_wide_view {
  using limb = std::uint64_t;

 public:
  basic_wide_view() = default;

  /// An array of point2 or point3 of wide_int.
  template <array_for<Home> Points>
    requires(wide_dimension<element_of<Points>> == Dimension)
  explicit basic_wide_view(const Points& points) {
    constexpr std::size_t limbs = sizeof(element_of<Points>::x) / sizeof(limb);
    static_assert(limbs <= most_limbs, "coordinates have at most 8,192 bits");
    const auto* const first = reinterpret_cast<const limb*>(std::data(points));
    const std::size_t step = std::size(points) == 0 ? 0 : limbs;
    points_ = {{first, first + step, std::size(points), Dimension * limbs, limbs},
               first + (2 * step)};
  }

  /// A coordinate is `limbs` 64-bit limbs in two's complement, lowest first. Those of point i start
  /// at x + i * stride, y + i * stride and so on. Throws invalid_input past max_coordinate_bits.
  basic_wide_view(const limb* x, const limb* y, std::size_t size, std::size_t stride, int limbs)
    requires(Dimension == 2)
      : points_{{x, y, size, stride, checked(limbs)}} {}
  basic_wide_view(const limb* x, const limb* y, const limb* z, std::size_t size, std::size_t stride,
                  int limbs)
    requires(Dimension == 3)
      : points_{{x, y, size, stride, checked(limbs)}, z} {}

  [[nodiscard]] std::size_t size() const { return points_.plane.size; }

 private:
  friend auto layout_of(const basic_wide_view& view) {
    return view.points_.template in_dimension<Dimension>();
  }

  static int checked(int limbs) {
    if (limbs < 1 || limbs > most_limbs) {
      throw invalid_input{"a wide coordinate has from 1 to " + std::to_string(most_limbs) +
                          " limbs (" + std::to_string(max_coordinate_bits) + " bits), not " +
                          std::to_string(limbs)};
    }
    return limbs;
  }

  strided_points3<limb_span> points_{};
};

}  // namespace detail

/// Wide points in host memory, with their width given at run time.
using wide_point2_view = detail::basic_wide_view<2, cpu>;
using wide_point3_view = detail::basic_wide_view<3, cpu>;

/// The same in device memory.
using device_wide_point2_view = detail::basic_wide_view<2, gpu>;
using device_wide_point3_view = detail::basic_wide_view<3, gpu>;

}  // namespace taut
