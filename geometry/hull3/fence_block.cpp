#include <taut/geometry/hull3/detail/fence.hpp>

#include <algorithm>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)  // They have no gather.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/hull3/fence_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using floats = hn::CappedTag<float, 16>;
using float_vector = hn::Vec<floats>;

struct alignas(64) image_block {
  float x[fence_block_points];
  float y[fence_block_points];
  float z[fence_block_points];

  HWY_INLINE void put(std::size_t k, fence_image p) {
    x[k] = p.x;
    y[k] = p.y;
    z[k] = p.z;
  }
};

/// A loop that the compiler turns into vectors.
template <class T>
HWY_INLINE void map_interleaved(const image_map map, const T* HWY_RESTRICT from, std::size_t count,
                                image_block& HWY_RESTRICT images) {
  const point3 origin{bit_cast<double>(map.origin.x), bit_cast<double>(map.origin.y),
                      bit_cast<double>(map.origin.z)};
  for (std::size_t k = 0; k < count; ++k) {
    images.put(k, map.of({from[3 * k] - origin.x, from[(3 * k) + 1] - origin.y,
                          from[(3 * k) + 2] - origin.z}));
  }
}

/// direction_grid::cell_of.
HWY_INLINE auto cells_of(int side, float_vector x, float_vector y, float_vector z) {
  const floats d;
  const auto on_x = hn::And(hn::Ge(hn::Abs(x), hn::Abs(y)), hn::Ge(hn::Abs(x), hn::Abs(z)));
  const auto on_y = hn::Ge(hn::Abs(y), hn::Abs(z));
  const auto pick = [&](float_vector a, float_vector b, float_vector c)
                        HWY_ATTR { return hn::IfThenElse(on_x, a, hn::IfThenElse(on_y, b, c)); };
  const float_vector major = pick(x, y, z);
  const float_vector face = hn::Add(pick(hn::Zero(d), hn::Set(d, 2), hn::Set(d, 4)),
                                    hn::IfThenElseZero(hn::Lt(major, hn::Zero(d)), hn::Set(d, 1)));
  const float_vector size = hn::Set(d, static_cast<float>(side));
  const float_vector half = hn::Mul(size, hn::Set(d, 0.5F));
  const float_vector stretch = hn::Div(half, hn::Abs(major));
  const auto step = [&](float_vector along) HWY_ATTR {
    const float_vector place = hn::MulAdd(along, stretch, half);
    return hn::Floor(hn::IfThenElseZero(hn::Gt(place, hn::Zero(d)),
                                        hn::Min(place, hn::Sub(size, hn::Set(d, 1)))));
  };
  const float_vector row = hn::MulAdd(face, size, step(pick(y, z, x)));
  return hn::ConvertTo(hn::RebindToSigned<floats>{}, hn::MulAdd(row, size, step(pick(z, x, y))));
}

void mark_vectors(const fence3& bounds, const point_array& points, const point_format& format,
                  std::size_t first, std::size_t count, std::uint32_t* masks) {
  image_block images;
  if (points.interleaved() && points.type != coordinate_type::int64) {
    const void* const from = points.address(first, 0);
    if (points.type == coordinate_type::float64) {
      map_interleaved(bounds.map, static_cast<const double*>(from), count, images);
    } else if (points.type == coordinate_type::float32) {
      map_interleaved(bounds.map, static_cast<const float*>(from), count, images);
    } else {
      map_interleaved(bounds.map, static_cast<const std::int32_t*>(from), count, images);
    }
  } else {
    for (std::size_t k = 0; k < count; ++k) {
      images.put(
          k, bounds.map.of(format.offset(read_mesh_point(points, first + k), bounds.map.origin)));
    }
  }

  const floats d;
  const std::size_t lanes = hn::Lanes(d);
  const float* const table = &bounds.cells->x;
  std::fill_n(masks, divide_up<std::size_t>(count, 32), 0);
  std::size_t k = 0;
  for (; k + lanes <= count; k += lanes) {
    const float_vector x = hn::Load(d, images.x + k);
    const float_vector y = hn::Load(d, images.y + k);
    const float_vector z = hn::Load(d, images.z + k);
    const auto places = hn::ShiftLeft<2>(cells_of(bounds.grid.side, x, y, z));
    const float_vector gauge =
        hn::MulAdd(hn::GatherIndex(d, table, places), x,
                   hn::MulAdd(hn::GatherIndex(d, table + 1, places), y,
                              hn::Mul(hn::GatherIndex(d, table + 2, places), z)));
    const float_vector square = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
    const auto enclosed = hn::And(hn::Lt(gauge, hn::Set(d, 1)),
                                  hn::Lt(square, hn::Set(d, image_map::reach * image_map::reach)));
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(d, hn::Not(enclosed), bits);
    masks[k / 32] |= (bits[0] | (std::uint32_t{bits[1]} << 8)) << (k % 32);
  }
  for (; k < count; ++k) {
    masks[k / 32] |= (bounds.encloses({images.x[k], images.y[k], images.z[k]}) ? 0U : 1U)
                     << (k % 32);
  }
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(mark_vectors);

void mark_outside(const fence3& bounds, const point_array& points, const point_format& format,
                  std::size_t first, std::size_t count, std::uint32_t* masks) {
  HWY_DYNAMIC_DISPATCH(mark_vectors)(bounds, points, format, first, count, masks);
}

}  // namespace taut::detail
#endif
