#include <taut/geometry/hull2/detail/cull_block.hpp>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/hull2/cull_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using doubles = hn::CappedTag<double, 8>;
using integers = hn::RebindToSigned<doubles>;
using vector = hn::Vec<doubles>;

/// slabs::of.
HWY_INLINE hn::Vec<integers> slabs_of(vector u) {
  const doubles d;
  const integers di;
  const vector distance = hn::Sub(hn::Set(d, 1.0), hn::Abs(u));
  const vector clamped = hn::Min(hn::Max(distance, hn::Set(d, slabs::distance(0))),
                                 hn::Set(d, slabs::distance(slabs::ranks - 1)));
  const auto bits = hn::BitCast(hn::RebindToUnsigned<doubles>{}, clamped);
  const auto leading = hn::BitCast(di, hn::ShiftRight<slabs::rank_shift>(bits));
  // The mask keeps a NaN within the table, whatever Min and Max made of it.
  const auto rank =
      hn::And(hn::Sub(leading, hn::Set(di, slabs::rank_base)), hn::Set(di, slabs::ranks - 1));
  const auto on_left = hn::RebindMask(di, hn::Lt(u, hn::Zero(d)));
  return hn::Xor(rank, hn::IfThenZeroElse(on_left, hn::Set(di, slabs::count - 1)));
}

HWY_INLINE bool all_between_levels(const fence& bounds, hn::Vec<integers> slab, vector u,
                                   vector v) {
  const doubles d;
  const hn::RebindToUnsigned<doubles> w;
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  const auto both = hn::GatherIndex(w, reinterpret_cast<const std::uint64_t*>(bounds.levels), slab);
  const vector top = hn::BitCast(d, hn::ShiftLeft<32>(hn::ShiftRight<32>(both)));
  const vector bottom = hn::BitCast(d, hn::ShiftLeft<32>(both));
  const auto not_nan = hn::Lt(hn::Abs(u), hn::Set(d, 1.0));
  return hn::AllTrue(d, hn::And(not_nan, hn::And(hn::Lt(v, top), hn::Lt(hn::Neg(v), bottom))));
}

HWY_INLINE vector heights(const fence& bounds, side which, hn::Vec<integers> slab, vector u) {
  const doubles d;
  const auto* const table = reinterpret_cast<const double*>(&bounds.line(which, 0));
  const auto places = hn::Add(slab, slab);
  return hn::MulAdd(hn::GatherIndex(d, table + 1, places), u, hn::GatherIndex(d, table, places));
}

std::size_t cull_vectors(const double* points, std::size_t count, const fence_frame<double>& frame,
                         const fence& bounds, std::uint16_t* outside) {
  constexpr std::size_t prefetch_distance = 512;  // In doubles: enough to cross page boundaries.
  const doubles d;
  const std::size_t lanes = hn::Lanes(d);
  const vector origin_x = hn::Set(d, frame.origin.x);
  const vector origin_y = hn::Set(d, frame.origin.y);
  const vector x_scale = hn::Set(d, frame.x_scale);
  std::size_t found = 0;
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    for (std::size_t line = 0; line < 2 * lanes; line += 8) {
      __builtin_prefetch(points + (2 * i) + prefetch_distance + line);
    }
    vector x;
    vector y;
    hn::LoadInterleaved2(d, points + (2 * i), x, y);
    const vector u = hn::Mul(hn::Sub(x, origin_x), x_scale);
    const vector v = hn::Sub(y, origin_y);
    const auto slab = slabs_of(u);
    if (HWY_UNLIKELY(!all_between_levels(bounds, slab, u, v))) {
      const auto enclosed = hn::And(hn::Lt(v, heights(bounds, side::upper, slab, u)),
                                    hn::Lt(hn::Neg(v), heights(bounds, side::lower, slab, u)));
      std::uint8_t mask[8];
      hn::StoreMaskBits(d, hn::Not(enclosed), mask);
      for (std::uint32_t rest = mask[0]; rest != 0; rest &= rest - 1) {
        outside[found++] = static_cast<std::uint16_t>(i + lowest_bit(rest));
      }
    }
  }
  for (; i < count; ++i) {
    if (!bounds.encloses(frame.map({points[2 * i], points[(2 * i) + 1]}))) {
      outside[found++] = static_cast<std::uint16_t>(i);
    }
  }
  return found;
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(cull_vectors);

std::size_t cull_block(const double* points, std::size_t count, const fence_frame<double>& frame,
                       const fence& bounds, std::uint16_t* outside) {
  return HWY_DYNAMIC_DISPATCH(cull_vectors)(points, count, frame, bounds, outside);
}

}  // namespace taut::detail
#endif
