// Each group's dimension and first polytope, with its other points placed above that.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/segment_list.hpp>
#include <taut/geometry/hull3/detail/hull_mesh.hpp>
#include <taut/geometry/hull3/detail/hull_pool.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>

namespace taut::detail {

/// A group's first point and three more, each off the span of those before it, as far as there are
/// any. The first polytope of group g is the cone at seed_triangles * g.
struct seed {
  bid found[3];

  /// A segment's or a point's lexicographic ends.
  mesh_index ends[2];
  int dimension;
};

constexpr std::uint32_t seed_triangles = 6;

/// A point outside the hull so far, and a triangle that it sees; or `nowhere` once it is inside.
struct conflict {
  mesh_index point;
  std::uint32_t triangle;
};

/// The steps of seeding. Until the last one, a conflict's triangle is its group.
struct seeding {
  hull_mesh hulls;
  segment_list groups;
  seed* seeds;
  conflict* conflicts;

  /// Point i bids to be its group's point `step` + 1. Only a bid that would lead is tested exactly.
  TAUT_INLINE void bid_for(int step, mesh_index i) const {
    if (step == 0) {
      conflicts[i] = {i, static_cast<std::uint32_t>(groups.find(i))};
    }
    seed& own = seeds[conflicts[i].triangle];
    if (step != 0 && own.found[step - 1] == 0) {
      return;
    }
    const point_format& format = hulls.format;
    const mesh_point a = hulls.coordinates[groups.begin(conflicts[i].triangle)];
    const mesh_point p = hulls.coordinates[i];
    const mesh_point b = step > 0 ? hulls.coordinates[bidder(own.found[0])] : p;
    if (step == 2) {
      const elevation seen = format.orient(a, b, hulls.coordinates[bidder(own.found[1])], p);
      if (seen.side != sign::zero) {
        contested_max(own.found[2], make_bid(seen.height, i));
      }
      return;
    }
    const point3<double> u = format.offset(b, a);
    const point3<double> v = format.offset(p, a);
    const bid mine = make_bid(rough_length(step == 0 ? v : cross_product(u, v)), i);
    if (mine > atomic_load(own.found[step]) && !format.coincide(a, p) &&
        (step == 0 || format.facing_axis(a, b, p) < 3)) {
      atomic_max(own.found[step], mine);
    }
  }

  TAUT_INLINE void build_first(std::size_t g) const {
    seed& own = seeds[g];
    const auto a = static_cast<mesh_index>(groups.begin(g));
    own.ends[0] = own.ends[1] = a;
    own.dimension = groups.size(g) == 0 ? -1 : 0;
    for (const bid found : own.found) {
      own.dimension += found != 0 ? 1 : 0;
    }
    const auto first = static_cast<std::uint32_t>(seed_triangles * g);
    for (std::uint32_t t = first; t < first + seed_triangles; ++t) {
      hulls.put(t, {});
      hulls.successor[t] = nowhere;
    }
    if (own.dimension >= 2) {
      build_polytope(first, a, own);
    }
  }

  TAUT_INLINE void find_conflict(mesh_index i) const {
    const std::uint32_t g = conflicts[i].triangle;
    const int dimension = seeds[g].dimension;
    conflicts[i].triangle =
        dimension < 2 ? nowhere : hulls.find_conflict(i, seed_triangles * g, false);
    if (dimension == 1) {
      push_end(seeds[g].ends[0], i, sign::negative);
      push_end(seeds[g].ends[1], i, sign::positive);
    }
  }

 private:
  /// A cone over the triangle abc, closed by that triangle or by a second cone.
  TAUT_INLINE void build_polytope(std::uint32_t first, mesh_index a, const seed& own) const {
    mesh_index b = bidder(own.found[0]);
    mesh_index c = bidder(own.found[1]);
    const bool solid = own.dimension == 3;
    const mesh_index apex =
        solid
            ? bidder(own.found[2])
            : first_pole + (2 * hulls.format.facing_axis(hulls.coordinates[a], hulls.coordinates[b],
                                                         hulls.coordinates[c]));
    if (hulls.above(a, b, apex, hulls.coordinates[c]).side == sign::positive) {
      c = b;
      b = bidder(own.found[1]);
    }
    const mesh_index ring[] = {a, b, c, a};
    const std::uint32_t size = solid ? 4 : 6;
    const auto edge = [first](std::uint32_t t, std::uint32_t k) { return (4 * (first + t)) + k; };
    for (std::uint32_t k = 0; k < 3; ++k) {
      const std::uint32_t after = (k + 1) % 3;
      const std::uint32_t before = (k + 2) % 3;
      const half_edge below = solid ? edge(3, 2 - k) : edge(3 + k, 0);
      hulls.put(first + k,
                {{ring[k], ring[k + 1], apex}, {below, edge(after, 2), edge(before, 1)}, size});
      if (!solid) {
        hulls.put(first + 3 + k, {{ring[k + 1], ring[k], apex + 1},
                                  {edge(k, 0), edge(3 + before, 2), edge(3 + after, 1)},
                                  size});
      }
    }
    if (solid) {
      hulls.put(first + 3, {{a, c, b}, {edge(2, 0), edge(1, 0), edge(0, 0)}, size});
    }
  }

  /// Makes i the end if it lies beyond it, or on it and comes first.
  TAUT_INLINE void push_end(mesh_index& end, mesh_index i, sign beyond) const {
    for (mesh_index seen = atomic_load(end);;) {
      const sign order = hulls.format.compare(hulls.coordinates[i], hulls.coordinates[seen]);
      if (order == sign::zero ? i >= seen : order != beyond) {
        return;
      }
      const mesh_index before = compare_exchange(end, seen, i);
      seen = before == seen ? i : before;
    }
  }
};

/// Hulls under construction.
struct growing_hulls {
  hull_pool pool;
  scratch<seed> seeds;
  scratch<conflict> conflicts;
};

/// The cost of some orientation tests, as a back end's `weight`.
constexpr std::size_t test_weight = 8;

/// It does not wait for the back end. The pool has room for at least `triangles`.
template <backend Backend>
growing_hulls seed_hulls(Backend& backend, const mesh_points& points, segment_list groups,
                         std::size_t triangles = 0) {
  const std::size_t first = seed_triangles * groups.count;
  const std::size_t room =
      std::max({triangles, 2 * first, std::min(8 * points.size(), std::size_t{1} << 14)});
  growing_hulls hulls{
      hull_pool::of(backend, {{}, points.format, points.coordinates.data()}, first, room),
      allocate_zeroed<seed>(backend, groups.count), allocate<conflict>(backend, points.size())};
  extend(backend, hulls.pool, first);
  const seeding steps{hulls.pool.view, groups, hulls.seeds.data(), hulls.conflicts.data()};
  for (int step = 0; step < 3; ++step) {
    backend.for_each(points.size(), [=] TAUT_LAMBDA(std::size_t i) {
      steps.bid_for(step, static_cast<mesh_index>(i));
    });
  }
  backend.for_each(
      groups.count, [=] TAUT_LAMBDA(std::size_t g) { steps.build_first(g); }, test_weight);
  backend.for_each(points.size(), [=]
                   TAUT_LAMBDA(std::size_t i) { steps.find_conflict(static_cast<mesh_index>(i)); });
  return hulls;
}

}  // namespace taut::detail
