// Delaunay triangulations, on any back end.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include <taut/geometry/delaunay/detail/polygon_fill.hpp>

namespace taut::detail {

template <backend Backend>
void triangulate_plane(call<Backend>& on, const delaunay_call& asked,
                       basic_triangulation_groups<Backend::space>& found) {
  const integer_array ends = asked.constraints.integers;
  const bool has_segments = asked.constraints.kind == constraint_list::by::pairs;
  if (has_segments) {
    require_segments(on.backend, on.name, ends, asked.points.size);
  }
  grown_mesh<2> grown = grow_mesh<2>(on, asked, found);
  if (has_segments) {
    constrain(on.backend, asked, grown, {asked.constraints, found.all.vertex_of.data()},
              {nullptr, 1, ends.size / 2});
  }
  number_mesh(on, asked, std::move(grown), found);
}

/// With weights, 2D points go as a plane in space, since a cavity of triangles must be a tree.
template <backend Backend>
void triangulate_space(call<Backend>& on, const delaunay_call& asked,
                       basic_triangulation_groups<Backend::space>& found) {
  require_finite_weights(on.backend, on.name, asked.weights);
  number_mesh(on, asked, grow_mesh<3>(on, asked, found), found);
  if (!asked.weights.empty()) {
    report_hidden(on.backend, found.all);
  }
}

template <backend Backend>
basic_triangulation_groups<Backend::space> run(call<Backend>& on, const delaunay_call& asked) {
  require_geometric(on.name, asked.points);
  require_int32_count(on.name, "points", asked.points.size);
  basic_triangulation_groups<Backend::space> found;
  if (asked.constraints.kind == constraint_list::by::rings) {
    triangulate_polygons(on, asked, found);
  } else if (asked.points.dimension == 2 && asked.weights.empty()) {
    triangulate_plane(on, asked, found);
  } else {
    triangulate_space(on, asked, found);
  }
  return found;
}

}  // namespace taut::detail
