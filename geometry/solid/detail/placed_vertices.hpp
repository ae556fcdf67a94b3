// One hull's vertices, both exactly and as twice-precise numbers of about 1 beside the first.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/mesh/detail/site_reader.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>

namespace taut::detail {

using exact_evaluator = evaluator<true>;

struct placed_vertex {
  vector3 high;
  vector3 low;
};

/// A formula's value, to 2^-90 of itself.
template <class F>
TAUT_OUT_OF_LINE scaled_float fine_value(const exact_evaluator& by, F f) {
  const fine_ball found = f(fine_ball{});
  if (found.is_within(0x1p-90) && found.size() > 0x1p-900) {
    return scaled_float::of(found.middle, 0);
  }
  return found.radius == 0 && found.size() == 0 ? scaled_float{} : by.exactly(f).rounded();
}

TAUT_INLINE vector3 rounded(const point3<scaled_float>& p) {
  return {p.x.rounded(), p.y.rounded(), p.z.rounded()};
}

TAUT_INLINE vector3 no_point() {
  const auto not_a_number = bit_cast<double>(~std::uint64_t{0} >> 1);
  return {not_a_number, not_a_number, not_a_number};
}

/// Vertices go by their positions among those of all hulls. 2D ones have a z of 0.
struct placed_vertices {
  site_reader sites;
  placed_vertex* placed;
  std::size_t begin = 0;
  std::size_t end = 0;
  int exponent = 0;  ///< Of the unit of `placed`.

  /// Requires a vertex.
  TAUT_OUT_OF_LINE void place(const exact_evaluator& by) {
    exponent = scaled_float::zero_exponent;
    for (std::size_t v = begin; v < end; ++v) {
      const point3<scaled_float> own = fine_offset(by, v);
      exponent = detail::max(detail::max(exponent, own.x.exponent),
                             detail::max(own.y.exponent, own.z.exponent));
    }
    for (std::size_t v = begin; v < end; ++v) {
      placed[v] = in_units(fine_offset(by, v));
    }
  }

  [[nodiscard]] TAUT_INLINE vector3 operator[](std::size_t v) const { return placed[v].high; }

  /// Each component is right to an ulp, unless the two share more than 50 bits.
  [[nodiscard]] TAUT_INLINE vector3 step(std::size_t to, std::size_t from) const {
    return (placed[to].high - placed[from].high) + (placed[to].low - placed[from].low);
  }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num coordinate(std::size_t v, int axis) const {
    return axis < sites.points.dimension ? sites.coordinate<Num>(v, axis) : Num{};
  }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num offset(std::size_t to, std::size_t from, int axis) const {
    return axis < sites.points.dimension ? sites.offset<Num>(to, from, axis) : Num{};
  }

  template <class Num>
  [[nodiscard]] TAUT_OUT_OF_LINE point3<Num> edge(std::size_t to, std::size_t from) const {
    return {offset<Num>(to, from, 0), offset<Num>(to, from, 1), offset<Num>(to, from, 2)};
  }

  template <class Num>
  [[nodiscard]] TAUT_OUT_OF_LINE point3<Num> seen_from(vector3 centre, std::size_t v) const {
    return {coordinate<Num>(v, 0) - Num{centre.x}, coordinate<Num>(v, 1) - Num{centre.y},
            coordinate<Num>(v, 2) - Num{centre.z}};
  }

  /// From the first vertex.
  [[nodiscard]] TAUT_OUT_OF_LINE point3<scaled_float> fine_offset(const exact_evaluator& by,
                                                                  std::size_t v) const {
    const auto on = [&](int axis) {
      return fine_value(by, [&]<class Num>(const Num&) { return offset<Num>(v, begin, axis); });
    };
    return {on(0), on(1), on(2)};
  }

  /// The point that lies so far from the first vertex.
  [[nodiscard]] TAUT_OUT_OF_LINE vector3 position(const exact_evaluator& by,
                                                  const point3<scaled_float>& away) const {
    const auto on = [&](int axis) {
      return fine_value(by, [&]<class Num>(const Num&) { return coordinate<Num>(begin, axis); });
    };
    return rounded(point3<scaled_float>{on(0), on(1), on(2)} + away);
  }

  [[nodiscard]] TAUT_INLINE scaled_float length(double_double count) const {
    return std::fabs(count.high) < 0x1p-900 ? scaled_float{} : scaled_float::of(count, exponent);
  }

 private:
  [[nodiscard]] TAUT_INLINE placed_vertex in_units(const point3<scaled_float>& p) const {
    const double_double x = p.x.at_scale(exponent);
    const double_double y = p.y.at_scale(exponent);
    const double_double z = p.z.at_scale(exponent);
    return {{x.high, y.high, z.high}, {x.low, y.low, z.low}};
  }
};

/// The sum of three products, on a stack of its own.
template <class Num>
TAUT_OUT_OF_LINE Num inner(const point3<Num>& a, const point3<Num>& b) {
  return dot(a, b);
}

template <class Num>
TAUT_OUT_OF_LINE point3<Num> cross_out_of_line(const point3<Num>& a, const point3<Num>& b) {
  return cross_product(a, b);
}

/// Reverses some of three axes, so that the first two have their largest component positive and all
/// are right-handed.
TAUT_INLINE void point_upwards(vector3 (&axes)[3]) {
  for (int k = 0; k < 3; ++k) {
    const vector3 own = axes[k];
    const double most = largest_component(own);
    const bool stays = k < 2 ? own.x == most || own.y == most || own.z == most
                             : dot(own, cross_product(axes[0], axes[1])) > 0;
    axes[k] = ((stays ? 1.0 : -1.0) * own) + vector3{};
  }
}

/// Puts the greatest size first, and its axis with it.
template <class Size, class Less>
TAUT_INLINE void sort_axes(Size (&sizes)[3], vector3 (&axes)[3], Less less) {
  for (int pass = 0; pass < 3; ++pass) {
    if (const int k = pass % 2; less(sizes[k], sizes[k + 1])) {
      const Size size = sizes[k];
      const vector3 axis = axes[k];
      sizes[k] = sizes[k + 1];
      axes[k] = axes[k + 1];
      sizes[k + 1] = size;
      axes[k + 1] = axis;
    }
  }
}

}  // namespace taut::detail
