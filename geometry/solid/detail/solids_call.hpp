// The measures of 3D hulls, on any back end. The hulls are built again from their vertices, so
// nothing else of a caller's need be trusted.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/build_hulls.hpp>
#include <taut/geometry/solid/detail/balls_call.hpp>
#include <taut/geometry/solid/detail/box_search.hpp>
#include <taut/geometry/solid/detail/farthest_pair.hpp>
#include <taut/geometry/solid/detail/inertia.hpp>

namespace taut::detail {

/// The two steps whose work grows faster than the hull, by one thread.
struct searches_alone {
  TAUT_INLINE static farthest_pair pair(exact_evaluator& by, const placed_vertices& vertices,
                                        vector3 /*centre*/) {
    return try_every_pair(by, vertices);
  }

  TAUT_INLINE static void boxes(exact_evaluator& by, const solid_view& hull, box_search& search) {
    for (std::size_t t = hull.part.triangles.begin; t < hull.part.triangles.end; ++t) {
      search.try_triangle(by, hull, t);
    }
  }
};

/// The same by all the host's cores.
struct searches_together {
  cpu_backend* host;

  farthest_pair pair(exact_evaluator& /*by*/, const placed_vertices& vertices,
                     vector3 centre) const {
    return search_pairs(*host, vertices, centre);
  }

  void boxes(exact_evaluator& /*by*/, const solid_view& hull, box_search& search) const {
    try_triangles(*host, hull, search);
  }
};

struct solid_measuring {
  solid_view all;
  segment_list hulls;
  const hull3_part* parts;
  const std::uint64_t* names;  ///< Of the positions; null for themselves.
  solid_measures* results;

  TAUT_INLINE void operator()(exact_evaluator& by, std::size_t g) const {
    if (hulls.size(g) <= lone_vertices) {
      measure(by, g, searches_alone{});
    }
  }

  TAUT_CALLS_ANYTHING
  template <class Searches>
  TAUT_INLINE void measure(exact_evaluator& by, std::size_t g, Searches searches) const {
    solid_view hull = all;
    placed_vertices& vertices = hull.vertices;
    hull.part = parts[g];
    vertices.begin = hulls.begin(g);
    vertices.end = hulls.begin(g + 1);
    solid_measures& found = results[g] = {};
    found.area = hull.part.area;
    found.volume = hull.part.volume;
    found.centroid = found.min_ball.centre = found.min_box.centre = no_point();
    found.principal_axes[0].x = found.principal_axes[1].y = found.principal_axes[2].z = 1;
    found.min_box.axes[0].x = found.min_box.axes[1].y = found.min_box.axes[2].z = 1;
    if (hull.part.dimension < 0) {
      return;
    }
    vertices.place(by);
    find_inertia(by, hull, found);
    const ball_support support = ball_search{vertices}.best();
    found.min_ball = confirm_ball(by, vertices, support);

    const farthest_pair pair = searches.pair(by, vertices, support.rough_centre());
    found.diameter = square_root(fine_value(by, [&]<class Num>(const Num&) {
                       return pair.exact_square<Num>(vertices);
                     })).rounded();
    found.diameter_pair[0] = names != nullptr ? names[pair.first] : pair.first;
    found.diameter_pair[1] = names != nullptr ? names[pair.second] : pair.second;

    box_search search;
    if (hull.part.dimension == 1) {
      search.best.ahead = normalised(vertices.step(pair.second, pair.first));
      search.best.up = any_perpendicular(search.best.ahead);
    }
    search.start(by, hull);
    searches.boxes(by, hull, search);
    search.refine(by, hull);
    found.min_box = confirm_box(by, vertices, search.best);
  }
};

struct solids_call : vertex_arguments {
  template <memory_space Space>
  using result = array_in<Space, solid_measures>;
};

template <backend Backend>
array_in<Backend::space, solid_measures> run(call<Backend>& on, const solids_call& asked) {
  Backend& backend = on.backend;
  listed_vertices all = list_vertices(backend, asked);
  all.points.indices = sequence<std::uint64_t>(backend, all.points.size());
  const segment_list hulls = all.checked.segments;
  require_short(backend, hulls, lone_vertices);
  const auto built = build_hulls(
      on, all.points, hulls, std::same_as<Backend, cpu_backend> ? cpu_hull3_tuning : hull3_tuning{},
      {0, asked.twos});
  const auto facet_array = allocate<std::uint32_t>(backend, built.triangles.size());
  std::uint32_t* const facet_of = facet_array.data();
  const std::uint64_t* const offsets = built.facet_offsets.data();
  backend.for_each(built.planes.size(), [=] TAUT_LAMBDA(std::size_t f) {
    for (std::uint64_t t = offsets[f] - (2 * f); t < offsets[f + 1] - (2 * f) - 2; ++t) {
      facet_of[t] = static_cast<std::uint32_t>(f);
    }
  });

  auto results = on.template make<solid_measures>(hulls.count);
  const solid_measuring step{{{all.sites, all.placed.data()},
                              {},
                              built.indices.data(),
                              reinterpret_cast<const std::uint64_t*>(built.triangles.data()),
                              reinterpret_cast<const std::uint64_t*>(built.neighbours.data()),
                              built.planes.data(),
                              facet_of},
                             hulls,
                             built.parts.data(),
                             asked.hulls.indices,
                             results.data()};
  for_each_exactly(backend, nullptr, hulls.count, step);
  if constexpr (Backend::space == memory_space::host) {
    exact_evaluator by;
    for (std::size_t g = 0; g < hulls.count; ++g) {
      if (hulls.size(g) > lone_vertices) {
        step.measure(by, g, searches_together{&on.host});
      }
    }
  }
  return results;
}

}  // namespace taut::detail
