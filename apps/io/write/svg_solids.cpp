#include "io/write/svg_solids.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <taut/geometry/enclose.hpp>

namespace taut::io {
namespace {

using direction = point3<double>;

// They are at right angles, within rounding.
constexpr direction rightwards{0.8, 0.6, 0};
constexpr direction upwards{-0.28235294, 0.37647059, 0.88235294};
constexpr direction to_viewer{0.52941176, -0.70588235, 0.47058824};
constexpr direction to_light{0.1, -0.62, 0.778};

/// Solids with more vertices than this in all are drawn by polytopes that enclose them.
constexpr std::size_t most_drawn_vertices = 2000;

/// Of an eighth of p, which cannot overflow.
double share_along(direction axis, point3<double> p) {
  return (axis.x * (p.x / 8)) + (axis.y * (p.y / 8)) + (axis.z * (p.z / 8));
}

std::span<const point3<double>> in_space(std::span<const double> coordinates) {
  return {reinterpret_cast<const point3<double>*>(coordinates.data()), coordinates.size() / 3};
}

std::string lit_colour(std::size_t hue, double lit) {
  constexpr std::array<std::array<double, 3>, 6> solid_colours{{{96, 150, 250},
                                                                {250, 150, 70},
                                                                {80, 200, 130},
                                                                {235, 105, 125},
                                                                {175, 135, 245},
                                                                {225, 200, 80}}};
  const auto& [red, green, blue] = solid_colours.at(hue % solid_colours.size());
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(red * lit), std::lround(green * lit),
                     std::lround(blue * lit));
}

/// The facets that face the viewer. A hull with none is a line through its vertices.
void draw_facets(output_file& out, const svg_plot& plot, std::span<const double> points,
                 const hull3& hull, std::size_t hue) {
  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
    const direction normal{8 * hull.planes[f].x, 8 * hull.planes[f].y, 8 * hull.planes[f].z};
    const double towards = share_along(to_viewer, normal);
    if (towards > 0 || hull.dimension == 2) {
      const double lit = 0.62 + (0.38 * share_along(to_light, normal) * (towards < 0 ? -1 : 1));
      out.print("<polygon fill=\"{}\" points=\"{}\"/>\n", lit_colour(hue, lit),
                plot.outline(solid_on_screen(points, hull.facet(f))));
    }
  }
  if (hull.planes.empty() && !hull.indices.empty()) {
    out.print("<polyline stroke-width=\"4\" stroke-linecap=\"round\" points=\"{}\"/>\n",
              plot.outline(
                  solid_on_screen(points, std::array{hull.indices.front(), hull.indices.back()})));
  }
}

}  // namespace

std::vector<point2<double>> solid_on_screen(std::span<const double> coordinates,
                                            std::span<const std::uint64_t> places) {
  std::vector<point2<double>> ring(places.size());
  std::ranges::transform(places, ring.begin(), [&](std::uint64_t i) {
    return point2{share_along(rightwards, in_space(coordinates)[i]),
                  share_along(upwards, in_space(coordinates)[i])};
  });
  return ring;
}

double depth_of(const feature& shape) {
  double depth = 0;
  for (const std::uint64_t place : shape.vertices) {
    depth += share_along(to_viewer, in_space(shape.points.nearest)[place]) /
             static_cast<double>(shape.vertices.size());
  }
  if (!std::isfinite(depth)) {
    throw invalid_input{"a picture needs coordinates within the range of doubles"};
  }
  return depth;
}

std::string solid_colour(std::size_t hue) {
  return lit_colour(hue, 0.9);
}

void draw_solid(output_file& out, const svg_plot& plot, const feature& shape, std::size_t hue,
                std::size_t count, std::string_view tooltip) {
  const std::size_t budget = std::max<std::size_t>(most_drawn_vertices / (count + 1), 8) * 2;
  out.print(
      R"(<g stroke="#0f172a" stroke-opacity="0.35" stroke-width="0.6" stroke-linejoin="round">{})",
      tooltip);
  if (cpu host; shape.solid->dimension == 3 && shape.vertices.size() > budget) {
    const enclosure coarse = enclose(host, in_space(shape.points.nearest), *shape.solid, budget);
    draw_facets(out, plot, {&coarse.points.front().x, 3 * coarse.points.size()}, coarse.hull, hue);
  } else {
    draw_facets(out, plot, shape.points.nearest, *shape.solid, hue);
  }
  out.write("</g>\n");
}

}  // namespace taut::io
