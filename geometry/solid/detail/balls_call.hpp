// The smallest ball round each hull, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull/detail/of_vertices.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/geometry/solid/detail/smallest_ball.hpp>

namespace taut::detail {

/// Copies of the vertices, whose indices are their positions.
struct listed_vertices {
  hull_segments checked;
  mesh_points points;
  scratch<placed_vertex> placed;
  site_reader sites;
};

template <backend Backend>
listed_vertices list_vertices(Backend& backend, const vertex_arguments& asked) {
  const point_array points = asked.points;
  const std::size_t count = asked.hulls.vertices;
  const std::uint64_t* const rows = asked.hulls.gathered ? nullptr : asked.hulls.indices;
  listed_vertices all{check_hulls(backend, asked.name, points, asked.hulls), {}, {}, {}};
  if (count > most_mesh_points) {
    throw_too_large("vertices", most_mesh_points);
  }
  all.points = {point_format::of(asked.name, points),
                tabulate<mesh_point>(backend, count,
                                     [=] TAUT_LAMBDA(std::size_t k) {
                                       const std::size_t row = rows != nullptr ? rows[k] : k;
                                       return points.dimension == 2
                                                  ? read_mesh_point<2>(points, row)
                                                  : read_mesh_point(points, row);
                                     }),
                {}};
  all.placed = allocate<placed_vertex>(backend, count);
  all.sites = site_reader::of(asked.name, points.is_wide() ? points : all.points.layout(),
                              {.twos = asked.twos});
  all.sites.points.dimension = points.dimension;
  return all;
}

/// Throws exceeds_device if a hull would keep one of a GPU's threads too long.
template <backend Backend>
void require_short(Backend& backend, segment_list hulls, std::size_t most) {
  if constexpr (Backend::space == memory_space::device) {
    require_each(
        backend, hulls.count, [=] TAUT_LAMBDA(std::size_t g) { return hulls.size(g) <= most; },
        [](std::uint64_t /*hull*/) { throw exceeds_device{}; });
  }
}

/// One thread measures a hull of up to this many vertices.
constexpr std::size_t lone_vertices = 256;

struct ball_step {
  placed_vertices all;
  segment_list hulls;
  enclosing_ball* results;

  TAUT_INLINE void operator()(exact_evaluator& by, std::size_t g) const {
    placed_vertices own{all.sites, all.placed, hulls.begin(g), hulls.begin(g + 1)};
    if (own.begin == own.end) {
      results[g] = {no_point(), 0};
      return;
    }
    own.place(by);
    results[g] = confirm_ball(by, own, ball_search{own}.best());
  }
};

struct balls_call : vertex_arguments {
  template <memory_space Space>
  using result = array_in<Space, enclosing_ball>;
};

template <backend Backend>
array_in<Backend::space, enclosing_ball> run(call<Backend>& on, const balls_call& asked) {
  const listed_vertices all = list_vertices(on.backend, asked);
  const segment_list hulls = all.checked.segments;
  require_short(on.backend, hulls, lone_vertices);
  auto results = on.template make<enclosing_ball>(hulls.count);
  for_each_exactly(on.backend, nullptr, hulls.count,
                   ball_step{{all.sites, all.placed.data()}, hulls, results.data()});
  return results;
}

}  // namespace taut::detail
