#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>

namespace taut::detail {

/// The i < count for which keep(i), ascending.
template <backend Backend, class Keep>
scratch<std::uint64_t> select_indices(Backend& backend, std::size_t count, Keep keep) {
  constexpr std::size_t run = 32;
  const std::size_t runs = divide_up(count, run);
  const auto mask_array = allocate<std::uint32_t>(backend, runs);
  const auto place_array = allocate_zeroed<std::uint64_t>(backend, runs + 1);
  std::uint32_t* const masks = mask_array.data();
  std::uint64_t* const places = place_array.data();
  const auto mark = [=] TAUT_HOST_DEVICE(std::size_t r) {
    std::uint32_t mask = 0;
    for (std::size_t i = r * run; i < detail::min((r + 1) * run, count); ++i) {
      mask |= (keep(i) ? 1U : 0U) << (i % run);
    }
    masks[r] = mask;
    places[r] = count_bits(mask);
  };
  backend.for_each(runs, mark, 4 * run);
  backend.exclusive_scan(places, runs + 1);

  auto kept = allocate<std::uint64_t>(backend, backend.read(places + runs));
  std::uint64_t* const indices = kept.data();
  backend.for_each(runs, [=] TAUT_HOST_DEVICE(std::size_t r) {
    std::uint64_t place = places[r];
    for (std::uint32_t mask = masks[r]; mask != 0; mask &= mask - 1) {
      indices[place++] = (r * run) + lowest_bit(mask);
    }
  });
  return kept;
}

}  // namespace taut::detail
