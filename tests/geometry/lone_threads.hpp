#pragma once

#include <vector>

#include "support/subject.hpp"

namespace taut::testing {

/// The single predicate, called by each thread of a kernel that is compiled as a user's might be.
template <coordinate T>
std::vector<sign> orientations_in_own_kernel(gpu& executor, const test_batch<T>& tests);

}  // namespace taut::testing
