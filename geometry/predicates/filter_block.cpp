#include <taut/geometry/predicates/detail/filter_block.hpp>

#include <cstdint>
#include <cstring>

#include <taut/geometry/predicates/detail/filter.hpp>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/predicates/filter_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A byte for each of the eight low bits: 1 where the bit is set.
HWY_INLINE std::uint64_t bits_to_bytes(std::uint64_t bits) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  return ((((bits * ones) & 0x8040201008040201) + (0x7f * ones)) >> 7) & ones;
}

/// estimate_orientation and estimate::certain, a vector of tests at a time.
bool filter_vectors(const double* a, const double* b, const double* c, std::size_t count,
                    sign* signs) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  constexpr std::size_t prefetch_distance = 256;  // In doubles: enough to cross page boundaries.
  const hn::CappedTag<double, filter_block_step> d;
  using vector = hn::Vec<decltype(d)>;
  std::uint64_t all_decided = 0xff;

  for (std::size_t first = 0; first < count; first += filter_block_step) {
    for (const double* const stream : {a, b, c}) {
      __builtin_prefetch(stream + (2 * first) + prefetch_distance);
      __builtin_prefetch(stream + (2 * first) + prefetch_distance + filter_block_step);
    }
    std::uint64_t positive = 0;
    std::uint64_t negative = 0;
    for (std::size_t lane = 0; lane < filter_block_step; lane += hn::Lanes(d)) {
      const std::size_t at = 2 * (first + lane);
      vector ax;
      vector ay;
      vector bx;
      vector by;
      vector cx;
      vector cy;
      hn::LoadInterleaved2(d, a + at, ax, ay);
      hn::LoadInterleaved2(d, b + at, bx, by);
      hn::LoadInterleaved2(d, c + at, cx, cy);
      bx = hn::Sub(bx, ax);
      by = hn::Sub(by, ay);
      cx = hn::Sub(cx, ax);
      cy = hn::Sub(cy, ay);
      const vector left = hn::Mul(bx, cy);
      const vector right = hn::Mul(by, cx);
      const vector reach =
          hn::Add(hn::Add(hn::Add(hn::Abs(bx), hn::Abs(by)), hn::Add(hn::Abs(cx), hn::Abs(cy))),
                  hn::Set(d, 1.0));
      const vector error =
          hn::Add(hn::Mul(hn::Set(d, relative_error), hn::Add(hn::Abs(left), hn::Abs(right))),
                  hn::Mul(hn::Set(d, underflow_error<double>), reach));
      const vector value =
          hn::IfThenElseZero(hn::Lt(reach, hn::Set(d, reach_limit)), hn::Sub(left, right));
      std::uint8_t mask[8];
      hn::StoreMaskBits(d, hn::Gt(value, error), mask);
      positive |= std::uint64_t{mask[0]} << lane;
      hn::StoreMaskBits(d, hn::Lt(value, hn::Neg(error)), mask);
      negative |= std::uint64_t{mask[0]} << lane;
    }
    const std::uint64_t bytes = bits_to_bytes(positive) | (bits_to_bytes(negative) * 0xff);
    std::memcpy(signs + first, &bytes, sizeof bytes);
    all_decided &= positive | negative;
  }
  return all_decided != 0xff;
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(filter_vectors);

bool filter_block(const double* a, const double* b, const double* c, std::size_t count,
                  sign* signs) {
  return HWY_DYNAMIC_DISPATCH(filter_vectors)(a, b, c, count, signs);
}

}  // namespace taut::detail
#endif
