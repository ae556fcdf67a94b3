// Where points lie beside 3D hulls. The hulls are built again from their vertices, and a query goes
// down the history of that: from a triangle that it sees, or whose plane it is in, to the cone that
// replaced it. That takes O(log h) steps on average, whatever the facets' shapes.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/hull3_call.hpp>
#include <taut/geometry/locate/detail/query_batch.hpp>

namespace taut::detail {

struct hull_history {
  hull_mesh hulls;
  const seed* seeds;

  [[nodiscard]] TAUT_INLINE sign place(std::size_t g, mesh_point q) const {
    const seed& own = seeds[g];
    if (own.dimension < 2) {
      return own.dimension >= 0 && on_segment(own, q) ? sign::zero : sign::negative;
    }
    auto cone = static_cast<std::uint32_t>(seed_triangles * g);
    const mesh_index* const base = hulls.simplices[cone].corner;
    if (own.dimension == 2 &&
        hulls.above(base[0], base[1], hulls.simplices[cone + 1].corner[1], q).side != sign::zero) {
      return sign::negative;
    }
    sign side = sign::zero;
    do {  // NOLINT(*-avoid-do-while)
      const cone_position found = hulls.search(cone, q);
      side = found.seen.side;
      cone = hulls.successor[found.triangle];
    } while (side != sign::negative && cone != 0);
    return own.dimension == 2 && side == sign::negative ? sign::zero : -side;
  }

 private:
  [[nodiscard]] TAUT_INLINE bool on_segment(const seed& own, mesh_point q) const {
    const mesh_point low = hulls.coordinates[own.ends[0]];
    const mesh_point high = hulls.coordinates[own.ends[1]];
    return hulls.format.compare(q, low) != sign::negative &&
           hulls.format.compare(q, high) != sign::positive &&
           hulls.format.facing_axis(low, high, q) == 3;
  }
};

template <backend Backend>
void place_in_history(Backend& backend, const growing_hulls& grown, const query_batch& batch) {
  const hull_history history{grown.pool.view, grown.seeds.data()};
  const std::size_t hulls = grown.seeds.size();
  const auto place = [=] TAUT_LAMBDA(std::size_t i) {
    const mesh_point q = read_mesh_point(batch.points, i);
    const std::uint64_t g = batch.group(i);
    if (g >= hulls || !history.hulls.format.is_finite(q)) {
      batch.fault->report(i);
    } else {
      batch.places[i] = history.place(g, q);
    }
  };
  backend.for_each(batch.points.size, place, 4 * test_weight);
}

}  // namespace taut::detail
