#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <taut/sort/sort.hpp>

#include "bench/gpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"

namespace taut::bench {

/// Keys and their 32-bit indices on a GPU, for sorts in place to be timed on again and again.
template <class Key>
struct device_sort {
  explicit device_sort(std::vector<Key> made) : input{std::move(made)} {}

  /// Of sort(), which works on `keys` and `order`.
  template <class Sort>
  double ms(Sort sort) {
    const auto refill = [&] {
      copy_on_device(executor, order.data(), indices.data(), input.size() * sizeof(std::uint32_t));
      copy_on_device(executor, keys.data(), unsorted.data(), input.size() * sizeof(Key));
    };
    return median_wall_ms(refill, sort);
  }

  double pairs_ms(sort_method method = sort_method::automatic) {
    return ms([&] { sort_pairs(executor, keys, order, method); });
  }

  [[nodiscard]] bool is_sorted_in_groups_of(std::size_t group) const {
    return is_stable_sort(input, keys.to_host(), order.to_host(), group);
  }

  std::vector<Key> input;
  gpu executor;
  device_buffer<Key> unsorted{executor, input};
  device_buffer<std::uint32_t> indices{executor, first_indices(input.size())};
  device_buffer<Key> keys{executor, input.size()};
  device_buffer<std::uint32_t> order{executor, input.size()};
};

}  // namespace taut::bench
