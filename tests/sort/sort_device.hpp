#pragma once

#include <cstddef>
#include <vector>

#include <taut/core/gpu.hpp>
#include <taut/sort/detail/indexed_pair.hpp>

namespace taut::testing {

template <class T>
void sort_on_device(gpu& executor, std::vector<detail::indexed_pair<T>>& items,
                    std::size_t radix_threshold);

}  // namespace taut::testing
