// Hilbert's curve through a square or a cube of cells.
#pragma once

#include <cstdint>

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

/// A step of the table gives six bits of a key.
constexpr int hilbert_step_bits = 6;
constexpr int most_hilbert_steps = 10;

/// Within a cell, the curve is the whole one reflected along some axes and with the axes turned
/// (Hamilton, "Compact Hilbert indices", 2006). A state is that: turns * 2^D + reflections.
template <int D>
struct hilbert_table {
  static constexpr int levels = hilbert_step_bits / D;
  static constexpr unsigned corners = 1U << D;

  /// At 64 state + cell, where a cell has `levels` bits of each axis: 64 next state + its place.
  std::uint16_t next[64 * D * corners] = {};

  constexpr hilbert_table() {
    const auto turned = [](unsigned bits, unsigned by) {
      return ((bits | (bits << D)) >> (by % D)) % corners;
    };
    for (unsigned entry = 0; entry < 64 * D * corners; ++entry) {
      unsigned reflections = entry / 64 % corners;
      unsigned turns = entry / 64 / corners;
      unsigned place = 0;
      for (int level = levels - 1; level >= 0; --level) {
        unsigned corner = 0;
        for (int axis = 0; axis < D; ++axis) {
          corner |= ((entry >> ((axis * levels) + level)) & 1U) << axis;
        }
        const unsigned gray = turned(corner ^ reflections, turns + 1);
        const unsigned own = gray ^ (gray >> 1) ^ (gray >> 2);
        const unsigned even = own == 0 ? 0 : (own - 1) & ~1U;
        reflections ^= turned(even ^ (even >> 1), D - ((turns + 1) % D));
        for (unsigned ones = own == 0 ? 0 : (own - 1) | 1U; ones % 2 == 1; ones /= 2) {
          ++turns;
        }
        turns = (turns + 1) % D;
        place = (place << D) | own;
      }
      next[entry] = static_cast<std::uint16_t>((64 * ((turns * corners) + reflections)) + place);
    }
  }
};

TAUT_CONSTANT hilbert_table<2> plane_curve{};
TAUT_CONSTANT hilbert_table<3> space_curve{};

/// The place on the curve of a cell whose coordinates have 6 steps / D bits.
template <int D>
TAUT_INLINE std::uint64_t hilbert_key(const std::uint32_t (&cell)[D], int steps) {
  constexpr int levels = hilbert_table<D>::levels;
  const std::uint16_t* const next = D == 2 ? plane_curve.next : space_curve.next;
  std::uint64_t key = 0;
  std::uint32_t state = 0;
  for (int shift = (steps - 1) * levels; shift >= 0; shift -= levels) {
    std::uint32_t digits = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      digits |= ((cell[axis] >> shift) & low_bits(levels)) << (axis * levels);
    }
    const std::uint32_t found = next[state | digits];
    key = (key << hilbert_step_bits) | (found % 64);
    state = found & ~63U;
  }
  return key;
}

}  // namespace taut::detail
