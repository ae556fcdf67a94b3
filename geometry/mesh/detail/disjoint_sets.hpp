// Sets that many threads join at once. Each item also has a parity beside its set's root, which is
// the set's lowest item, whatever the order of the joins.
#pragma once

#include <cstdint>

#include <taut/core/detail/atomics.hpp>

namespace taut::detail {

struct disjoint_sets {
  /// For each item, twice an earlier item of its set, plus 1 if their parities differ. A root has
  /// itself.
  std::uint32_t* links;

  /// The link to the root.
  [[nodiscard]] TAUT_INLINE std::uint32_t find(std::uint32_t item) const {
    for (std::uint32_t parity = 0;;) {
      const std::uint32_t parent = atomic_load(links[item]);
      const std::uint32_t next = atomic_load(links[parent / 2]) ^ (parent % 2);
      if (next == parent) {
        return parent ^ parity;
      }
      atomic_store(links[item], next);
      parity ^= next % 2;
      item = next / 2;
    }
  }

  /// Requires a parity that agrees with all earlier joins.
  TAUT_INLINE void join(std::uint32_t a, std::uint32_t b, std::uint32_t parity = 0) const {
    while (true) {
      const std::uint32_t one = find(a);
      const std::uint32_t other = find(b);
      const std::uint32_t later = (one < other ? other : one) / 2;
      const std::uint32_t earlier = (one < other ? one : other) / 2;
      if (later == earlier ||
          compare_exchange(links[later], 2 * later, (2 * earlier) + ((one ^ other ^ parity) % 2)) ==
              2 * later) {
        return;
      }
    }
  }
};

}  // namespace taut::detail
