// How a predicate reaches its answer.
#pragma once

#include <cstdint>

#include <taut/core/detail/compiler.hpp>

namespace taut {

/// The arithmetic behind a batch of tests. Every choice gives the same signs.
enum class arithmetic : std::uint8_t {
  automatic,      ///< The filter, then residues, then the wide stage.
  multi_modulus,  ///< No filter: every test in multi-modulus numbers of its full width.
  signed_digit,   ///< No filter: every test in signed-digit numbers of its full width.
};

/// How many tests of a batch each stage decided.
struct stage_counts {
  std::uint64_t filter = 0;    ///< Floating point, single or doubled, with a proved error bound.
  std::uint64_t residues = 0;  ///< Fixed point, or moduli for what that bound leaves: to 370 bits.
  std::uint64_t wide = 0;      ///< All else: every test, when a number system is forced.

  friend bool operator==(const stage_counts&, const stage_counts&) = default;
};

}  // namespace taut
