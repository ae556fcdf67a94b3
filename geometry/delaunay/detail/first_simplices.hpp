// Each group's first simplex, with the ghosts round it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/primitives.hpp>
#include <taut/geometry/delaunay/detail/extra_vertices.hpp>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>

namespace taut::detail {

/// Whether the first `count` points, three or four, span as many dimensions as they can.
template <int D>
TAUT_OUT_OF_LINE bool are_independent(const vertex_tests<D> tests, const quad corners, int count) {
  if (count == D + 1) {
    return vertex_tests<D>::orientation_with(tests, corners, 0, corners.at[0]) != sign::zero;
  }
  return tests.format.facing_axis(tests.point(corners.at[0]), tests.point(corners.at[1]),
                                  tests.point(corners.at[2])) < 3;
}

/// Corner k of a group's first simplex is the first vertex that is independent of the earlier
/// corners.
template <int D>
struct corner_search {
  growing_mesh<D> all;
  first_index* found;  ///< Two for each group.

  /// With `nowhere` for those that it lacks.
  [[nodiscard]] TAUT_INLINE quad corners_of(std::size_t group) const {
    const auto first = static_cast<mesh_index>(all.groups.begin(group));
    const auto later = [&](int k) {
      return static_cast<mesh_index>(found[(2 * group) + k].index());
    };
    return {{first, all.groups.size(group) > 1 ? first + 1 : nowhere, later(0), later(1)}};
  }

  /// Most groups have their corner at the next vertex, so it looks there before it looks
  /// everywhere.
  template <backend Backend>
  void find(Backend& backend, int k) const {
    const corner_search own = *this;
    const auto unfound = allocate_zeroed<std::uint32_t>(backend, 1);
    auto* const count = unfound.data();
    backend.for_each(
        all.groups.count,
        [=] TAUT_LAMBDA(std::size_t g) {
          const quad corners = own.corners_of(g);
          const std::uint64_t end = corners[k - 1] == nowhere ? 0 : own.all.groups.begin(g + 1);
          mesh_index v = corners[k - 1] + 1;
          for (int tried = 0; v < end && tried < 8; ++tried, ++v) {
            if (are_independent(own.all.tests, corners.with(k, v), k + 1)) {
              own.found[(2 * g) + k - 2].report(v);
              return;
            }
          }
          contested_max(*count, v < end ? 1 : 0);
        },
        64);
    if (backend.read(unfound.data()) != 0) {
      backend.for_each(
          all.tree.vertices,
          [=] TAUT_LAMBDA(std::size_t v) {
            const std::size_t g = own.all.group_of(static_cast<mesh_index>(v));
            first_index& best = own.found[(2 * g) + k - 2];
            const auto first = static_cast<mesh_index>(own.all.groups.begin(g));
            const auto third =
                k == 2 ? first + 1 : static_cast<mesh_index>(own.found[2 * g].index());
            if (v > third && best.would_take(v) &&
                are_independent(
                    own.all.tests,
                    quad{{first, first + 1, third, 0}}.with(k, static_cast<mesh_index>(v)),
                    k + 1)) {
              best.report(v);
            }
          },
          16);
    }
  }

  /// Gives the group the extra vertices that it needs, and returns its own dimension.
  TAUT_INLINE int complete(std::size_t g, quad& corners, vertex_words<D>* vertices) const {
    const vertex_tests<D>& tests = all.tests;
    const extra_vertices<D> extras{all.tree.vertices};
    const mesh_point first = tests.point(corners.at[0]);
    int dimension = D;
    for (int k = 1; k <= D; ++k) {
      if (corners[k] == nowhere) {
        dimension = detail::min(dimension, k - 1);
        corners = corners.with(k, extras.of(g, k - 1));
        for (int axis = D - 1; axis == D - 1 || (k > 1 && !are_independent(tests, corners, k + 1));
             --axis) {
          vertices[corners[k]] = vertex_words<D>::of(tests.moved(first, axis));
        }
      }
    }
    // Segments are to ascend, and triangles to face up the axis that their extra vertex moved
    // along.
    const bool descends = tests.format.compare(tests.point(corners.at[dimension == 1 ? 1 : D]),
                                               first) == sign::negative;
    const bool is_turned =
        dimension == 1 &&
        vertex_tests<D>::orientation_with(tests, corners, 0, corners.at[0]) == sign::negative;
    if (dimension < D && descends != is_turned) {
      vertices[extras.of(g, D)] = vertices[corners.at[D]];
      corners.at[D] = extras.of(g, D);
    }
    return dimension;
  }
};

/// Slot `first` gets the simplex, and first + 1 + k the ghost beyond its facet k.
template <int D>
TAUT_INLINE void put_first_simplex(const locked_mesh<D>& mesh, std::uint32_t first,
                                   const quad& corners) {
  // A ghost has the corners of the simplex in their places, but for the two after k, which are
  // swapped.
  const auto place = [](int ghost, int k) {
    const int one = (ghost + 1) % (D + 1);
    const int other = (ghost + 2) % (D + 1);
    return k == one || k == other ? one + other - k : k;
  };
  quad across{};
  for (int k = 0; k <= D; ++k) {
    quad own{};
    quad twins{};
    for (int j = 0; j <= D; ++j) {
      own = own.with(place(k, j), j == k ? nowhere : corners[j]);
      twins =
          twins.with(place(k, j), j == k ? (4 * first) + k : (4 * (first + 1 + j)) + place(j, k));
    }
    mesh.write(first + 1 + k, own, twins, unlocked);
    mesh.release(first + 1 + k);
    across = across.with(k, (4 * (first + 1 + k)) + k);
  }
  mesh.write(first, corners, across, unlocked);
  mesh.release(first);
}

/// Takes D + 2 slots for each group, after slot 0. Writes each group's dimension.
template <int D, backend Backend>
void put_first_simplices(Backend& backend, const growing_mesh<D>& all, vertex_words<D>* vertices,
                         std::int32_t* dimensions) {
  const auto found = allocate_zeroed<first_index>(backend, 2 * all.groups.count);
  const corner_search<D> search{all, found.data()};
  for (int k = 2; k <= D; ++k) {
    search.find(backend, k);
  }
  backend.for_each(
      all.groups.count,
      [=] TAUT_LAMBDA(std::size_t g) {
        dimensions[g] = -1;
        if (search.all.groups.size(g) != 0) {
          quad corners = search.corners_of(g);
          dimensions[g] = search.complete(g, corners, vertices);
          if (vertex_tests<D>::orientation_with(search.all.tests, corners, 0, corners.at[0]) ==
              sign::negative) {
            corners = corners.with(0, corners.at[1]).with(1, corners.at[0]);
          }
          put_first_simplex(search.all.mesh, static_cast<std::uint32_t>(1 + ((D + 2) * g)),
                            corners);
        }
      },
      64);
}

}  // namespace taut::detail
