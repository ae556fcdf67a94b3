#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/sort/detail/sort_items.hpp>

namespace taut::detail {

/// Merges a few sorted tiles from the spare side, all at once: an item's place is the sum, over the
/// tiles, of the items there that go before it. That is much work, but one short launch.
template <class Word>
struct merge_tiles {
  static constexpr int threads = 256;

  struct shared {
    int before[threads];
  };

  sort_items items;
  int size;
  int tile;

  [[nodiscard]] TAUT_INLINE int tiles() const { return divide_up(size, tile); }
  [[nodiscard]] TAUT_INLINE int team_items() const { return threads / tiles(); }

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t index) const {
    const int first = static_cast<int>(index) * team_items();
    const int count = detail::min(team_items(), size - first);
    team.for_each(count * tiles(), [&](int k) {
      memory.before[k] = count_before(first + (k % count), k / count * tile);
    });
    team.for_each(count, [&](int k) {
      int place = 0;
      for (int t = 0; t < tiles(); ++t) {
        place += memory.before[(t * count) + k];
      }
      items.for_each_column([&](const item_column& column) {
        column.with_unit([&](auto unit) {
          for (std::size_t at = 0; at < static_cast<std::size_t>(column.bytes); at += sizeof unit) {
            copy_unit<decltype(unit)>(column.at(array_side::home, place) + at,
                                      column.at(array_side::spare, first + k) + at);
          }
        });
      });
    });
  }

  [[nodiscard]] TAUT_INLINE int count_before(int item, int tile_begin) const {
    if (item >= tile_begin && item < tile_begin + tile) {
      return item - tile_begin;
    }
    const key_array<Word> keys = items.keys_at<Word>(array_side::spare, 0);
    const word_column<Word> words = keys.column(0);
    const Word own = words[item];
    int low = tile_begin;
    for (int high = detail::min(tile_begin + tile, size); low < high;) {
      const int middle = (low + high) / 2;
      const Word other = words[middle];
      if (other != own ? other < own : keys.before(middle, item, 1)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - tile_begin;
  }

  template <class Unit>
  TAUT_INLINE static void copy_unit(std::byte* to, const std::byte* from) {
#ifdef __CUDA_ARCH__
    *reinterpret_cast<Unit*>(to) = *reinterpret_cast<const Unit*>(from);
#else
    memcpy(to, from, sizeof(Unit));
#endif
  }
};

}  // namespace taut::detail
