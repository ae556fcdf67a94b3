#include <taut/geometry/hull2/detail/wrap_lanes.hpp>

#include <algorithm>
#include <array>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/hull2/wrap_lanes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using doubles = hn::CappedTag<double, lane_groups::lanes>;
using vector = hn::Vec<doubles>;
using lane_values = std::array<double, lane_groups::lanes>;

/// One vector's groups, from lane `first` on. Places in a group are held as doubles too.
struct walk {
  const lane_groups* groups;
  std::size_t first;
  int longest;
  lane_values at{};
  lane_values x{};
  lane_values y{};
  lane_values errors{};
  lane_values doubts{};
};

HWY_INLINE vector row(const walk& w, const double (&values)[lane_groups::lanes]) {
  return hn::LoadU(doubles{}, values + w.first);
}

/// Goes to each group's lexicographically first point, and bounds the turns' error.
HWY_INLINE void start(walk& w) {
  const doubles d;
  vector at = hn::Zero(d);
  vector first_x = row(w, w.groups->x[0]);
  vector first_y = row(w, w.groups->y[0]);
  vector high_x = first_x;
  vector high_y = first_y;
  vector low_y = first_y;
  for (int k = 1; k < w.longest; ++k) {
    const auto exists = hn::Lt(hn::Set(d, k), row(w, w.groups->sizes));
    const vector x = hn::IfThenElse(exists, row(w, w.groups->x[k]), first_x);
    const vector y = hn::IfThenElse(exists, row(w, w.groups->y[k]), first_y);
    const auto earlier =
        hn::Or(hn::Lt(x, first_x), hn::And(hn::Eq(x, first_x), hn::Lt(y, first_y)));
    at = hn::IfThenElse(earlier, hn::Set(d, k), at);
    first_x = hn::IfThenElse(earlier, x, first_x);
    first_y = hn::IfThenElse(earlier, y, first_y);
    high_x = hn::Max(high_x, x);
    high_y = hn::Max(high_y, y);
    low_y = hn::Min(low_y, y);
  }
  hn::StoreU(at, d, w.at.data());
  hn::StoreU(hn::Sub(high_x, first_x), d, w.x.data());
  hn::StoreU(hn::Sub(high_y, low_y), d, w.y.data());
  std::ranges::transform(w.x, w.y, w.errors.begin(), box_error);
}

/// From the vertices `at`, which lie at x and y, to the next.
HWY_INLINE void step(walk& w) {
  const doubles d;
  const vector from = hn::LoadU(d, w.at.data());
  const vector origin_x = hn::LoadU(d, w.x.data());
  const vector origin_y = hn::LoadU(d, w.y.data());
  const vector error = hn::LoadU(d, w.errors.data());
  const auto from_first = hn::Eq(from, hn::Zero(d));
  const vector initial = hn::IfThenElseZero(from_first, hn::Set(d, 1));
  vector chosen = initial;
  vector best_x =
      hn::Sub(hn::IfThenElse(from_first, row(w, w.groups->x[1]), row(w, w.groups->x[0])), origin_x);
  vector best_y =
      hn::Sub(hn::IfThenElse(from_first, row(w, w.groups->y[1]), row(w, w.groups->y[0])), origin_y);
  vector doubts = hn::Zero(d);
  for (int k = 1; k < w.longest; ++k) {
    const vector place = hn::Set(d, k);
    const auto counts = hn::AndNot(hn::Or(hn::Eq(place, from), hn::Eq(place, initial)),
                                   hn::Lt(place, row(w, w.groups->sizes)));
    const vector x = hn::Sub(row(w, w.groups->x[k]), origin_x);
    const vector y = hn::Sub(row(w, w.groups->y[k]), origin_y);
    const vector left = hn::Mul(best_x, y);
    const vector right = hn::Mul(best_y, x);
    const auto clear = hn::Gt(hn::Abs(hn::Sub(left, right)), error);
    const auto further = hn::And(counts, hn::Lt(left, right));
    doubts = hn::IfThenElse(hn::AndNot(clear, counts), place, doubts);
    chosen = hn::IfThenElse(further, place, chosen);
    best_x = hn::IfThenElse(further, x, best_x);
    best_y = hn::IfThenElse(further, y, best_y);
  }
  hn::StoreU(chosen, d, w.at.data());
  hn::StoreU(doubts, d, w.doubts.data());
}

void wrap_vector(lane_groups& groups, std::size_t first, std::size_t lanes) {
  walk w{&groups, first,
         static_cast<int>(*std::max_element(groups.sizes + first, groups.sizes + first + lanes))};
  start(w);
  const lane_values starts = w.at;
  std::uint32_t walking = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    walking |= (groups.sizes[first + lane] != 0 ? 1U : 0U) << lane;
    groups.counts[first + lane] = 0;
  }
  for (int count = 1; walking != 0; ++count) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto at = static_cast<int>(w.at[lane]);
      groups.rings[first + lane][count - 1] = static_cast<std::uint8_t>(at);
      w.x[lane] = groups.x[at][first + lane];
      w.y[lane] = groups.y[at][first + lane];
    }
    step(w);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::uint32_t doubted = w.doubts[lane] != 0 ? 1 : 0;
      const std::uint32_t closed = w.at[lane] == starts[lane] ? 1 : 0;
      groups.counts[first + lane] +=
          count * static_cast<int>((walking >> lane) & closed & ~doubted);
      walking &= ~((doubted | closed) << lane);
    }
  }
}

void wrap_vectors(lane_groups& groups) {
  for (std::size_t first = 0; first < lane_groups::lanes; first += hn::Lanes(doubles{})) {
    wrap_vector(groups, first, hn::Lanes(doubles{}));
  }
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(wrap_vectors);

void wrap_lanes(lane_groups& groups) {
  HWY_DYNAMIC_DISPATCH(wrap_vectors)(groups);
}

}  // namespace taut::detail
#endif
