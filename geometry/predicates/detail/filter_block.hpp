// Both filters on the CPU's widest vectors.
#pragma once

#include <cstddef>

#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// Few enough that their coordinates stay in the first cache.
constexpr std::size_t block_tests = 64;

/// Gives `count` <= block_tests tests from `first` their sign, or open_sign. Returns whether any
/// got that.
bool filter_block(const test_arrays& tests, std::size_t first, std::size_t count);

}  // namespace taut::detail
