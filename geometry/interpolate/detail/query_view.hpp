// The sites as one query sees them: their offsets from it, and its weights in their simplices.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/delaunay/detail/simplex_rows.hpp>
#include <taut/geometry/interpolate.hpp>
#include <taut/geometry/mesh/detail/distinct_order.hpp>
#include <taut/geometry/mesh/detail/dual_planes.hpp>
#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>

namespace taut::detail {

/// A row of the sites; or a side_plane, which stands for the point at infinity along its normal.
using corner_name = plane_name;

/// The name of the query itself.
constexpr corner_name the_query = -7;

template <int D>
struct corner_names {
  corner_name at[D + 1];
};

/// A query's place is its number in the order of work, in which neighbours mostly lie close.
struct query_scene {
  site_reader sites;
  site_reader queries;
  raster cells{};  ///< If it has any, they are the queries.
  simplex_rows mesh{};
  const mesh_index* order = nullptr;      ///< The queries' rows by their places; may be null.
  const fine_ball* fine_sites = nullptr;  ///< May spare the frame's arithmetic.
  corner_name beside[3] = {};             ///< The corners that make a flat mesh's simplices whole.
  first_index* fault = nullptr;           ///< Gets the queries that meet unsound rows.

  /// As site_reader's, and that the simplices have D + 1 corners.
  template <int D>
  TAUT_INLINE bool assume_plain() {
    const bool were[] = {sites.assume_plain(), queries.assume_plain(), mesh.width == D + 1};
    mesh.width = D + 1;
    return were[0] && were[1] && were[2];
  }

  [[nodiscard]] TAUT_INLINE std::size_t row_at(std::size_t place) const {
    return order != nullptr ? order[place] : place;
  }

  /// Returns false if there is no such simplex, or it has a corner that is no site.
  template <int D>
  TAUT_INLINE bool read_corners(std::size_t t, corner_names<D>& names) const {
    bool is_sound = t < mesh.count;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      const bool is_own = is_sound && k < mesh.width;
      names.at[k] = is_own ? mesh.corner(t, k) : beside[k == 0 ? 0 : k - 1];
      is_sound = is_sound && (!is_own || static_cast<std::uint32_t>(names.at[k]) < mesh.points);
    }
    return is_sound;
  }

  template <int D>
  [[nodiscard]] TAUT_INLINE fine_ball fine_site(std::size_t row, int axis) const {
    return fine_sites != nullptr ? fine_sites[(D * row) + axis]
                                 : sites.coordinate<fine_ball>(row, axis);
  }
};

/// The size of a simplex with the origin in place of each corner, times D!.
template <int D, class Num>
TAUT_INLINE void find_shares(const Num (&to)[D + 1][D], Num (&shares)[D + 1]) {
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k <= D; ++k) {
    if constexpr (D == 2) {
      shares[k] = minor_of(to[(k + 1) % 3], to[(k + 2) % 3]);
    } else {
      shares[k] =
          determinant(to[(k + 1 + (k % 2)) % 4], to[(k + 2 - (k % 2)) % 4], to[(k + 3) % 4]);
    }
  }
}

template <int D>
struct query_view {
  const query_scene& scene;  // NOLINT(*-ref-data-members): a view lasts for one step of a kernel.
  std::size_t row;
  bool has_doubles;  ///< The query's coordinates are `at`'s values.
  fine_ball at[D];

  TAUT_INLINE query_view(const query_scene& all, std::size_t place)
      : scene{all},
        row{all.row_at(place)},
        has_doubles{all.cells.columns != 0 || all.queries.is_plain} {
    if (all.cells.columns != 0) {
      const point2<double> centre =
          all.cells.centre(row % all.cells.columns, row / all.cells.columns);
      at[0] = fine_ball{centre.x};
      at[1] = fine_ball{centre.y};
      return;
    }
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      at[axis] = all.queries.coordinate<fine_ball>(row, axis);
    }
  }

  [[nodiscard]] TAUT_INLINE bool is_plain() const { return has_doubles && scene.sites.is_plain; }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num offset(corner_name name, int axis) const {
    if (name < 0) {
      return Num{side_normal(name, axis)};
    }
    if constexpr (std::same_as<Num, exact_float>) {
      return exact_offset(name, axis);
    } else if (is_plain()) {
      return Num{scene.sites.points.at<double>(name, axis)} - Num{at[axis].value()};
    } else if constexpr (Num::is_fine) {
      return scene.fine_site<D>(name, axis) - at[axis];
    } else {
      return coarsened(scene.fine_site<D>(name, axis) - at[axis]);
    }
  }

  template <class Num>
  TAUT_INLINE void read_offset(corner_name name, Num (&to)[D]) const {
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      to[axis] = offset<Num>(name, axis);
    }
  }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num squared_distance(corner_name name) const {
    Num to[D];
    read_offset(name, to);
    return inner_product(to, to);
  }

  template <class Num>
  TAUT_INLINE void read_offsets(const corner_names<D>& names, Num (&to)[D + 1][D]) const {
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      read_offset(names.at[k], to[k]);
    }
  }

  /// The size of the simplex with the query in place of each corner, times D!.
  template <class Num>
  TAUT_INLINE void read_shares(const corner_names<D>& names, Num (&shares)[D + 1]) const {
    Num to[D + 1][D];
    read_offsets(names, to);
    find_shares<D>(to, shares);
  }

  /// The signs of those shares.
  template <class Evaluator>
  TAUT_INLINE void read_sides(Evaluator& exact, const corner_names<D>& names,
                              sign (&sides)[D + 1]) const {
    ball shares[D + 1];
    read_shares(names, shares);
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      sides[k] = side(exact, names, k, shares[k]);
    }
  }

  template <class Evaluator>
  TAUT_INLINE sign side(Evaluator& exact, const corner_names<D>& names, int k,
                        const ball& share) const {
    return exact.sign_of(share, [&](const exact_float& /*kind*/) {
      exact_float to[D][D];
      for (int j = 0; j < D; ++j) {
        read_offset(names.at[(k + 1 + (D == 3 && j < 2 ? j ^ (k % 2) : j)) % (D + 1)], to[j]);
      }
      return determinant(to);
    });
  }

 private:
  [[nodiscard]] TAUT_OUT_OF_LINE exact_float exact_offset(std::size_t site, int axis) const {
    return scene.sites.coordinate<exact_float>(site, axis) -
           (has_doubles ? exact_float{at[axis].value()}
                        : scene.queries.coordinate<exact_float>(row, axis));
  }
};

/// The distinct ones of some points along a curve, and the first of each point's repeats.
struct distinct_rows {
  scratch<std::int32_t> vertex_of;
  scratch<mesh_index> rows;
};

/// The `keys` are the points' order_image.
template <backend Backend>
distinct_rows distinct_along_curve(call<Backend>& on, const point_array& keys) {
  require_int32_count(on.name, "points or queries", keys.size);
  distinct_rows found;
  found.vertex_of = allocate<std::int32_t>(on.backend, keys.size);
  const auto all = find_groups(on, grouping{}, keys.size);
  distinct_order order = keys.dimension == 2
                             ? order_distinct<2>(on, keys, {}, all, found.vertex_of.data())
                             : order_distinct<3>(on, keys, {}, all, found.vertex_of.data());
  found.rows = std::move(order.rows);
  return found;
}

}  // namespace taut::detail
