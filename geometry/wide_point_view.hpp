// Views of 2D points with wide-integer coordinates, where they already lie.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <string>
#include <type_traits>

#include <taut/arith/wide_int.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/wide/detail/wide_points.hpp>

namespace taut {

/// The widest coordinates that geometry takes: 8,192 bits, which hold any 2,465 decimal digits.
constexpr int max_coordinate_bits = detail::limb_bits * detail::most_limbs;

namespace detail {

template <class T>
constexpr bool is_wide_point = false;
template <int Bits>
constexpr bool is_wide_point<point2<wide_int<Bits>>> = true;

/// What the host's and the device's views share.
class basic_wide_view {
 public:
  basic_wide_view() = default;

  /// A coordinate is `limbs` 64-bit limbs in two's complement, lowest first. Those of point i start
  /// at x + i * stride and y + i * stride. Throws invalid_input past max_coordinate_bits.
  basic_wide_view(const std::uint64_t* x, const std::uint64_t* y, std::size_t size,
                  std::size_t stride, int limbs)
      : points_{x, y, size, stride, limbs} {
    if (limbs < 1 || limbs > most_limbs) {
      throw invalid_input{"a wide coordinate has from 1 to " + std::to_string(most_limbs) +
                          " limbs (" + std::to_string(max_coordinate_bits) + " bits), not " +
                          std::to_string(limbs)};
    }
  }

  [[nodiscard]] std::size_t size() const { return points_.size; }

 protected:
  template <int Bits>
  basic_wide_view(const point2<wide_int<Bits>>* points, std::size_t size)
      : points_{wide_points{.limbs = Bits / limb_bits}.copies_at(
            reinterpret_cast<const std::uint64_t*>(points), size)} {
    static_assert(Bits <= max_coordinate_bits, "coordinates have at most 8,192 bits");
  }

 private:
  friend const wide_points& layout_of(const basic_wide_view& view) { return view.points_; }

  wide_points points_;
};

}  // namespace detail

/// Wide points in host memory, with their width given at run time.
struct wide_point2_view : detail::basic_wide_view {
  using basic_wide_view::basic_wide_view;

  /// A contiguous range of point2<wide_int<Bits>>.
  template <std::ranges::contiguous_range Points>
    requires detail::is_wide_point<std::ranges::range_value_t<Points>>
  explicit wide_point2_view(const Points& points)
      : basic_wide_view{std::data(points), std::size(points)} {}
};

/// The same in device memory.
struct device_wide_point2_view : detail::basic_wide_view {
  using basic_wide_view::basic_wide_view;

  template <class Point>
    requires detail::is_wide_point<std::remove_const_t<Point>>
  explicit device_wide_point2_view(device_span<Point> points)
      : basic_wide_view{points.data(), points.size()} {}

  template <int Bits>
  explicit device_wide_point2_view(const device_buffer<point2<wide_int<Bits>>>& points)
      : basic_wide_view{points.data(), points.size()} {}
};

}  // namespace taut
