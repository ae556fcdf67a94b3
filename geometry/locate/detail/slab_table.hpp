// What a ring does in each of many vertical slabs, so that most queries need only comparisons.
//
// The slab of x is any monotone function of it. So a vertex of an earlier slab lies to the left of
// a query, and one of a later slab to its right, whatever the rounding.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/predicates/detail/open_sign.hpp>

namespace taut::detail {

template <coordinate W>
struct slab_table {
  static constexpr int slabs = 1024;

  struct alignas(16) interval {
    W low;
    W high;
  };

  interval inner[slabs];  ///< What is strictly within this is inside the ring.
  interval outer[slabs];  ///< What is strictly beyond this is outside.
  W left;
  W right;
  double scale;

  /// Requires x in [left, right].
  [[nodiscard]] TAUT_INLINE static int slab_of(W x, W left, double scale) {
    const double place = difference(x, left) * scale;
    return place < slabs ? static_cast<int>(place) : slabs - 1;
  }

  /// Or open_sign, which NaN and infinity always get.
  [[nodiscard]] TAUT_INLINE sign place_of(point2<W> q) const {
    if (!is_finite(q)) {
      return open_sign;
    }
    if (q.x < left || q.x > right) {
      return sign::negative;
    }
    const int slab = slab_of(q.x, left, scale);
    if (const interval within = inner[slab]; q.y > within.low && q.y < within.high) {
      return q.x != left && q.x != right ? sign::positive : open_sign;
    }
    const interval beyond = outer[slab];
    return q.y < beyond.low || q.y > beyond.high ? sign::negative : open_sign;
  }

  /// Fills in one slab, for a ring of at least three vertices. O(log h).
  TAUT_INLINE void survey(ring_view<W> ring, int slab) {
    const std::size_t east =
        first_that(1, ring.size - 1, [&](std::size_t k) { return precedes(ring[k + 1], ring[k]); });
    const double span = difference(ring[east].x, ring[0].x);
    const double used = span > 0x1p-1000 && span < 0x1p1000 ? slabs / span : 0;
    const auto chain_range = [&](std::size_t last, auto vertex, bool upper) {
      const auto first_from = [&](int least) {
        return first_that(0, last + 1, [&](std::size_t k) {
          return slab_of(vertex(k).x, ring[0].x, used) >= least;
        });
      };
      const std::size_t begin =
          detail::min(detail::max(first_from(slab), std::size_t{1}) - 1, last);
      const std::size_t end = detail::min(first_from(slab + 1), last);
      // The chain is convex, so between those vertices it turns back in y at most once.
      const std::size_t turn = first_that(begin, end, [&](std::size_t k) {
        return upper ? vertex(k + 1).y <= vertex(k).y : vertex(k + 1).y >= vertex(k).y;
      });
      const W a = vertex(begin).y;
      const W b = vertex(end).y;
      return upper ? interval{detail::min(a, b), vertex(turn).y}
                   : interval{vertex(turn).y, detail::max(a, b)};
    };
    const interval lower = chain_range(east, [&](std::size_t k) { return ring[k]; }, false);
    const interval upper =
        chain_range(ring.size - east, [&](std::size_t k) { return ring[ring.size - k]; }, true);
    inner[slab] = {lower.high, upper.low};
    outer[slab] = {lower.low, upper.high};
    if (slab == 0) {
      left = ring[0].x;
      right = ring[east].x;
      scale = used;
    }
  }
};

}  // namespace taut::detail
