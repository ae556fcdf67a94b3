// The keys and values under way. They move between two sides: the caller's arrays, where they start
// and end, and spare ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

enum class array_side : std::uint8_t { home, spare };

TAUT_INLINE array_side opposite(array_side from) {
  return from == array_side::home ? array_side::spare : array_side::home;
}

struct item_column {
  std::byte* home = nullptr;
  std::byte* spare = nullptr;
  int bytes = 0;  ///< Of one item; 0 if there is no such column.

  [[nodiscard]] TAUT_INLINE std::byte* at(array_side where, std::uint64_t index) const {
    return (where == array_side::home ? home : spare) + (index * bytes);
  }

  /// f(Unit{}), for the widest type in whose pieces an item can be moved.
  template <class F>
  TAUT_INLINE void with_unit(F f) const {
    struct alignas(16) quad {
      std::uint64_t halves[2];
    };
    const auto misfit = reinterpret_cast<std::uintptr_t>(home) |
                        reinterpret_cast<std::uintptr_t>(spare) | static_cast<unsigned>(bytes);
    if (misfit % 16 == 0) {
      f(quad{});
    } else if (misfit % 8 == 0) {
      f(std::uint64_t{});
    } else if (misfit % 4 == 0) {
      f(std::uint32_t{});
    } else {
      f(std::byte{});
    }
  }
};

struct sort_items {
  item_column keys;
  item_column values;
  key_format format;

  template <class Word>
  [[nodiscard]] TAUT_INLINE key_array<Word> keys_at(array_side where, std::uint64_t index) const {
    return {keys.at(where, index), keys.bytes, format};
  }

  template <class F>
  TAUT_INLINE void for_each_column(F f) const {
    TAUT_NO_UNROLL
    for (int k = 0; k < (values.bytes == 0 ? 1 : 2); ++k) {
      f(item_column{k == 0 ? keys : values});
    }
  }
};

}  // namespace taut::detail
