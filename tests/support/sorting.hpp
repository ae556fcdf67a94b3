// Sorts on the back end under test, held against std::stable_sort.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <taut/sort/sort.hpp>

#include "support/keys.hpp"

namespace taut::testing {

struct sort_case {
  sort_method method = sort_method::automatic;
  detail::sort_tuning tuning{};
  int value_bytes = 4;
  std::vector<std::uint64_t> offsets{};  ///< None for one segment.
  int misalignment = 0;                  ///< Of the keys in words, and of the values in bytes.
  bool argsort = false;
  bool wide_indices = false;
  bool always =
      false;  ///< Or else a brief run leaves out long odd-even sorts, with their barriers.
};

struct sort_outcome {
  int levels;
  std::size_t scratch_bytes;
};

/// Keys with their type taken away. less(i, j) compares two of them.
struct untyped_keys {
  detail::sort_job job;
  std::function<bool(std::uint64_t, std::uint64_t)> less;
};

sort_outcome require_sorts(const untyped_keys& keys, const sort_case& how);

template <class Key>
sort_outcome require_sorts(std::vector<Key> keys, const sort_case& how = {}) {
  const auto less = [&](std::uint64_t i, std::uint64_t j) { return key_less(keys[i], keys[j]); };
  return require_sorts(untyped_keys{detail::job_for(keys, how.method), less}, how);
}

}  // namespace taut::testing
