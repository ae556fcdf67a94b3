#include <taut/geometry/enclose/detail/collider_rules.hpp>

#include <algorithm>
#include <cmath>

#include <taut/geometry/hull/detail/rename_vertices.hpp>

namespace taut::detail {
namespace {

/// f of each axis' components.
template <class F, class... Vectors>
vector3 by_axis(F f, Vectors... vectors) {
  return {f(vectors.x...), f(vectors.y...), f(vectors.z...)};
}

/// With a box's low corner at 0, and twice `half` as 1.
vertex_list in_box(vertex_list points, vector3 low, vector3 half) {
  for (vector3& p : points) {
    p = by_axis(std::divides{}, (0.5 * p) - (0.5 * low), half);
  }
  return points;
}

/// From one float to the next near c, leaving out the subnormal ones. Casts will not do: GCC 12
/// drops those to float and back where it makes a vector of two.
double float_step(double c) {
  return std::ldexp(1, std::max(std::ilogb(c), -103) - 23);
}

}  // namespace

enclosure polytope_of(cpu& executor, const vertex_list& points) {
  enclosure made{{}, convex_hull(executor, points)};
  std::vector<std::uint64_t> places(points.size());
  for (const std::uint64_t index : made.hull.indices) {
    places[index] = made.points.size();
    made.points.push_back(points[index]);
  }
  rename_vertices(made.hull, places);
  return made;
}

centred_hull::centred_hull(cpu& executor, const vertex_list& points) : box{box_round(points)} {
  const vertex_list scaled = in_box(points, box.low, box.half());
  shape = polytope_of(executor, all_finite(scaled) ? scaled : vertex_list{});
  if (shape.hull.dimension == 3) {
    centre_ = centroid(shape.points, shape.hull);
    for (vector3& p : shape.points) {
      p = p - centre_;
    }
    for (plane& facing : shape.hull.planes) {
      facing.offset += dot(normal_of(facing), centre_);
    }
  }
}

vertex_list centred_hull::restored(vertex_list points, double factor) const {
  for (vector3& p : points) {
    p = box.low + by_axis(std::multiplies{}, 2.0 * (centre_ + (factor * p)), box.half());
  }
  return points;
}

// Distances are true ones, but that an axis counts for at least a thousandth of the longest: axes
// may have different units.
collider_rules::collider_rules(const centred_hull& frame) : low_{frame.box.low} {
  constexpr double twin_share = 1.25e-6;
  const vector3 half = frame.box.half();
  const double longest = largest_component(half);
  const vector3 reach =
      by_axis([](double a, double b) { return std::max(std::fabs(a), std::fabs(b)); }, low_,
              frame.box.high);
  const auto ulps = [&](int bits, vector3 unit) {
    const auto share = [&](double size, double own) {
      return size == 0 || own == 0 ? 0 : std::ldexp(1, std::ilogb(size) - bits) / own;
    };
    return length_of(by_axis(share, reach, unit));
  };
  in_floats_ = largest_component(reach) < 0x1p120 &&
               std::min({half.x, half.y, half.z}) > 0x1p-100 &&
               ulps(24, half) < frame.thickness() / 32;
  const int bits = in_floats_ ? 24 : 53;
  rounding_ = ulps(bits, half);
  unit_ =
      by_axis([&](double own) { return own == 0 ? longest : std::min(1024 * own, longest); }, half);
  const vector3 sides = by_axis(std::divides{}, half, unit_);
  weld_ = (twin_share * length_of(sides)) + ulps(bits, unit_);
  flatness_ = (6 * ulps(bits, unit_)) + 0x1p-40;
  // Neither may take much of a shape that is as thin as its coordinates' rounding.
  const double least = frame.thickness() * std::min({sides.x, sides.y, sides.z}) / 4;
  weld_ = std::min(weld_, least);
  flatness_ = std::min(flatness_, least);
}

vertex_list collider_rules::rounded(vertex_list points) const {
  for (vector3& p : points) {
    p = by_axis(
        [&](double c) {
          return in_floats_ ? float_step(c) * std::nearbyint(c / float_step(c)) : c;
        },
        p);
  }
  return points;
}

box3 collider_rules::rounded(box3 box) const {
  const auto up = [&](double c) {
    return in_floats_ ? float_step(c) * std::ceil(c / float_step(c)) : c;
  };
  return {by_axis([&](double c) { return 0 - up(-c); }, box.low), by_axis(up, box.high)};
}

vertex_list collider_rules::in_metric(vertex_list points) const {
  return in_box(std::move(points), low_, unit_);
}

// What has gone need not stay near, so each pass starts afresh.
enclosure collider_rules::welded(cpu& executor, vertex_list points) const {
  points = polytope_of(executor, points).points;
  for (std::size_t before = 0; weld_ > 0 && before != points.size();) {
    before = points.size();
    points = points_at(points, drop_vertices(executor, in_metric(points), weld_).rows);
  }
  return polytope_of(executor, points);
}

void collider_rules::join_faces(enclosure& polytope) const {
  if (flatness_ > 0) {
    const vector3 stretch =
        by_axis([&](double own) { return largest_component(unit_) / own; }, unit_);
    join_facets(in_metric(polytope.points), stretch, flatness_, polytope.hull);
  }
}

}  // namespace taut::detail
