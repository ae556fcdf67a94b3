// How two segments ab and cd meet, from four orientations.
#pragma once

#include <taut/arith/detail/unbounded_float.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>
#include <taut/geometry/predicates/results.hpp>

namespace taut::detail {

struct segments_test : two_segments<2> {
  static constexpr const char* name = "intersect_segments";

  /// Orientation k takes the points at these places: each end beside the other segment.
  TAUT_INLINE static constexpr int corner(int k, int place) {
    return place == 2 ? k : 2 - (k / 2 * 2) + place;
  }
};

/// For four points on one line, along which their lexicographic order runs. C is dyadic or
/// limb_span.
template <class C>
TAUT_OUT_OF_LINE segment_relation collinear_relation(const test_points<segments_test, C>& test) {
  const auto order = [&](int p, int q) {
    double gap = 0;
    TAUT_NO_UNROLL
    for (int axis = 0; gap == 0 && axis < 2; ++axis) {
      gap = unbounded_difference(test.at[p][axis], test.at[q][axis]).value;
    }
    return gap;
  };
  const int ab_low = order(0, 1) > 0 ? 1 : 0;
  const int cd_low = order(2, 3) > 0 ? 3 : 2;
  const int start = order(ab_low, cd_low) > 0 ? ab_low : cd_low;
  const int end = order(ab_low ^ 1, cd_low ^ 1) < 0 ? ab_low ^ 1 : cd_low ^ 1;
  const double shared = order(end, start);
  if (shared == 0) {
    return segment_relation::touching;
  }
  return shared > 0 ? segment_relation::overlapping : segment_relation::disjoint;
}

/// side(k) is orientation k, and collinear() the answer if they are all zero.
template <class Side, class Collinear>
TAUT_INLINE segment_relation relation_of(Side side, Collinear collinear) {
  int zeros = 0;
  TAUT_UNROLL_ALL
  for (int k = 0; k < 4; k += 2) {
    const sign first = side(k);
    const sign second = side(k + 1);
    if (first == second && first != sign::zero) {
      return segment_relation::disjoint;
    }
    zeros += (first == sign::zero ? 1 : 0) + (second == sign::zero ? 1 : 0);
  }
  if (zeros == 4) {
    return collinear();
  }
  return zeros == 0 ? segment_relation::crossing : segment_relation::touching;
}

}  // namespace taut::detail
