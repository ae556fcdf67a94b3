#pragma once

#include <cstddef>

#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/open_sign.hpp>

namespace taut::detail {

/// Tests whose points are interleaved doubles.
struct test_block {
  static constexpr std::size_t step = 8;

  const double* a;
  const double* b;
  const double* c;
  std::size_t count;  ///< A multiple of `step`.
  bool rounded;       ///< They are only rounded differences of the true points, fit for the filter.
};

struct block_outcome {
  std::size_t residues = 0;  ///< Tests that residues decided.
  bool open = false;         ///< Some test got open_sign.
};

/// orient2d's filter, then residues modulo 2^64, on the CPU's widest vectors.
block_outcome quick_block(const test_block& tests, sign* signs);

}  // namespace taut::detail
