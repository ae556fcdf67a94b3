// Views of points with wide-integer coordinates, where they already lie.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/any_points.hpp>

namespace taut {
namespace detail {

template <int Dimension, memory_space Space>
class wide_view : public any_points<Space, Dimension> {
  using limb = std::uint64_t;

 public:
  wide_view()
      : any_points<Space, Dimension>{
            point_array{.dimension = Dimension, .type = coordinate_type::wide}} {}

  /// An array of point2 or point3 of wide_int.
  template <array_at<Space> Points>
    requires(dimension_of_point<element_of<Points>> == Dimension &&
             is_wide_int<coordinate_of<element_of<Points>>>)
  explicit wide_view(const Points& points) : any_points<Space, Dimension>{points} {}

  /// A coordinate is `width` 64-bit limbs in two's complement, lowest first. Those of point i start
  /// at x + i * step, y + i * step and so on. Throws invalid_input past max_coordinate_bits.
  wide_view(const limb* x, const limb* y, std::size_t count, std::size_t step, int width)
    requires(Dimension == 2)
      : any_points<Space, 2>{point_array{{x, y}, count, step, 2, coordinate_type::wide, width}} {}

  wide_view(const limb* x, const limb* y, const limb* z, std::size_t count, std::size_t step,
            int width)
    requires(Dimension == 3)
      : any_points<Space, 3>{point_array{{x, y, z}, count, step, 3, coordinate_type::wide, width}} {
  }

  [[nodiscard]] std::size_t size() const { return point_array::size; }
};

}  // namespace detail

/// Wide points in host memory, with their width given at run time.
using wide_point2_view = detail::wide_view<2, memory_space::host>;
using wide_point3_view = detail::wide_view<3, memory_space::host>;

/// The same in device memory.
using device_wide_point2_view = detail::wide_view<2, memory_space::device>;
using device_wide_point3_view = detail::wide_view<3, memory_space::device>;

}  // namespace taut
