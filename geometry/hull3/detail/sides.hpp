// From a finished mesh to its true vertices and the sides of its polygonal facets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull3/detail/seeds.hpp>

namespace taut::detail {

/// An edge of a facet, from one corner to the next. A flat hull has a facet facing each way.
struct facet_side {
  mesh_index from;
  std::uint32_t next;
  std::uint32_t twin;
  bool flat;
};

struct traced_sides {
  selection corners;  ///< Of the positions.
  scratch<facet_side> sides;
};

/// An edge is a crease if its two triangles do not lie in one plane. A vertex within a facet has no
/// crease, one within an edge has two, and a corner has more.
struct creases {
  static constexpr std::uint32_t at_corner = 3;

  hull_mesh hulls;
  std::uint8_t* borders;  ///< For each triangle, a bit for each crease that ends in no pole.
  std::uint32_t* counts;  ///< For each position.

  /// The position in the outline of each one in the mesh; null if they are the same.
  const mesh_index* origins;

  [[nodiscard]] TAUT_INLINE mesh_index origin(mesh_index v) const {
    return origins != nullptr ? origins[v] : v;
  }

  TAUT_INLINE void mark(std::uint32_t t) const {
    unsigned bits = 0;
    TAUT_NO_UNROLL
    for (half_edge e = 4 * t; hulls.lives(t) && e < (4 * t) + 3; ++e) {
      const mesh_index opposite = hulls.head(next_edge(hulls.twin(e)));
      if (hulls.tail(e) < first_pole &&
          (opposite >= first_pole ||
           hulls.above(t, hulls.coordinates[opposite]).side != sign::zero)) {
        atomic_add(counts[hulls.tail(e)], 1);
        bits |= hulls.head(e) < first_pole ? 1U << (e % 4) : 0;
      }
    }
    borders[t] = static_cast<std::uint8_t>(bits);
  }

  [[nodiscard]] TAUT_INLINE bool is_border(std::size_t e) const {
    return ((borders[e / 4] >> (e % 4)) & 1U) != 0;
  }
  [[nodiscard]] TAUT_INLINE bool is_corner(std::size_t v) const { return counts[v] >= at_corner; }

  struct side_end {
    half_edge last;
    half_edge after;  ///< The first edge of the facet's next side.
  };

  /// Of the side that starts with edge e.
  [[nodiscard]] TAUT_INLINE side_end end_of(half_edge e) const {
    half_edge last = e;
    half_edge after = e;
    do {  // NOLINT(*-avoid-do-while)
      last = after;
      for (after = next_edge(last); !is_border(after);) {
        after = next_edge(hulls.twin(after));
      }
    } while (!is_corner(hulls.tail(after)));
    return {last, after};
  }

  /// The side that starts with edge e, among those in `starts`.
  [[nodiscard]] TAUT_INLINE facet_side side_from(half_edge e, index_set starts) const {
    const auto [last, after] = end_of(e);
    return {origin(hulls.tail(e)), static_cast<std::uint32_t>(starts.count_before(after)),
            static_cast<std::uint32_t>(starts.count_before(hulls.twin(last))),
            hulls.has_pole(e / 4)};
  }
};

struct is_flagged {
  const std::uint8_t* flags;

  TAUT_INLINE bool operator()(std::size_t v) const { return flags[v] != 0; }
};

struct starts_side {
  creases marks;

  TAUT_INLINE bool operator()(std::size_t e) const {
    return marks.is_border(e) && marks.is_corner(marks.hulls.tail(static_cast<half_edge>(e)));
  }
};

struct marked_creases {
  scratch<std::uint8_t> borders;
  scratch<std::uint32_t> counts;
  creases view;
};

template <backend Backend>
marked_creases mark_creases(Backend& backend, const growing_hulls& grown, std::size_t points,
                            const mesh_index* origins) {
  const std::size_t triangles = grown.pool.used;
  auto borders = allocate<std::uint8_t>(backend, triangles);
  auto counts = allocate_zeroed<std::uint32_t>(backend, points);
  const creases marks{grown.pool.view, borders.data(), counts.data(), origins};
  backend.for_each(
      triangles, [=] TAUT_LAMBDA(std::size_t t) { marks.mark(static_cast<std::uint32_t>(t)); },
      test_weight);
  const seed* const seeds = grown.seeds.data();
  backend.for_each(grown.seeds.size(), [=] TAUT_LAMBDA(std::size_t g) {
    if (seeds[g].dimension == 0 || seeds[g].dimension == 1) {
      marks.counts[seeds[g].ends[0]] = marks.counts[seeds[g].ends[1]] = creases::at_corner;
    }
  });
  return {std::move(borders), std::move(counts), marks};
}

template <backend Backend>
traced_sides trace_outline(Backend& backend, const growing_hulls& grown, std::size_t points,
                           const mesh_index* origins) {
  const marked_creases marked = mark_creases(backend, grown, points, origins);
  const creases marks = marked.view;
  const auto flag_array = allocate<std::uint8_t>(backend, points);
  std::uint8_t* const flags = flag_array.data();
  backend.for_each(points, [=] TAUT_LAMBDA(std::size_t v) {
    flags[marks.origin(static_cast<mesh_index>(v))] = marks.is_corner(v) ? 1 : 0;
  });

  const selection starts = select(backend, std::size_t{4} * grown.pool.used, starts_side{marks});
  traced_sides traced{select(backend, points, is_flagged{flags}),
                      allocate<facet_side>(backend, starts.size)};
  facet_side* const sides = traced.sides.data();
  const index_set set = starts.set();
  for_each_dense_member(backend, starts, [=] TAUT_LAMBDA(std::size_t e, std::uint64_t place) {
    sides[place] = marks.side_from(static_cast<half_edge>(e), set);
  });
  return traced;
}

/// What a side knows of the stretch of its facet that starts with it.
struct alignas(16) stretch {
  std::uint32_t leader;  ///< The side there that starts at the lowest position,
  mesh_index lowest;     ///< which is this,
  std::uint32_t ahead;   ///< and how many steps away it is.
  std::uint32_t beyond;  ///< The first side after the stretch.
};

/// Stretches that take in their whole facets. Short ones are walked, and long ones then doubled.
template <backend Backend>
scratch<stretch> find_leaders(Backend& backend, const scratch<facet_side>& side_array) {
  constexpr std::uint32_t walked = 8;
  const std::size_t count = side_array.size();
  const facet_side* const sides = side_array.data();
  auto known = allocate<stretch>(backend, count);
  const auto open_word = allocate_zeroed<std::uint32_t>(backend, 1);
  std::uint32_t* const open = open_word.data();
  stretch* const first = known.data();
  const auto walk = [=] TAUT_LAMBDA(std::size_t s) {
    stretch own{static_cast<std::uint32_t>(s), sides[s].from, 0, sides[s].next};
    for (std::uint32_t step = 1; step < walked && own.beyond != s; ++step) {
      const facet_side there = sides[own.beyond];
      own = there.from < own.lowest ? stretch{own.beyond, there.from, step, 0} : own;
      own.beyond = there.next;
    }
    first[s] = own;
    if (own.beyond != s) {
      contested_max(*open, walked);
    }
  };
  backend.for_each(count, walk, 2);

  // If no stretch finds a lower position in the next, each holds its facet's lowest.
  scratch<stretch> longer;
  for (std::uint32_t length = walked; backend.read(open) == length; length *= 2) {
    if (length == walked) {
      longer = allocate<stretch>(backend, count);
    }
    const stretch* const from = known.data();
    stretch* const to = longer.data();
    backend.for_each(count, [=] TAUT_LAMBDA(std::size_t s) {
      const stretch more = from[from[s].beyond];
      to[s] = from[s];
      if (more.lowest < from[s].lowest) {
        to[s] = {more.leader, more.lowest, length + more.ahead, 0};
        contested_max(*open, 2 * length);
      }
      to[s].beyond = more.beyond;
    });
    std::swap(known, longer);
  }
  return known;
}

}  // namespace taut::detail
