#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/core/gpu.hpp>

namespace taut::testing {

/// answer_alone on `count` tests, by the threads of a kernel that is compiled as a user's might be.
template <class T>
std::vector<std::int8_t> answer_in_own_kernel(gpu& executor, int number,
                                              const std::vector<T>& coordinates, std::size_t count);

}  // namespace taut::testing
