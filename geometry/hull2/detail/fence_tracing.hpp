// The second half of tightening a fence: draw its lines just inside the extreme points' hull.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/hull2/detail/cull_pass.hpp>
#include <taut/geometry/hull2/detail/fence.hpp>
#include <taut/geometry/hull2/detail/slab_extremes.hpp>

namespace taut::detail {

/// A team task, with a team for each side. It also clears the extreme points for the next search,
/// and the tally for the next pass, which saves a GPU two launches.
///
/// The extreme points' hull is found roughly, by a quickhull that splits all its segments at once.
/// That cannot make the fence wrong, for any segment between two input points lies inside the true
/// hull. Only `height_at_edge` and `line_in` bear on exactness.
template <coordinate T>
struct fence_tracing {
  static constexpr int threads = slabs::count;
  static constexpr int most_rounds = 32;  ///< Even splits take 10.

  struct shared {
    point2<double> extreme[slabs::count];  ///< The slab's extreme point, with v pointing outwards.
    bool occupied[slabs::count];
    std::uint16_t left[slabs::count];   ///< The slabs at the ends of the segment that passes over
    std::uint16_t right[slabs::count];  ///< this slab's left edge.
    std::uint32_t furthest[2][slabs::count];  ///< By round and `left`: a rough height and a slab.
    double height[slabs::count];              ///< At the slab's left edge.
    std::uint32_t from_last;                  ///< slabs::count - the first occupied slab
    std::uint32_t last;
  };

  point_sample<T> sample;
  const fence_frame<T>* frame;
  slab_extremes* extremes;
  fence* result;
  cull_tally* tally;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& s, std::size_t index) const {
    const auto which = static_cast<side>(index);
    load_extremes(team, s, which);
    const int first = slabs::count - static_cast<int>(s.from_last);
    const auto last = static_cast<int>(s.last);
    // The slabs whose left edge lies between the first extreme point and the last.
    const int spanned = detail::max(last - first, 0);
    const auto for_each_spanned = [&](auto f) {
      team.for_each(spanned, [&](int i) { f(first + 1 + i); });
    };

    for_each_spanned([&](int slab) {
      s.left[slab] = static_cast<std::uint16_t>(first);
      s.right[slab] = static_cast<std::uint16_t>(last);
    });
    for (int round = 0; round < most_rounds; ++round) {
      if (!team.any(spanned, [&](int i) { return bid(s, first + 1 + i, round % 2); })) {
        break;
      }
      for_each_spanned([&](int slab) { split(s, slab, round % 2); });
    }
    for_each_spanned([&](int slab) { s.height[slab] = height_at_edge(s, slab); });
    team.for_each(slabs::count, [&](int slab) {
      const fence_line none{.offset = fence_line::nowhere, .slope = outwards(which, frame->tilt)};
      result->set(which, slab, slab - 1 > first && slab + 2 <= last ? line_in(s, slab) : none);
    });
  }

  template <class Team>
  TAUT_INLINE void load_extremes(Team team, shared& s, side which) const {
    team.for_each(1, [&](int) {
      s.from_last = s.last = 0;
      if (static_cast<int>(which) == 0) {
        *tally = {};
      }
    });
    team.for_each(slabs::count, [&](int slab) {
      std::uint64_t& entry = extremes->of[static_cast<int>(which)][slab];
      s.occupied[slab] = entry != 0;
      s.furthest[0][slab] = s.furthest[1][slab] = 0;
      if (entry != 0) {
        const point2<double> p = frame->map(sample[static_cast<std::uint32_t>(entry)]);
        s.extreme[slab] = {p.x, outwards(which, p.y)};
        team_max(s.from_last, slabs::count - slab);
        team_max(s.last, slab);
        entry = 0;
      }
    });
  }

  /// Offers the slab's extreme point as the one to split its segment at, if it lies beyond that.
  TAUT_INLINE static bool bid(shared& s, int slab, int turn) {
    if (!s.occupied[slab] || slab == int{s.right[slab]}) {
      return false;
    }
    const point2<double> along = difference(s.extreme[s.right[slab]], s.extreme[s.left[slab]]);
    const point2<double> out = difference(s.extreme[slab], s.extreme[s.left[slab]]);
    const double beyond = (along.x * out.y) - (along.y * out.x);
    if (beyond <= 0) {
      return false;
    }
    const auto leading = static_cast<std::uint32_t>(bit_cast<std::uint64_t>(beyond) >> 31);
    team_max(s.furthest[turn][s.left[slab]], (leading / slabs::count * slabs::count) + slab);
    return true;
  }

  /// Moves one end of the slab's segment to the winning bid, which is never slab 0.
  TAUT_INLINE static void split(shared& s, int slab, int turn) {
    const auto winner = static_cast<std::uint16_t>(s.furthest[turn][s.left[slab]] % slabs::count);
    if (winner != 0) {
      (slab <= int{winner} ? s.right : s.left)[slab] = winner;
    }
    s.furthest[1 - turn][slab - 1] = 0;
  }

  /// A height h such that some point of the hull has |U - edge| < 16 eps and V >= h - 2^-1074.
  /// See fence.hpp for eps, U and V; here V points outwards.
  ///
  /// The ends p and q are input points with |u| <= 2 and |v| < 2^900, as extreme_search admits no
  /// others, so nothing overflows. p's slab is before this one and q's is not, so p.x < q.x. Take
  /// the point that divides their exact images by the computed weight, which is in [0, 1].
  ///
  /// - Its U. The weight has three roundings, which move it by 3 eps |edge - p.x| <= 9 eps. If the
  ///   exact weight is not in [0, 1], the point is an end whose u is within eps / 2 of the edge.
  ///   The ends' own u add 4.1 eps. The sum is below 16 eps.
  /// - Its V. Let S = |p.y| + |q.y|. The ends' own v, the difference, the product, the sum and the
  ///   last subtraction each err by at most eps S, to first order. That is 5 eps S, and
  ///   2^-48 S = 32 eps S is taken off. Each of the two products may lose 2^-1075 to underflow.
  TAUT_INLINE static double height_at_edge(const shared& s, int slab) {
    const point2<double> p = s.extreme[s.left[slab]];
    const point2<double> q = s.extreme[s.right[slab]];
    const double weight = clamp((slabs::left_edge(slab) - p.x) / (q.x - p.x), 0.0, 1.0);
    return p.y + (weight * (q.y - p.y)) - (0x1p-48 * (std::fabs(p.y) + std::fabs(q.y)));
  }

  /// The chord between the heights at the slab's edges, lowered so that a point of this slab whose
  /// v is below the line, or below its level, lies strictly under a point of the hull. Requires
  /// heights at the four edges from slab - 1 to slab + 2.
  ///
  /// Let g be the broken line through those four heights, M its steepest slope, and H the sum of
  /// the middle two heights' sizes. `size` is at least M + H, to first order, and below 2^926.
  /// Let c be the nearest value to the point's u between the slab's edges, where g is the chord.
  ///
  /// - A slab is far wider than any error in u. So the point's U lies between those of two
  ///   successive hull points from height_at_edge. On the segment between them, the hull reaches
  ///   g(t) - 2^-1074 at U, for some t within 16 eps of U.
  /// - |t - c| <= (16 + 4.1 + 0.5) eps, so g(t) >= g(c) - 21 eps M.
  /// - The line is evaluated at u and not c, which adds eps M / 2. Its slope is rounded once, as
  ///   the division is exact; across the slab that adds eps M / 64.
  /// - The offset has three roundings and fence_line::at two, of at most eps (M + H) each.
  /// - The point's v adds nothing: rounding is monotonic, so if v is below a double, so is V.
  ///
  /// The sum is below 27 eps (M + H), and the margin is 2^-45 size = 256 eps size. Underflow in the
  /// heights and in three products here adds less than 2^-1072, which the last term covers.
  TAUT_INLINE static fence_line line_in(const shared& s, int slab) {
    const auto slope_in = [&](int k) {
      return (s.height[k + 1] - s.height[k]) / (slabs::left_edge(k + 1) - slabs::left_edge(k));
    };
    const double slope = slope_in(slab);
    const double size = std::fabs(slope_in(slab - 1)) + std::fabs(slope) +
                        std::fabs(slope_in(slab + 1)) + std::fabs(s.height[slab]) +
                        std::fabs(s.height[slab + 1]);
    const double margin = (0x1p-45 * size) + 0x1p-1020;
    return {.offset = s.height[slab] - (slope * slabs::left_edge(slab)) - margin, .slope = slope};
  }
};

}  // namespace taut::detail
