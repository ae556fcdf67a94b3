// Where points lie beside 3D hulls. The hulls are built again from their vertices, and a query goes
// down the history of that: from a triangle that it sees, or whose plane it is in, to the cone that
// replaced it. That takes O(log h) steps on average, whatever the facets' shapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/hull3/detail/hull3_call.hpp>

namespace taut::detail {

struct hull_history {
  mesh hulls;
  const seed* seeds;

  [[nodiscard]] TAUT_INLINE sign place(std::size_t g, mesh_point q) const {
    const seed& own = seeds[g];
    if (own.dimension < 2) {
      return own.dimension >= 0 && on_segment(own, q) ? sign::zero : sign::negative;
    }
    auto cone = static_cast<std::uint32_t>(seed_triangles * g);
    const position* const base = hulls.triangles[cone].corner;
    if (own.dimension == 2 &&
        hulls.above(base[0], base[1], hulls.triangles[cone + 1].corner[1], q).side != sign::zero) {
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

/// Built once, for any number of batches of queries.
struct hull_locator {
  mesh_points vertices;
  growing_hulls grown;
};

inline void check_lengths(const locate3_job& job) {
  require_as_many("locate", job.queries.size, "queries", job.place_count, "results");
  require_as_many("locate", job.queries.size, "queries",
                  job.groups ? job.groups->size : job.queries.size, "groups");
  require_alike("locate", job.points, job.queries);
}

template <backend Backend>
hull_locator make_locator(Backend& backend, const locate3_job& job, const hull3_tuning& tuning) {
  constexpr const char* call = "locate";
  const std::uint64_t* const indices = job.indices.data();
  const std::size_t count = job.indices.size();
  const std::size_t points = job.points.size;
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t k) {
    if (indices[k] >= points) {
      fault->report(k);
    }
  });
  watch.check(
      [&](std::uint64_t k) { throw_bad_vertex(call, k, backend.read(indices + k), points); });

  const std::size_t hulls = job.parts ? job.parts->size() : 1;
  const hull3_part* const parts = job.parts ? job.parts->data() : nullptr;
  const auto offset_array = allocate<std::uint64_t>(backend, hulls + 1);
  std::uint64_t* const offsets = offset_array.data();
  backend.for_each(hulls + 1, [=] TAUT_HOST_DEVICE(std::size_t g) {
    const std::uint64_t begin = parts != nullptr && g < hulls ? parts[g].indices.begin : 0;
    offsets[g] = g == hulls ? count : begin;
  });
  const segment_list groups{offsets, hulls, count};
  require_offsets(backend, call, groups);
  hull_locator locator{gather_mesh_points(backend, call, job.points, indices, count), {}};
  locator.grown = grow_hulls(backend, locator.vertices, groups, tuning, true);
  return locator;
}

/// `first` is the index, in the caller's arrays, of the first query here. `groups` may be empty.
template <backend Backend>
void place_queries(Backend& backend, const hull_locator& locator, const point_layout& queries,
                   integer_layout groups, sign* places, std::uint64_t first = 0) {
  const hull_history history{locator.grown.pool.view, locator.grown.seeds.data()};
  const std::size_t hulls = locator.grown.seeds.size();
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  const auto place = [=] TAUT_HOST_DEVICE(std::size_t i) {
    const mesh_point q = read_mesh_point(queries, i);
    const std::uint64_t g = groups.size != 0 ? groups[i] : 0;
    if (g >= hulls || !history.hulls.format.is_finite(q)) {
      fault->report((2 * i) + (g >= hulls ? 0 : 1));
    } else {
      places[i] = history.place(g, q);
    }
  };
  backend.for_each(queries.size, place, 4 * test_weight);
  watch.check([&](std::uint64_t code) {
    const std::uint64_t index = first + (code / 2);
    if (code % 2 != 0) {
      throw_non_finite("locate", "query", index);
    }
    throw invalid_input{"locate: query " + std::to_string(index) + " names none of the " +
                            std::to_string(hulls) + " hulls",
                        index};
  });
}

template <backend Backend>
void run_locate3(Backend& backend, const locate3_job& job, const hull3_tuning& tuning) {
  check_lengths(job);
  place_queries(backend, make_locator(backend, job, tuning), job.queries,
                job.groups.value_or(integer_layout{}), job.places);
}

}  // namespace taut::detail
