// The first half of tightening a fence: in each slab, find the point furthest beyond each line.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/hull2/detail/fence.hpp>
#include <taut/geometry/hull2/detail/point_source.hpp>
#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

/// For each side and slab, a score in the high half and a place in the sample in the low half;
/// 0 where there is no point.
struct slab_extremes {
  std::uint64_t of[2][slabs::count];
};

/// A team task. Each team holds a vote over its share of the sample and publishes the winners.
///
/// A bad choice only weakens the fence, so scores are rough. Measuring them from the current line
/// rather than the horizontal is what lets the fence close in on slanted and thin shapes.
template <coordinate T>
struct extreme_search {
  static constexpr int threads = 1024;
  static constexpr std::size_t team_share = 4096;  ///< Enough to outweigh publishing the winners.
  static constexpr std::size_t most_teams = 128;

  struct shared {
    std::uint32_t score[2][slabs::count];
    std::uint32_t winner[2][slabs::count];
  };

  point_sample<T> sample;
  const fence_frame<T>* frame;
  const fence* current;
  slab_extremes* extremes;

  [[nodiscard]] TAUT_INLINE std::size_t teams() const {
    return detail::min(divide_up(sample.size(), team_share), most_teams);
  }

  /// f(side, slab, score) for both sides of sample point k. Points so far out that the fence's
  /// error bounds would not hold for them do not stand; nor do NaN and infinity.
  template <class F>
  TAUT_INLINE void for_each_score(std::size_t k, F f) const {
    const point2<double> p = frame->map(sample[k]);
    if (std::fabs(p.x) <= 2 && std::fabs(p.y) < 0x1p900) {
      const int slab = slabs::of(p.x);
      for (int s = 0; s < 2; ++s) {
        const fence_line line = current->lines[s][slab];
        const double base = line.offset == fence_line::nowhere ? 0 : line.offset;
        const double excess = outwards(static_cast<side>(s), p.y) - (line.slope * p.x) - base;
        f(s, slab,
          static_cast<std::uint32_t>(
              ordered_word(bit_cast<std::uint64_t>(excess), word_kind::floating) >> 32));
      }
    }
  }

  // Two passes of 32-bit maxima, which a GPU's shared memory has in hardware, beat one of 64 bits.
  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& vote, std::size_t index) const {
    const std::size_t first = index * sample.size() / teams();
    const auto share = static_cast<int>(((index + 1) * sample.size() / teams()) - first);
    team.for_each(2 * slabs::count, [&](int i) {
      vote.score[i / slabs::count][i % slabs::count] = 0;
      vote.winner[i / slabs::count][i % slabs::count] = 0;
    });
    team.for_each(share, [&](int i) {
      for_each_score(first + i, [&](int s, int slab, std::uint32_t score) {
        team_max(vote.score[s][slab], score);
      });
    });
    team.for_each(share, [&](int i) {
      for_each_score(first + i, [&](int s, int slab, std::uint32_t score) {
        if (score == vote.score[s][slab]) {
          team_max(vote.winner[s][slab], static_cast<std::uint32_t>(first + i));
        }
      });
    });
    team.for_each(2 * slabs::count, [&](int i) {
      const int s = i / slabs::count;
      const int slab = i % slabs::count;
      if (const std::uint64_t score = vote.score[s][slab]; score != 0) {
        atomic_max(extremes->of[s][slab], (score << 32) | vote.winner[s][slab]);
      }
    });
  }
};

}  // namespace taut::detail
