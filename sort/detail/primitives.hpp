// The sorts that each back end supplies. The CUDA ones are compiled once, in cub_sorts.cu, since
// every instantiation of CUB's sorts takes seconds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/indexed_pair.hpp>

namespace taut::detail {

class cuda_backend;

/// Sorts `items` by comparisons, in lexicographic_order.
template <class T>
void comparison_sort(cuda_backend& backend, scratch<indexed_pair<T>>& items);

template <backend Backend, class T>
void comparison_sort(Backend& /*backend*/, scratch<indexed_pair<T>>& items) {
  std::sort(items.data(), items.data() + items.size(), lexicographic_order{});
}

/// Sorts unsigned `keys`, fewer than 2^32, and moves `values` along with them.
template <class Key>
void sort_pairs(cuda_backend& backend, scratch<Key>& keys, scratch<std::uint32_t>& values);

template <backend Backend, class Key>
void sort_pairs(Backend& /*backend*/, scratch<Key>& keys, scratch<std::uint32_t>& values) {
  std::vector<std::pair<Key, std::uint32_t>> pairs(keys.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = {keys.data()[i], values.data()[i]};
  }
  std::ranges::sort(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    keys.data()[i] = pairs[i].first;
    values.data()[i] = pairs[i].second;
  }
}

}  // namespace taut::detail
