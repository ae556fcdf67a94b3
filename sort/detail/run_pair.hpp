// Where the merge of two sorted runs stands at a given place, so that threads can share the merge.
#pragma once

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

/// Two sorted runs side by side: [begin, middle) and [middle, end).
template <class Index>
struct run_pair {
  Index begin;
  Index middle;
  Index end;

  /// The pair that holds `place`, among `count` items in runs of this length.
  TAUT_INLINE static run_pair around(Index place, Index length, Index count) {
    const Index first = place - (place % (2 * length));
    return {first, detail::min(first + length, count), detail::min(first + (2 * length), count)};
  }

  /// How far the left run is used up once their merge has reached `place`. before(i, j) compares
  /// the items at two places.
  template <class Before>
  [[nodiscard]] TAUT_INLINE Index left_at(Index place, Before before) const {
    Index left = place - detail::min(place - begin, end - middle);
    for (Index most = detail::min(place, middle); left < most;) {
      const Index tried = (left + most) / 2;
      if (before(right_at(place, tried) - 1, tried)) {
        most = tried;
      } else {
        left = tried + 1;
      }
    }
    return left;
  }

  /// The same for the right run, given that of the left.
  [[nodiscard]] TAUT_INLINE Index right_at(Index place, Index left) const {
    return middle + (place - left);
  }
};

}  // namespace taut::detail
