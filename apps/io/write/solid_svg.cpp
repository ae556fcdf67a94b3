// A shaded view of 3D hulls, from above and to one side, with z upwards.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <taut/geometry/enclose.hpp>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/solid_writers.hpp"
#include "io/write/svg_plot.hpp"

namespace taut::io {
namespace {

using direction = point3<double>;

// They are at right angles, within rounding.
constexpr direction rightwards{0.8, 0.6, 0};
constexpr direction upwards{-0.28235294, 0.37647059, 0.88235294};
constexpr direction to_viewer{0.52941176, -0.70588235, 0.47058824};
constexpr direction to_light{0.1, -0.62, 0.778};

/// Hulls with more vertices than this in all are drawn by polytopes that enclose them.
constexpr std::size_t most_drawn_vertices = 2000;

/// Of an eighth of p, which cannot overflow.
double share_along(direction axis, point3<double> p) {
  return (axis.x * (p.x / 8)) + (axis.y * (p.y / 8)) + (axis.z * (p.z / 8));
}

point2<double> on_screen(point3<double> p) {
  return {share_along(rightwards, p), share_along(upwards, p)};
}

/// The facets that face the viewer. A hull with none is a line through its vertices.
void draw_solid(output_file& out, const svg_plot& plot, std::span<const point3<double>> points,
                const hull3& hull, std::size_t hue) {
  const auto outline = [&](std::span<const std::uint64_t> indices) {
    std::vector<point2<double>> ring(indices.size());
    std::ranges::transform(indices, ring.begin(),
                           [&](std::uint64_t i) { return on_screen(points[i]); });
    return plot.outline(ring);
  };
  constexpr std::array<std::array<double, 3>, 6> colours{{{96, 150, 250},
                                                          {250, 150, 70},
                                                          {80, 200, 130},
                                                          {235, 105, 125},
                                                          {175, 135, 245},
                                                          {225, 200, 80}}};
  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
    const direction normal{8 * hull.planes[f].x, 8 * hull.planes[f].y, 8 * hull.planes[f].z};
    const double towards = share_along(to_viewer, normal);
    if (towards > 0 || hull.dimension == 2) {
      const double lit = 0.62 + (0.38 * share_along(to_light, normal) * (towards < 0 ? -1 : 1));
      const auto& [red, green, blue] = colours.at(hue % colours.size());
      out.print("<polygon fill=\"#{:02x}{:02x}{:02x}\" points=\"{}\"/>\n", std::lround(red * lit),
                std::lround(green * lit), std::lround(blue * lit), outline(hull.facet(f)));
    }
  }
  if (hull.planes.empty() && !hull.indices.empty()) {
    out.print("<polyline stroke-width=\"4\" stroke-linecap=\"round\" points=\"{}\"/>\n",
              outline(std::array{hull.indices.front(), hull.indices.back()}));
  }
}

}  // namespace

void write_svg(output_file& out, const solid_report& report) {
  const std::span points = report.points();
  std::vector<point2<double>> outermost;
  std::vector<double> depths(report.hulls.size());
  double volume = 0;
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    const hull3& hull = report.hulls[g];
    for (const std::uint64_t index : hull.indices) {
      outermost.push_back(on_screen(points[index]));
      depths[g] += share_along(to_viewer, points[index]) / static_cast<double>(hull.indices.size());
    }
    if (!std::isfinite(depths[g])) {
      throw invalid_input{"a picture needs coordinates within the range of doubles"};
    }
    volume += hull.volume;
  }
  std::vector<std::size_t> far_to_near(depths.size());
  std::iota(far_to_near.begin(), far_to_near.end(), std::size_t{0});
  far_to_near.resize(std::min(far_to_near.size(), svg_plot::most_groups));
  std::ranges::stable_sort(far_to_near, {}, [&](std::size_t g) { return depths[g]; });

  const svg_plot plot{out, outermost};
  cpu host;
  const std::size_t budget =
      std::max<std::size_t>(most_drawn_vertices / (depths.size() + 1), 8) * 2;
  for (const std::size_t g : far_to_near) {
    const hull3& hull = report.hulls[g];
    out.write(
        R"(<g stroke="#0f172a" stroke-opacity="0.35" stroke-width="0.6" stroke-linejoin="round">)");
    if (report.grouped()) {
      out.print("<title>{}: volume {:.6g}</title>",
                xml_text(joined(report.read->groups.keys[g], ", ")), hull.volume);
    }
    if (hull.dimension == 3 && hull.indices.size() > budget) {
      const enclosure coarse = enclose(host, points, hull, budget);
      draw_solid(out, plot, coarse.points, coarse.hull, g);
    } else {
      draw_solid(out, plot, points, hull, g);
    }
    out.write("</g>\n");
  }
  plot.finish(
      fmt::format("Points: {}. Vertices: {}. Volume: {}.", report.read->count, outermost.size(),
                  std::isfinite(volume) ? fmt::format("{:.6g}", volume) : measure_in_words(volume)),
      fmt::format("Seen from +x, -y and above, with z upwards.{}",
                  far_to_near.size() < depths.size()
                      ? fmt::format(" Groups drawn: {}.", far_to_near.size())
                      : ""));
}

}  // namespace taut::io
