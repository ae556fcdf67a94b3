#include <taut/geometry/predicates/detail/quick_block.hpp>

#include <cstdint>
#include <cstring>

#include <taut/geometry/predicates/detail/filter.hpp>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/predicates/quick_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using doubles = hn::CappedTag<double, test_block::step>;
using integers = hn::RebindToSigned<doubles>;
using words = hn::RebindToUnsigned<doubles>;
using vector = hn::Vec<doubles>;
using integer_vector = hn::Vec<integers>;
using word_vector = hn::Vec<words>;
using layout = float_layout<double>;

/// A bit for each test of a step.
struct step_masks {
  std::uint32_t positive = 0;
  std::uint32_t negative = 0;
  std::uint32_t by_residues = 0;

  [[nodiscard]] std::uint32_t open() const {
    return ~(positive | negative | by_residues) & low_bits(test_block::step);
  }
};

template <class Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(tag, mask, bits);
  return bits[0];
}

/// A byte for each of the eight low bits: 1 where the bit is set.
HWY_INLINE std::uint64_t bits_to_bytes(std::uint64_t bits) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  return ((((bits * ones) & 0x8040201008040201) + (0x7f * ones)) >> 7) & ones;
}

HWY_INLINE integer_vector exponent_fields(vector values) {
  const auto bits = hn::BitCast(words{}, hn::Abs(values));
  return hn::BitCast(integers{}, hn::ShiftRight<layout::fraction_bits>(bits));
}

/// a b modulo 2^64, which Highway's one-lane target lacks.
HWY_INLINE word_vector product(word_vector a, word_vector b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(words{}, hn::GetLane(a) * hn::GetLane(b));
#else
  return hn::Mul(a, b);
#endif
}

/// The exponent field of common_unit: one for each lane's three coordinates.
HWY_INLINE integer_vector unit_fields(vector a, vector b, vector c) {
  const doubles d;
  const vector largest = hn::Set(d, 0x1p1023);
  const vector size_a = hn::IfThenElse(hn::Eq(a, hn::Zero(d)), largest, hn::Abs(a));
  const vector size_b = hn::IfThenElse(hn::Eq(b, hn::Zero(d)), largest, hn::Abs(b));
  const vector size_c = hn::IfThenElse(hn::Eq(c, hn::Zero(d)), largest, hn::Abs(c));
  return exponent_fields(hn::Min(hn::Min(size_a, size_b), size_c));
}

/// Zeros and normal numbers in that unit, modulo 2^64.
HWY_INLINE word_vector in_units(vector values, integer_vector unit) {
  const words w;
  constexpr std::uint64_t hidden_bit = std::uint64_t{1} << layout::fraction_bits;
  const auto bits = hn::BitCast(w, values);
  const auto size = hn::Or(hn::And(bits, hn::Set(w, hidden_bit - 1)), hn::Set(w, hidden_bit));
  const auto negative = hn::BitCast(w, hn::BroadcastSignBit(hn::BitCast(integers{}, values)));
  // A zero's shift is negative, and so out of range too.
  const auto shift = hn::BitCast(w, hn::Sub(exponent_fields(values), unit));
  const auto low_shift = hn::And(shift, hn::Set(w, 63));
  return hn::IfThenElseZero(hn::Eq(shift, low_shift),
                            hn::Shl(hn::Sub(hn::Xor(size, negative), negative), low_shift));
}

/// estimate_orientation, and for what that leaves by_residue128's argument with half the bits,
/// on the tests from `first`. Their bits go into `found` from `lane` on.
HWY_INLINE void decide_vector(const test_block& tests, std::size_t first, std::size_t lane,
                              step_masks& found) {
  const doubles d;
  const integers di;
  vector ax;
  vector ay;
  vector bx;
  vector by;
  vector cx;
  vector cy;
  hn::LoadInterleaved2(d, tests.a + (2 * first), ax, ay);
  hn::LoadInterleaved2(d, tests.b + (2 * first), bx, by);
  hn::LoadInterleaved2(d, tests.c + (2 * first), cx, cy);
  const vector left = hn::Mul(hn::Sub(bx, ax), hn::Sub(cy, ay));
  const vector right = hn::Mul(hn::Sub(by, ay), hn::Sub(cx, ax));
  const vector reach = hn::Add(hn::Add(hn::Add(hn::Abs(hn::Sub(bx, ax)), hn::Abs(hn::Sub(by, ay))),
                                       hn::Add(hn::Abs(hn::Sub(cx, ax)), hn::Abs(hn::Sub(cy, ay)))),
                               hn::Set(d, 1.0));
  const vector error =
      hn::Add(hn::Mul(hn::Set(d, relative_error), hn::Add(hn::Abs(left), hn::Abs(right))),
              hn::Mul(hn::Set(d, underflow_error<double>), reach));
  const auto usable = hn::Lt(reach, hn::Set(d, reach_limit));
  const vector value = hn::IfThenElseZero(usable, hn::Sub(left, right));
  const std::uint32_t positive = bits_of(d, hn::Gt(value, error));
  const std::uint32_t negative = bits_of(d, hn::Lt(value, hn::Neg(error)));
  found.positive |= positive << lane;
  found.negative |= negative << lane;
  const std::uint32_t uncertain = bits_of(d, usable) & ~(positive | negative);
  if (uncertain == 0 || tests.rounded) {
    return;
  }

  const integer_vector x_unit = unit_fields(ax, bx, cx);
  const integer_vector y_unit = unit_fields(ay, by, cy);
  constexpr std::int64_t offset = 2 - layout::bias + (2 * (layout::bias + layout::fraction_bits));
  const auto bits =
      hn::Sub(hn::Add(exponent_fields(error), hn::Set(di, offset)), hn::Add(x_unit, y_unit));
  const auto normal = hn::Gt(hn::Min(x_unit, y_unit), hn::Zero(di));
  const std::uint32_t fits =
      uncertain & bits_of(di, hn::And(normal, hn::Lt(bits, hn::Set(di, 64))));
  const word_vector x = in_units(ax, x_unit);
  const word_vector y = in_units(ay, y_unit);
  const auto determinant = hn::BitCast(
      di, hn::Sub(product(hn::Sub(in_units(bx, x_unit), x), hn::Sub(in_units(cy, y_unit), y)),
                  product(hn::Sub(in_units(by, y_unit), y), hn::Sub(in_units(cx, x_unit), x))));
  found.positive |= (fits & bits_of(di, hn::Gt(determinant, hn::Zero(di)))) << lane;
  found.negative |= (fits & bits_of(di, hn::Lt(determinant, hn::Zero(di)))) << lane;
  found.by_residues |= fits << lane;
}

block_outcome decide_vectors(const test_block tests, sign* signs) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  constexpr std::size_t prefetch_distance = 256;  // In doubles: enough to cross page boundaries.
  block_outcome outcome;
  for (std::size_t first = 0; first < tests.count; first += test_block::step) {
    for (const double* const stream : {tests.a, tests.b, tests.c}) {
      __builtin_prefetch(stream + (2 * first) + prefetch_distance);
      __builtin_prefetch(stream + (2 * first) + prefetch_distance + test_block::step);
    }
    step_masks found;
    for (std::size_t lane = 0; lane < test_block::step; lane += hn::Lanes(doubles{})) {
      decide_vector(tests, first + lane, lane, found);
    }
    const std::uint64_t bytes = bits_to_bytes(found.positive) |
                                (bits_to_bytes(found.negative) * 0xff) |
                                (bits_to_bytes(found.open()) * static_cast<unsigned>(open_sign));
    std::memcpy(signs + first, &bytes, sizeof bytes);
    outcome.residues += count_bits(found.by_residues);
    outcome.open |= found.open() != 0;
  }
  return outcome;
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(decide_vectors);

block_outcome quick_block(const test_block& tests, sign* signs) {
  return HWY_DYNAMIC_DISPATCH(decide_vectors)(tests, signs);
}

}  // namespace taut::detail
#endif
