// Culls each long group with an octagon of its own points, a thread for each chunk.
//
// The corners need only be points of the group. What lies strictly to the left of every side of a
// closed path through such points is strictly inside their hull, whether the path is convex or not.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/short_hulls.hpp>
#include <taut/sort/detail/indexed_pair.hpp>
#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

template <coordinate W>
struct octagon_cull {
  static constexpr int corners = 8;

  grouped_points<W> input;
  const std::uint64_t* listed;  ///< The long groups.
  chunk_map chunks;

  /// For each of those and each direction, counter-clockwise from east, how far its outermost point
  /// reaches and then its place in the group.
  std::uint64_t* votes;

  std::uint32_t* masks;   ///< Each chunk's survivors.
  std::uint64_t* places;  ///< Their count, and then where the first goes.

  struct part {
    std::uint64_t* votes;
    std::uint64_t group_begin;
    std::uint64_t begin;
    int size;
  };

  [[nodiscard]] TAUT_INLINE part part_of(std::size_t chunk) const {
    const chunk_map::place at = chunks.find(chunk);
    const std::uint64_t group_begin = input.groups.begin(listed[at.group]);
    const std::uint64_t skipped = at.chunk * chunk_items;
    const std::uint64_t left = input.groups.size(listed[at.group]) - skipped;
    return {votes + (corners * at.group), group_begin, group_begin + skipped,
            static_cast<int>(detail::min<std::uint64_t>(left, chunk_items))};
  }

  TAUT_INLINE void vote(std::size_t chunk) const {
    const part own = part_of(chunk);
    const point2<W> origin = input.points[own.group_begin];
    float furthest[corners] = {};
    int chosen[corners] = {};
    TAUT_UNROLL(4)
    for (int k = 0; k < own.size; ++k) {
      const point2<W> p = input.points[own.begin + k];
      const bool sound = input.admit(own.begin + k, p);
      const auto x = static_cast<float>(sound ? clamp(difference(p.x, origin.x), -1e38, 1e38) : 0);
      const auto y = static_cast<float>(sound ? clamp(difference(p.y, origin.y), -1e38, 1e38) : 0);
      const float reach[] = {x, x + y, y, y - x, -x, -x - y, -y, x - y};
      TAUT_UNROLL_EVERYWHERE
      for (int d = 0; d < corners; ++d) {
        chosen[d] = reach[d] > furthest[d] ? k : chosen[d];
        furthest[d] = detail::max(furthest[d], reach[d]);
      }
    }
    // With no votes, the group's first point is the corner. A positive float orders as its bits do.
    TAUT_UNROLL_ALL
    for (int d = 0; d < corners; ++d) {
      const std::uint64_t place = own.begin - own.group_begin + chosen[d];
      if (furthest[d] > 0 && place >> 32 == 0) {
        contested_max(own.votes[d],
                      (std::uint64_t{bit_cast<std::uint32_t>(furthest[d])} << 32) | place);
      }
    }
  }

  TAUT_INLINE void cull(std::size_t chunk) const {
    const part own = part_of(chunk);
    const auto corner = [&](int d) {
      return input.points[own.group_begin + static_cast<std::uint32_t>(own.votes[d % corners])];
    };
    // A point is inside if a corner lies in each of its four open quadrants.
    const point2<W> high{detail::min(corner(1).x, corner(7).x),
                         detail::min(corner(1).y, corner(3).y)};
    const point2<W> low{detail::max(corner(3).x, corner(5).x),
                        detail::max(corner(5).y, corner(7).y)};
    std::uint32_t doubtful = 0;
    TAUT_UNROLL(8)
    for (int k = 0; k < own.size; ++k) {
      const point2<W> p = input.points[own.begin + k];
      doubtful |= (p.x > low.x && p.x < high.x && p.y > low.y && p.y < high.y ? 0U : 1U) << k;
    }
    std::uint32_t inside = doubtful;
    bool has_side = false;
    TAUT_NO_UNROLL
    for (int d = 0; d < corners && inside != 0; ++d) {
      const point2<W> a = corner(d);
      const point2<W> b = corner(d + 1);
      has_side = has_side || !coincide(a, b);
      for (std::uint32_t left = coincide(a, b) ? 0 : inside; left != 0; left &= left - 1) {
        const point2<W> p = input.points[own.begin + lowest_bit(left)];
        const estimate guess = plain_estimate(test_of<orient2d_formula>(a, b, p));
        inside &= guess.certain() && guess.value > 0 ? ~0U : ~(left & (0 - left));
      }
    }
    masks[chunk] = has_side ? doubtful & ~inside : doubtful;
    places[chunk] = count_bits(masks[chunk]);
  }

  /// Writes the survivors in their order, once `places` has its running sums.
  TAUT_INLINE void keep(std::size_t chunk, indexed_pair<W>* survivors) const {
    if (masks[chunk] == 0) {
      return;
    }
    const std::uint64_t begin = part_of(chunk).begin;
    std::uint64_t place = places[chunk];
    for (std::uint32_t left = masks[chunk]; left != 0; left &= left - 1) {
      const std::uint64_t i = begin + lowest_bit(left);
      survivors[place++] = {input.points[i].x, input.points[i].y, input.origin(i)};
    }
  }
};

/// The points of each listed group that may be vertices.
template <coordinate W>
struct grouped_survivors {
  scratch<indexed_pair<W>> items;
  scratch<std::uint64_t> offsets;

  [[nodiscard]] segment_list groups() const {
    return {offsets.data(), offsets.size() - 1, items.size()};
  }
};

template <backend Backend, coordinate W>
grouped_survivors<W> cull_long_groups(Backend& backend, const grouped_points<W>& input,
                                      const scratch<std::uint64_t>& listed) {
  const chunked_groups cut = cut_into_chunks(backend, input.groups, listed.data(), listed.size());
  const auto votes =
      allocate_zeroed<std::uint64_t>(backend, octagon_cull<W>::corners * listed.size());
  const auto masks = allocate<std::uint32_t>(backend, cut.chunks);
  const auto places = allocate_zeroed<std::uint64_t>(backend, cut.chunks + 1);
  const octagon_cull<W> octagons{input,        listed.data(), cut.map(),
                                 votes.data(), masks.data(),  places.data()};
  backend.for_each(cut.chunks, [=] TAUT_LAMBDA(std::size_t c) { octagons.vote(c); }, chunk_items);
  backend.for_each(cut.chunks, [=] TAUT_LAMBDA(std::size_t c) { octagons.cull(c); }, chunk_items);
  backend.exclusive_scan(places.data(), places.size());

  grouped_survivors<W> kept{
      allocate<indexed_pair<W>>(backend, backend.read(places.data() + cut.chunks)),
      allocate<std::uint64_t>(backend, listed.size() + 1)};
  indexed_pair<W>* const items = kept.items.data();
  std::uint64_t* const offsets = kept.offsets.data();
  backend.for_each(cut.chunks, [=] TAUT_LAMBDA(std::size_t c) { octagons.keep(c, items); }, 4);
  backend.for_each(kept.offsets.size(), [=] TAUT_LAMBDA(std::size_t k) {
    offsets[k] = octagons.places[octagons.chunks.first[k]];
  });
  return kept;
}

}  // namespace taut::detail
