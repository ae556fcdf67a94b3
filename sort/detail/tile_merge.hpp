// The steps of a merge sort in which a team writes one tile of the output.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/run_pair.hpp>

namespace taut::detail {

constexpr std::size_t merge_tile = 2048;

/// A team task. With a `run` of 0 it sorts its tile, which may be done in place. Otherwise it
/// writes its tile of the merged pairs of runs.
template <class T, class Less, std::size_t Tile = merge_tile>
struct tile_merge {
  static constexpr int threads = 256;
  static constexpr int piece = Tile / threads;

  /// Only positions move. Each round reads one order and writes the other.
  struct shared {
    T items[Tile];
    std::uint16_t order[2][Tile];
  };

  const T* from;
  T* to;
  std::size_t count;
  Less less;
  std::size_t run = 0;
  const std::size_t* lefts = nullptr;  ///< left_at for the start of each tile.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& own, std::size_t tile) const {
    const std::size_t first = tile * Tile;
    const auto size = static_cast<int>(detail::min(count - first, Tile));
    std::size_t left = first;
    std::size_t right = 0;
    int from_left = size;
    if (run != 0) {
      const auto pair = run_pair<std::size_t>::around(first, run, count);
      left = lefts[tile];
      right = pair.right_at(first, left);
      from_left =
          static_cast<int>((first + size < pair.end ? lefts[tile + 1] : pair.middle) - left);
    }
    team.for_each(size, [&](int i) {
      own.items[i] = from[i < from_left ? left + i : right + (i - from_left)];
      own.order[0][i] = static_cast<std::uint16_t>(i);
    });
    int round = 0;
    const auto merge = [&](int step, auto pair_at) {
      team.for_each(divide_up(size, step), [&](int k) {
        merge_piece(own, round, pair_at(k * step), k * step, detail::min((k + 1) * step, size));
      });
      ++round;
    };
    if (run != 0) {
      merge(piece, [&](int /*place*/) { return run_pair<int>{0, from_left, size}; });
    }
    for (int length = 1; run == 0 && length < size; length *= 2) {
      merge(detail::min(2 * length, int{piece}),
            [&](int place) { return run_pair<int>::around(place, length, size); });
    }
    team.for_each(size, [&](int i) { to[first + i] = own.items[own.order[round % 2][i]]; });
  }

  /// Writes the places from `first` to `last` of a pair's merge.
  TAUT_INLINE void merge_piece(shared& own, int round, run_pair<int> pair, int first,
                               int last) const {
    const std::uint16_t* const order = own.order[round % 2];
    const auto before = [&](int i, int j) {
      return less(own.items[order[i]], own.items[order[j]]);
    };
    int left = pair.left_at(first, before);
    int right = pair.right_at(first, left);
    for (int place = first; place < last; ++place) {
      const bool from_right = left == pair.middle || (right < pair.end && before(right, left));
      own.order[1 - (round % 2)][place] = order[from_right ? right++ : left++];
    }
  }
};

}  // namespace taut::detail
