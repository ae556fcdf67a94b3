// One hull's triangles, among the arrays of many.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3.hpp>
#include <taut/geometry/solid/detail/placed_vertices.hpp>

namespace taut::detail {

struct solid_view {
  placed_vertices vertices;
  hull3_part part;
  const std::uint64_t* indices;  ///< Positions, as the triangles' corners are.
  const std::uint64_t* triangles;
  const std::uint64_t* neighbours;
  const plane* planes;
  const std::uint32_t* facet_of;  ///< Each triangle.

  [[nodiscard]] TAUT_INLINE std::size_t corner(std::size_t t, int k) const {
    return triangles[(3 * t) + k];
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t across(std::size_t t, int k) const {
    return neighbours[(3 * t) + k];
  }

  [[nodiscard]] TAUT_INLINE vector3 normal(std::size_t t) const {
    return normal_of(planes[facet_of[t]]);
  }

  /// The exact normal, whose length is twice the area.
  template <class Num>
  [[nodiscard]] TAUT_INLINE point3<Num> spanned(std::size_t t) const {
    return cross_out_of_line(vertices.edge<Num>(corner(t, 1), corner(t, 0)),
                             vertices.edge<Num>(corner(t, 2), corner(t, 0)));
  }
};

}  // namespace taut::detail
