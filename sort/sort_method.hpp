#pragma once

#include <cstdint>

namespace taut {

/// Every method gives the same result.
enum class sort_method : std::uint8_t {
  automatic,  ///< The fastest for the size.
  slice,      ///< Slice sort: a few passes over memory.
  odd_even,   ///< Odd-even transposition: quadratic work, and quick only for a few dozen items.
};

}  // namespace taut
