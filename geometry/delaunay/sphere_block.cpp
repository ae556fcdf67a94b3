#include <taut/geometry/delaunay/detail/quick_spheres.hpp>

#include <algorithm>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)  // They gain nothing here.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/delaunay/sphere_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

HWY_FLATTEN sphere_sides sides_in_vectors(const vertex_words<3>* vertices, const quad* corners,
                                          std::uint32_t count, mesh_index q) {
  // Most blocks have about ten tests, so wider vectors would be half empty.
  constexpr std::uint32_t width = 4;
  const hn::CappedTag<double, width> d;
  const auto coordinate = [vertices](mesh_index v, int axis) {
    return bit_cast<double>(vertices[v].at[axis]);
  };
  const point3 at{coordinate(q, 0), coordinate(q, 1), coordinate(q, 2)};
  sphere_sides found{};
  for (std::uint32_t first = 0; first < count; first += width) {
    alignas(32) double turned[4][4 * width];  // For each corner, a row for each axis.
    for (int j = 0; j < 4; ++j) {
      for (std::size_t axis = 0; axis < 4; axis += hn::Lanes(d)) {
        const auto words = [&](std::uint32_t k) HWY_ATTR {
          const mesh_index v = corners[first + k].at[j];  // q for a ghost makes the value 0.
          return hn::LoadU(
              d, reinterpret_cast<const double*>(vertices + (v == nowhere ? q : v)) + axis);
        };
        hn::StoreInterleaved4(words(0), words(1), words(2), words(3), d, &turned[j][width * axis]);
      }
    }
    alignas(32) double sides[width];
#pragma GCC unroll 1
    for (std::size_t k = 0; k < width; ++k) {
      const auto corner = [&](int j) {
        return point3{turned[j][k] - at.x, turned[j][width + k] - at.y,
                      turned[j][(std::size_t{2} * width) + k] - at.z};
      };
      sides[k] = quick_sphere_side(corner(0), corner(1), corner(2), corner(3));
    }
    for (std::uint32_t k = 0; k < width; k += static_cast<std::uint32_t>(hn::Lanes(d))) {
      std::uint8_t bits[8] = {};
      hn::StoreMaskBits(d, hn::Gt(hn::Load(d, sides + k), hn::Zero(d)), bits);
      found.inside |= std::uint32_t{bits[0]} << (first + k);
      hn::StoreMaskBits(d, hn::Lt(hn::Load(d, sides + k), hn::Zero(d)), bits);
      found.outside |= std::uint32_t{bits[0]} << (first + k);
    }
  }
  return {found.inside & low_bits(static_cast<int>(count)),
          found.outside & low_bits(static_cast<int>(count))};
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(sides_in_vectors);

sphere_sides quick_sphere_sides(const vertex_words<3>* vertices, const quad* corners,
                                std::uint32_t count, mesh_index q) {
  return HWY_DYNAMIC_DISPATCH(sides_in_vectors)(vertices, corners, count, q);
}

}  // namespace taut::detail
#endif
