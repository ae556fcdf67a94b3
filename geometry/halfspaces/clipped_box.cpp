#include <taut/geometry/halfspaces/detail/clipped_box.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/hash.hpp>

namespace taut::detail {
namespace {

bool is_upright(const half_space_row& row) {
  return row.normal.z == 0;
}

}  // namespace

clipped_box::clipped_box(cpu& executor, std::vector<half_space_row> rows)
    : planes_{std::move(rows)},
      far_planes_{std::ranges::all_of(planes_, is_upright) ? box_planes - 2 : box_planes},
      victim_(planes_.size() + box_planes, none),
      next_(victim_.size()),
      newest_(victim_.size()) {
  planes_.insert(planes_.begin(), {{{1, 0, 0}, 0},
                                   {{-1, 0, 0}, 0},
                                   {{0, 1, 0}, 0},
                                   {{0, -1, 0}, 0},
                                   {{0, 0, 1}, -1},
                                   {{0, 0, -1}, -1}});
  for (std::uint32_t k = 0; k < 8; ++k) {
    std::array planes{k & 1, 2 + ((k >> 1) & 1), 4 + (k >> 2)};
    std::array across{k ^ 1, k ^ 2, k ^ 4};
    if (count_bits(k) % 2 == 1) {
      std::swap(planes[0], planes[1]);
      std::swap(across[0], across[1]);
    }
    fresh_.push_back(add_corner(planes, across));
  }
  std::vector<std::uint32_t> order(planes_.size() - box_planes);
  std::iota(order.begin(), order.end(), box_planes);
  std::ranges::for_each(order, [&](std::uint32_t plane) { enlist(plane); });
  for (std::size_t k = 1; k < order.size(); ++k) {
    std::swap(order[k], order[hash(k) % (k + 1)]);
  }
  for (std::size_t k = 0; k < order.size() && contradiction_.empty(); ++k) {
    if (k % 1024 == 0) {
      host_of(executor).check_interrupt();
    }
    if (victim_[order[k]] != none) {
      find_cut_corners(order[k]);
      close_cut(order[k]);
    }
  }
}

sign clipped_box::true_side(const corner& own, std::uint32_t plane) const {
  const bool grows = is_far(own) || plane < far_planes_;
  if (const ball rough = excess(own.lead, plane, grows); grows == is_far(own) && rough.is_within(1))
      [[likely]] {
    return sign_of(rough.value());
  }
  const auto part = [&](bool growing) {
    return evaluator<true>{}.fine_sign_of(
        [&]<class Num>(const Num&) { return excess(position<Num>(own, growing), plane, growing); });
  };
  const sign side = grows ? part(true) : sign::zero;
  return side != sign::zero ? side : part(false);
}

/// How the plane's excess changes as the corner's plane k moves outwards.
sign clipped_box::slope(const corner& own, int k, std::uint32_t plane) const {
  return evaluator<true>{}.sign_of([&]<class Num>(const Num&) {
    return dot(exactly<Num>(planes_[plane].normal), spanned<Num>(own, k));
  });
}

bool clipped_box::cuts(std::uint32_t plane, const corner& own) const {
  sign side = true_side(own, plane);
  if (side == sign::zero) {
    std::array latest = own.planes;
    std::ranges::sort(latest, std::greater{});
    for (int k = 0; k < 3 && side == sign::zero && latest[k] > plane; ++k) {
      side = slope(own, own.place_of(latest[k]), plane);
    }
  }
  return side == sign::positive;
}

std::uint32_t clipped_box::add_corner(std::array<std::uint32_t, 3> planes,
                                      std::array<std::uint32_t, 3> across) {
  corner made{planes, across};
  made.lead = position<ball>(made, is_far(made));
  if (spare_.empty()) {
    corners_.push_back(made);
    return static_cast<std::uint32_t>(corners_.size() - 1);
  }
  const std::uint32_t place = spare_.back();
  spare_.pop_back();
  corners_[place] = made;
  return place;
}

/// A plane that cut a corner which has gone, and cuts no fresh one, cuts none.
void clipped_box::enlist(std::uint32_t plane) {
  const auto found =
      std::ranges::find_if(fresh_, [&](std::uint32_t c) { return cuts(plane, corners_[c]); });
  victim_[plane] = found == fresh_.end() ? none : *found;
  if (found != fresh_.end()) {
    next_[plane] = std::exchange(corners_[*found].waiting, plane);
  }
}

/// Also makes a fresh corner on each edge that leads away from them.
void clipped_box::find_cut_corners(std::uint32_t plane) {
  cut_.assign(1, victim_[plane]);
  corners_[cut_[0]].cut_by = plane;
  fresh_.clear();
  for (std::size_t done = 0; done < cut_.size(); ++done) {
    const corner own = corners_[cut_[done]];
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t other = own.across[k];
      if (corners_[other].cut_by != none) {
        continue;
      }
      if (cuts(plane, corners_[other])) {
        corners_[other].cut_by = plane;
        cut_.push_back(other);
        continue;
      }
      const std::uint32_t first = own.planes[(k + 1) % 3];
      newest_[first] = add_corner({first, own.planes[(k + 2) % 3], plane}, {none, none, other});
      fresh_.push_back(newest_[first]);
      corners_[other].across[(corners_[other].place_of(first) + 1) % 3] = newest_[first];
    }
  }
}

void clipped_box::close_cut(std::uint32_t plane) {
  if (fresh_.empty()) {
    explain(plane);
    return;
  }
  for (const std::uint32_t c : fresh_) {
    const std::uint32_t after = newest_[corners_[c].planes[1]];
    corners_[c].across[0] = after;
    corners_[after].across[1] = c;
  }
  for (const std::uint32_t c : cut_) {
    for (std::uint32_t other = corners_[c].waiting; other != none;) {
      const std::uint32_t own = std::exchange(other, next_[other]);
      if (own != plane) {
        enlist(own);
      }
    }
  }
  spare_.insert(spare_.end(), cut_.begin(), cut_.end());
}

/// At the corner that the plane misses by least, its normal is a mix of the opposite of theirs.
void clipped_box::explain(std::uint32_t plane) {
  for (const std::uint32_t c : cut_) {
    const corner& own = corners_[c];
    const std::array slopes{slope(own, 0, plane), slope(own, 1, plane), slope(own, 2, plane)};
    if (std::ranges::max(slopes) != sign::positive) {
      contradiction_ = {plane};
      for (int k = 0; k < 3; ++k) {
        if (slopes[k] != sign::zero) {
          contradiction_.push_back(own.planes[k]);
        }
      }
      return;
    }
  }
}

}  // namespace taut::detail
