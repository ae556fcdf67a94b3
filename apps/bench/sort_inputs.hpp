// Keys to sort, and the check of their order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <oneapi/tbb/parallel_for.h>

#include "bench/inputs.hpp"
#include "families/keys.hpp"

namespace taut::bench {

template <class Key, class Made>
std::vector<Key> make_keys(Made (*make)(const families::draw&), std::size_t size) {
  std::vector<Key> keys(size);
  tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
    keys[i] = static_cast<Key>(make({.seed = 1, .index = i, .count = size}));
  });
  return keys;
}

inline std::vector<std::uint32_t> first_indices(std::size_t size) {
  std::vector<std::uint32_t> indices(size);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

inline double comparable(double key) {
  return key;
}

inline std::pair<double, double> comparable(families::point key) {
  return {key.x, key.y};
}

/// Whether `order` is that of a stable sort of each `group` of keys. Pairs of a key and its index
/// that strictly ascend are distinct, so the indices are then a permutation too.
template <class Key, class Index>
bool is_stable_order(const std::vector<Key>& keys, const std::vector<Index>& order,
                     std::size_t group) {
  const auto inside = [&](std::size_t i) {
    return order[i] < keys.size() && order[i] / group == i / group;
  };
  const auto rank = [&](std::size_t i) { return std::pair{comparable(keys[order[i]]), order[i]}; };
  return keys.size() == order.size() && for_all(order.size(), [&](std::size_t i) {
           return inside(i) && (i % group == 0 || !inside(i - 1) || rank(i - 1) < rank(i));
         });
}

/// The same, and whether `sorted` has the keys in that order.
template <class Key>
bool is_stable_sort(const std::vector<Key>& keys, const std::vector<Key>& sorted,
                    const std::vector<std::uint32_t>& order, std::size_t group) {
  return sorted.size() == keys.size() && is_stable_order(keys, order, group) &&
         for_all(keys.size(), [&](std::size_t i) { return sorted[i] == keys[order[i]]; });
}

}  // namespace taut::bench
