// Points with their triangulation, as the calls that stand on one take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <taut/geometry/delaunay/detail/simplex_rows.hpp>
#include <taut/geometry/mesh/detail/dual_planes.hpp>
#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut::detail {

struct mesh_input {
  site_reader sites;
  simplex_rows rows;
  std::span<const double> weights{};       ///< For each point, or none.
  std::span<const std::int32_t> labels{};  ///< For each simplex, or none.

  /// Throws invalid_input unless they are as many points.
  template <memory_space Space>
  static mesh_input of(const char* name, const any_points<Space>& points,
                       const any_simplices<Space>& mesh) {
    require_geometric(name, points);
    require_as_many(name, points.size, "points", mesh.points, "in the mesh");
    if (mesh.width > points.dimension + 1) {
      throw invalid_input{name + std::string{": the mesh has tetrahedra, and the points are 2D"}};
    }
    return {site_reader::of(name, points, points.frame), simplex_rows::of(name, mesh)};
  }

  [[nodiscard]] mesh_input uploaded(uploader& up) const {
    mesh_input copy{sites, rows.uploaded(up), up(weights), up(labels)};
    copy.sites.points = upload(up, sites.points);
    return copy;
  }

  template <int D>
  [[nodiscard]] dual_planes<D> planes() const {
    return {sites, weights.empty() ? nullptr : weights.data()};
  }
};

/// The planes that meet in simplex t's centre, as seen from its first corner.
template <int D>
TAUT_INLINE plane_set<D> centre_planes(const simplex_rows& rows, std::size_t t) {
  plane_set<D> names;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < D; ++k) {
    names.at[k] = rows.corner(t, k + 1);
  }
  return names;
}

/// Whether simplex t has distinct corners among the points, and shares each facet with the
/// neighbour that it names, which names it back. Every walk round a corner or an edge then ends.
/// Triangles must also turn alike.
struct is_joined_simplex {
  simplex_rows rows;

  TAUT_INLINE bool operator()(std::size_t t) const {
    bool holds = true;
    for (int k = 0; k < rows.width && holds; ++k) {
      const auto next = static_cast<std::uint32_t>(rows.neighbour(t, k));
      holds = static_cast<std::uint32_t>(rows.corner(t, k)) < rows.points &&
              rows.place_of(t, rows.corner(t, k)) == k &&
              (next == nowhere || (next < rows.count && shares_facet(t, k, next)));
    }
    return holds;
  }

 private:
  [[nodiscard]] TAUT_INLINE bool shares_facet(std::size_t t, int k, std::size_t next) const {
    int shared = 0;
    bool is_named = false;
    for (int j = 0; j < rows.width; ++j) {
      const int place = rows.place_of(t, rows.corner(next, j));
      shared += place < rows.width && place != k ? 1 : 0;
      is_named |=
          place == rows.width && static_cast<std::size_t>(rows.neighbour(next, j)) == t &&
          (rows.width != 3 || rows.corner(next, (j + 1) % 3) == rows.corner(t, (k + 2) % 3));
    }
    return is_named && shared == rows.width - 1;
  }
};

[[noreturn]] inline void throw_bad_simplex(const char* name, std::uint64_t t, const char* fault) {
  throw invalid_input{name + (": simplex " + std::to_string(t)) + fault, t};
}

/// Throws invalid_input for NaN, infinity, and rows that do not hang together.
template <backend Backend>
void require_mesh(call<Backend>& on, const mesh_input& input) {
  require_finite(on.backend, on.name, "point", input.sites.points);
  require_finite_weights(on.backend, on.name, input.weights);
  if (input.rows.count > most_simplices) {
    throw_too_large("simplices", most_simplices);
  }
  require_each(on.backend, input.rows.count, is_joined_simplex{input.rows}, [&](std::uint64_t t) {
    throw_bad_simplex(on.name, t, " has corners or neighbours that are no triangulation's");
  });
}

/// On the host's cores, with copies of the `input` of a call that lies in `Space`.
template <memory_space Space, class Call>
result_in<Call, Space> perform_on_cores(executor_for<Space> executor, Call asked) {
  mesh_input& input = asked.input;
  const std::size_t corners = input.rows.count * input.rows.width;
  const point_buffer points = fetch<Space>(executor, any_points<Space>{input.sites.points});
  const auto simplices = fetch_array<Space>(executor, std::span{input.rows.simplices, corners});
  const auto neighbours = fetch_array<Space>(executor, std::span{input.rows.neighbours, corners});
  const auto weights = fetch_array<Space>(executor, input.weights);
  const auto labels = fetch_array<Space>(executor, input.labels);
  input.sites.points = points.view();
  input.rows.simplices = simplices.data();
  input.rows.neighbours = neighbours.data();
  input.weights = weights;
  input.labels = labels;
  return placed<Space>(executor, run_on_cpu(cores_of(executor), asked));
}

/// On the executor, unless its exact floats prove too short.
template <memory_space Space, class Call>
result_in<Call, Space> perform_exactly(executor_for<Space> executor, const Call& asked) {
  try {
    return perform<Space>(executor, asked);
  } catch (const exceeds_device&) {
    return perform_on_cores<Space>(executor, asked);
  }
}

}  // namespace taut::detail
