#pragma once

#include <cstddef>

#include <taut/core/sign.hpp>

namespace taut::detail {

/// orient2d's filter on the CPU's widest vectors, for `count` tests whose points are interleaved
/// doubles. A test that it cannot decide gets sign::zero, which it never proves. Returns whether
/// there was one. `count` must be a multiple of filter_block_step.
bool filter_block(const double* a, const double* b, const double* c, std::size_t count,
                  sign* signs);

constexpr std::size_t filter_block_step = 8;

}  // namespace taut::detail
