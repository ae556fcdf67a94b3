#pragma once

#include <cstddef>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/memory_space.hpp>

namespace taut::detail {

template <class F>
struct spread_items {
  F f;
  int bits;

  TAUT_CALLS_ANYTHING
  TAUT_INLINE void operator()(std::size_t k) const {
    if (k >> bits << bits == k) {
      f(k >> bits);
    }
  }
};

/// for_each, for items that branch apart. The threads of a warp would then run in turn, so where
/// the items are too few to fill a GPU, fewer of them share a warp.
template <backend Backend, class F>
void for_each_apart(Backend& backend, std::size_t count, F f, std::size_t weight) {
  if constexpr (Backend::space == memory_space::host) {
    backend.for_each(count, f, weight);
  } else {
    constexpr std::size_t enough_threads = std::size_t{1} << 17;
    constexpr int warp_bits = 5;
    const int bits = detail::min(bit_width(enough_threads / (count + 1) / 2), int{warp_bits});
    backend.for_each(count << bits, spread_items<F>{f, bits}, weight);
  }
}

}  // namespace taut::detail
