// Points beside hulls, on any back end.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/locate/detail/query_batch.hpp>
#include <taut/geometry/locate/detail/slab_table.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>
#include <taut/geometry/predicates/detail/wide_columns.hpp>

namespace taut::detail {

template <any_coordinate W>
TAUT_OUT_OF_LINE sign side_of(point2<W> a, point2<W> b, point2<W> q) {
  return coincide(q, b) ? sign::zero : orientation(a, b, q);
}

/// A search among the rays from the ring's first vertex, which span less than a half turn.
template <any_coordinate W>
TAUT_INLINE sign locate_in_ring(ring_view<W> ring, point2<W> q) {
  if (ring.size == 0 || precedes(q, ring[0])) {
    return sign::negative;
  }
  if (coincide(q, ring[0])) {
    return sign::zero;
  }
  const std::size_t last = ring.size - 1;
  if (ring.size < 3) {
    const bool on = !precedes(ring[last], q) && side_of(ring[0], ring[last], q) == sign::zero;
    return on ? sign::zero : sign::negative;
  }
  const std::size_t ray = first_that(
      2, last, [&](std::size_t k) { return side_of(ring[0], ring[k], q) == sign::negative; });
  sign least = side_of(ring[ray - 1], ring[ray], q);
  least = ray == 2 ? detail::min(least, side_of(ring[0], ring[1], q)) : least;
  return ray == last ? detail::min(least, side_of(ring[last], ring[0], q)) : least;
}

/// How teams divide the queries: at least `least` each, but few enough to keep all processors busy.
struct query_shares {
  static constexpr std::size_t most = std::size_t{1} << 16;
  static constexpr std::size_t enough_teams = 1024;

  query_shares(std::size_t all, std::size_t least)
      : queries{all}, each{std::clamp(std::bit_floor(all / enough_teams), least, most)} {}

  std::size_t queries;
  std::size_t each;

  [[nodiscard]] std::size_t teams() const { return divide_up(queries, each); }
  [[nodiscard]] TAUT_INLINE std::size_t first(std::size_t team) const { return team * each; }
  [[nodiscard]] TAUT_INLINE int count(std::size_t team) const {
    return static_cast<int>(detail::min(queries - first(team), each));
  }
};

/// The first pass over many queries, with the table in a team's shared memory.
template <coordinate W>
struct look_up_slabs {
  static constexpr int threads = 512;
  static constexpr int each = 4;                    ///< A thread's loads in flight.
  static constexpr std::size_t least_share = 4096;  ///< Enough to repay a copy of the table.
  using shared = slab_table<W>;

  const slab_table<W>* table;
  point_reader<W> queries;
  sign* places;
  query_shares share;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& own, std::size_t index) const {
    team.for_each(shared::slabs, [&](int slab) {
      own.inner[slab] = table->inner[slab];
      own.outer[slab] = table->outer[slab];
      if (slab == 0) {
        own.left = table->left;
        own.right = table->right;
        own.scale = table->scale;
      }
    });
    const std::size_t first = share.first(index);
    const int count = share.count(index);
    const int part = divide_up(count, int{each});
    team.for_each(part, [&](int i) {
      point2<W> loaded[each];
      TAUT_UNROLL_ALL
      for (int k = 0; k < each; ++k) {
        loaded[k] = queries[first + detail::min(i + (k * part), count - 1)];
      }
      TAUT_UNROLL_ALL
      for (int k = 0; k < each; ++k) {
        if (const int own_query = i + (k * part); own_query < count) {
          places[first + own_query] = own.place_of(loaded[k]);
        }
      }
    });
  }
};

template <any_coordinate W>
struct search_rings {
  const ring_vertex<W>* vertices;
  segment_list rings;
  point_reader<W> queries;
  integer_array groups;  ///< With no data, every query has ring 0.
  sign* places;
  first_index* fault;

  TAUT_INLINE void operator()(std::size_t i) const {
    const std::uint64_t g = groups.data != nullptr ? groups[i] : 0;
    const point2<W> q = queries[i];
    if (g >= rings.count || !is_finite(q)) {
      fault->report(i);
    } else {
      places[i] = locate_in_ring(ring_view<W>{vertices + rings.begin(g), rings.size(g)}, q);
    }
  }
};

/// The second pass. Few queries are open, so a team first lists the combs that have one: else a
/// whole warp would wait for each search. A comb is 32 evenly spaced queries.
template <coordinate W>
struct search_open_queries {
  static constexpr int threads = 256;
  static constexpr int teeth = 32;
  static constexpr std::size_t least_share = 512;

  struct comb {
    int first;
    std::uint32_t open;
  };

  struct shared {
    std::uint32_t listed;
    comb combs[query_shares::most / teeth];
  };

  search_rings<W> search;
  query_shares share;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& own, std::size_t index) const {
    const std::size_t first = share.first(index);
    const sign* const places = search.places + first;
    const int count = share.count(index);
    const int spacing = divide_up(count, int{teeth});
    team.for_each(1, [&](int) { own.listed = 0; });
    team.for_each(spacing, [&](int i) {
      std::uint32_t open = 0;
      TAUT_UNROLL_ALL
      for (int k = 0; k < teeth; ++k) {
        const int query = i + (k * spacing);
        const sign place = places[detail::min(query, count - 1)];  // No branch holds up the loads.
        open |= (place == open_sign && query < count ? 1U : 0U) << k;
      }
      if (open != 0) {
        own.combs[team_add(own.listed, 1)] = {i, open};
      }
    });
    team.for_each(static_cast<int>(own.listed), [&](int k) {
      for (std::uint32_t open = own.combs[k].open; open != 0; open &= open - 1) {
        search(first + own.combs[k].first + (lowest_bit(open) * spacing));
      }
    });
  }
};

/// Settles most queries by the table of a ring of at least three vertices, and searches for the
/// rest.
template <backend Backend, coordinate W>
void locate_by_slabs(Backend& backend, ring_view<W> ring, const search_rings<W>& search) {
  const auto memory = allocate<slab_table<W>>(backend, 1);
  slab_table<W>* const table = memory.data();
  const auto survey = [=] TAUT_LAMBDA(std::size_t s) { table->survey(ring, static_cast<int>(s)); };
  backend.for_each(slab_table<W>::slabs, survey, 8);
  const query_shares first{search.queries.size(), look_up_slabs<W>::least_share};
  backend.for_each_team(first.teams(),
                        look_up_slabs<W>{table, search.queries, search.places, first});
  const query_shares second{search.queries.size(), search_open_queries<W>::least_share};
  backend.for_each_team(second.teams(), search_open_queries<W>{search, second});
}

/// With fewer queries than this, the table does not repay building it.
constexpr std::size_t slab_queries = 8192;

template <backend Backend, any_coordinate W>
void place_in_rings(Backend& backend, const scratch<ring_vertex<W>>& vertices, segment_list rings,
                    const query_batch& batch) {
  const search_rings<W> search{vertices.data(), rings,        point_reader<W>{batch.points},
                               batch.groups,    batch.places, batch.fault};
  if constexpr (coordinate<W>) {
    if (batch.groups.data == nullptr && batch.points.size >= slab_queries && vertices.size() >= 3) {
      locate_by_slabs(backend, ring_view<W>{vertices.data(), vertices.size()}, search);
      return;
    }
  }
  backend.for_each(batch.points.size, search, 8);
}

}  // namespace taut::detail
