// How many segments become walls at once, and which triangles they enclose.
//
// A thread puts in all the segments of a small group. The others go in rounds: each claims the
// triangles that it would touch, and digs if it holds them all. No step depends on which thread
// comes first, so the same segments are blocked on every back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/delaunay/detail/wall_mesh.hpp>
#include <taut/geometry/mesh/detail/disjoint_sets.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

struct constraint_list {
  enum class by : std::uint8_t { nothing, pairs, rings };

  by kind = by::nothing;
  integer_array integers{};  ///< Two rows for each segment, or the rings' offsets among the points.

  [[nodiscard]] constraint_list uploaded(uploader& up) const {
    return {kind, upload(up, integers)};
  }
};

/// Each segment's vertices. With rings, the segments are those from some of the points.
struct segment_ends {
  constraint_list given;
  const std::int32_t* vertex_of;
  const mesh_index* vertex_at = nullptr;  ///< The rows that are vertices.
  segment_list rings{};
  const std::uint64_t* rows = nullptr;

  TAUT_INLINE open_segment operator()(std::size_t s) const {
    if (given.kind == constraint_list::by::pairs) {
      return {vertex(given.integers[2 * s]), vertex(given.integers[(2 * s) + 1])};
    }
    const std::size_t ring = rings.find(rows[s]);
    return {vertex(rows[s]),
            vertex(rows[s] + 1 == rings.begin(ring + 1) ? rings.begin(ring) : rows[s] + 1)};
  }

  [[nodiscard]] TAUT_INLINE mesh_index vertex(std::uint64_t row) const {
    return vertex_at[vertex_of[row]];
  }
};

template <backend Backend>
void require_segments(Backend& backend, const char* name, integer_array ends, std::size_t points) {
  if (ends.size % 2 != 0) {
    throw invalid_input{name + (": there are " + std::to_string(ends.size)) +
                        " indices, and a segment has two"};
  }
  if (ends.size / 2 > nowhere) {
    throw_too_large("segments", nowhere);
  }
  require_each(
      backend, ends.size, [=] TAUT_LAMBDA(std::size_t k) { return ends[k] < points; },
      [&](std::uint64_t k) {
        throw_bad_index(name, "segment", k / 2, read_integer(backend, ends, k), points);
      });
}

struct wall_builder {
  wall_mesh walls;
  open_segment* segments;
  std::uint64_t* claims = nullptr;  ///< On each slot.
  const std::uint64_t* listed = nullptr;
  std::uint32_t round = 0;
  std::uint32_t least_steps = 0;

  TAUT_INLINE void add_alone(open_segment& own) const {
    const auto is_free = [this](half_facet e) { return walls.marks(e) == 0; };
    for (walls.follow_edges(own); !own.is_in(); walls.follow_edges(own)) {
      if (walls.walk(own, is_free) == nowhere) {
        own.way = nowhere;
        return;
      }
      walls.dig(own);
    }
  }

  TAUT_INLINE void claim(std::size_t k) const {
    open_segment& own = segments[listed[k]];
    const std::uint64_t mine = claim_of(k);
    // Long segments side by side would all walk far, and all but one in vain. So each may walk the
    // further, the fewer outrank it.
    std::uint64_t steps =
        (std::uint64_t{least_steps} << 32) / (std::uint64_t{~static_cast<std::uint32_t>(mine)} + 1);
    const auto take = [&](std::uint32_t t) {
      contested_max(claims[t], mine);
      return --steps != 0;
    };
    if (!own.is_in() && !for_each_touched(own, take) && steps != 0) {
      own.way = nowhere;
    }
  }

  TAUT_INLINE void dig_if_held(std::size_t k) const {
    open_segment& own = segments[listed[k]];
    const std::uint64_t mine = claim_of(k);
    if (is_waiting(own) &&
        for_each_touched(own, [&](std::uint32_t t) { return claims[t] == mine; })) {
      walls.dig(own);
    }
  }

  TAUT_INLINE static bool is_waiting(const open_segment& own) {
    return !own.is_in() && own.way != nowhere;
  }

 private:
  /// Each round shuffles the segments anew, and outranks the earlier ones.
  [[nodiscard]] TAUT_INLINE std::uint64_t claim_of(std::size_t k) const {
    auto rank = static_cast<std::uint32_t>(listed[k] ^ hash(round)) * 0x9e3779b1U;
    rank = (rank ^ (rank >> 16)) * 0x85ebca6bU;
    return (std::uint64_t{round} << 32) | (rank ^ (rank >> 13));
  }

  /// use(t) for each triangle that the segment crosses, before it is read, and for its neighbours.
  /// Returns false once that does, and at a wall.
  template <class Use>
  [[nodiscard]] TAUT_INLINE bool for_each_touched(const open_segment& own, Use use) const {
    const auto use_neighbours = [&](std::uint32_t t) {
      const quad& twins = walls.mesh.twins(t);
      return use(twins.at[0] / 4) && use(twins.at[1] / 4) && use(twins.at[2] / 4);
    };
    const auto cross = [&](half_facet e) {
      return walls.marks(e) == 0 && use_neighbours(walls.mesh.twin(e) / 4);
    };
    return use(own.way / 4) && use_neighbours(own.way / 4) && walls.walk(own, cross) != nowhere;
  }
};

/// The places in `listed`, or with null the segments themselves, that are yet to go in.
struct is_waiting_segment {
  const open_segment* segments;
  const std::uint64_t* listed;

  TAUT_INLINE bool operator()(std::size_t k) const {
    return wall_builder::is_waiting(segments[listed != nullptr ? listed[k] : k]);
  }
};

/// By their first vertices, so that neighbouring threads walk through neighbouring triangles.
template <backend Backend>
void sort_along_curve(Backend& backend, const open_segment* segments,
                      const scratch<std::uint64_t>& numbers) {
  std::uint64_t* const listed = numbers.data();
  const auto keys = tabulate<mesh_index>(
      backend, numbers.size(), [=] TAUT_LAMBDA(std::size_t k) { return segments[listed[k]].from; });
  if (keys.size() > 1) {
    sort_by_key(backend, keys.data(), listed, keys.size());
  }
}

/// Each of the `runs` is the segments of one group; there may be no runs. Returns the segments as
/// they end: in, or blocked by a wall.
template <backend Backend>
scratch<open_segment> add_walls(Backend& backend, const wall_mesh& walls, std::size_t used,
                                segment_ends ends, std::size_t count, segment_list runs,
                                std::size_t longest_run) {
  backend.for_each(used, [=] TAUT_LAMBDA(std::size_t t) {
    walls.mesh.twins(t).at[3] = 0;
    for (int k = 0; k < 3 && walls.mesh.lives(t); ++k) {
      walls.starts.set(walls.mesh.corners(t).at[k], static_cast<std::uint32_t>(t));
    }
  });
  auto segments =
      tabulate<open_segment>(backend, count, [=] TAUT_LAMBDA(std::size_t s) { return ends(s); });
  wall_builder builder{walls, segments.data()};
  backend.for_each(
      runs.count,
      [=] TAUT_LAMBDA(std::size_t g) {
        for (std::uint64_t s = runs.begin(g); s < runs.begin(g + 1) && runs.size(g) <= longest_run;
             ++s) {
          builder.add_alone(builder.segments[s]);
        }
      },
      32 * (1 + (count / (runs.count + 1))));

  auto waiting = select_indices(backend, count, is_waiting_segment{segments.data(), nullptr});
  sort_along_curve(backend, segments.data(), waiting);
  const auto claims = allocate_zeroed<std::uint64_t>(backend, waiting.size() != 0 ? used : 0);
  builder.claims = claims.data();
  for (constexpr std::size_t weight = 64; waiting.size() != 0;) {
    builder.listed = waiting.data();
    ++builder.round;
    builder.least_steps =
        static_cast<std::uint32_t>(clamp<std::size_t>(4 * used / waiting.size(), 256, nowhere));
    backend.for_each(
        waiting.size(),
        [=] TAUT_LAMBDA(std::size_t k) {
          builder.walls.follow_edges(builder.segments[builder.listed[k]]);
        },
        weight);
    backend.for_each(waiting.size(), [=] TAUT_LAMBDA(std::size_t k) { builder.claim(k); }, weight);
    backend.for_each(
        waiting.size(), [=] TAUT_LAMBDA(std::size_t k) { builder.dig_if_held(k); }, weight);
    const auto places = select_indices(backend, waiting.size(),
                                       is_waiting_segment{segments.data(), waiting.data()});
    waiting = gather_rows<std::uint64_t>(backend, waiting.data(), places.data(), places.size());
  }
  return segments;
}

/// Reports each segment of a blocked one's group that runs along the first wall in its way.
struct wall_owner_search {
  wall_mesh walls;
  segment_ends ends;
  segment_list runs;
  std::uint64_t blocked;
  half_facet* wall;
  first_index* found;

  TAUT_INLINE void find_wall() const {
    walls.trace(
        ends(blocked), [this](half_facet e) { return walls.marks(*wall = e) == 0; },
        [](mesh_index /*from*/, mesh_index /*to*/) {});
  }

  TAUT_INLINE void operator()(std::size_t s) const {
    const open_segment own = ends(s);
    if (runs.find(s) == runs.find(blocked) && holds(own, walls.apex(*wall, 1)) &&
        holds(own, walls.apex(*wall, 2))) {
      found->report(s);
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE bool holds(const open_segment& own, mesh_index v) const {
    const auto order = [&](mesh_index end) {
      return walls.tests.format.compare(walls.tests.point(end), walls.tests.point(v));
    };
    return order(own.from) != order(own.to) && walls.orientation(own.from, own.to, v) == sign::zero;
  }
};

template <backend Backend>
void refuse_crossing(Backend& backend, wall_owner_search search, std::size_t segments) {
  const auto wall = allocate<half_facet>(backend, 1);
  const fault_watch watch{backend};
  search.wall = wall.data();
  search.found = watch.get();
  backend.for_each(1, [=] TAUT_LAMBDA(std::size_t /*only*/) { search.find_wall(); });
  backend.for_each(segments, search);
  watch.check([&](std::uint64_t other) {
    const auto number = [&](std::uint64_t s) {
      return search.ends.rows != nullptr ? backend.read(search.ends.rows + s) : s;
    };
    throw crossing_segments{number(detail::min(other, search.blocked)),
                            number(detail::max(other, search.blocked))};
  });
}

/// Throws crossing_segments for the first that is blocked.
template <backend Backend>
void require_all_in(Backend& backend, const wall_mesh& walls, segment_ends ends,
                    const scratch<open_segment>& segments, segment_list runs) {
  const open_segment* const left = segments.data();
  require_each(
      backend, segments.size(), [=] TAUT_LAMBDA(std::size_t s) { return left[s].is_in(); },
      [&](std::uint64_t blocked) {
        refuse_crossing(backend, {walls, ends, runs, blocked, nullptr, nullptr}, segments.size());
      });
}

/// Leaves only the triangles from which an odd number of segments lie on the way out.
template <backend Backend>
void keep_enclosed(Backend& backend, const wall_mesh& walls, std::size_t used) {
  const locked_mesh<2> mesh = walls.mesh;
  // The ghosts are outside, for which slot 0 stands.
  const auto links = tabulate<std::uint32_t>(backend, used, [=] TAUT_LAMBDA(std::size_t t) {
    return mesh.lives(t) && ghost_of<2>(mesh.corners(t)) > 2 ? static_cast<std::uint32_t>(2 * t)
                                                             : 0;
  });
  const disjoint_sets sets{links.data()};
  backend.for_each(
      used,
      [=] TAUT_LAMBDA(std::size_t slot) {
        const auto t = static_cast<std::uint32_t>(slot);
        for (half_facet e = 4 * t; e < (4 * t) + 3 && mesh.lives(t); ++e) {
          if (mesh.twin(e) < e) {
            sets.join(t, mesh.twin(e) / 4, walls.marks(e) / wall_mesh::odd);
          }
        }
      },
      8);
  backend.for_each(used, [=] TAUT_LAMBDA(std::size_t t) {
    if (sets.find(static_cast<std::uint32_t>(t)) % 2 == 0) {
      mesh.lock(t) = vacant;
    }
  });
}

}  // namespace taut::detail
