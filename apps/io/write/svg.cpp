// A picture of features. Solids are shaded, and seen from above and to one side with z upwards.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include <taut/geometry/enclose.hpp>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/svg_plot.hpp"
#include "io/write/writers.hpp"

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

/// More simplices than this in all are drawn as pixels.
constexpr std::size_t most_drawn_simplices = 40'000;

/// Of an eighth of p, which cannot overflow.
double share_along(direction axis, point3<double> p) {
  return (axis.x * (p.x / 8)) + (axis.y * (p.y / 8)) + (axis.z * (p.z / 8));
}

std::span<const point3<double>> in_space(std::span<const double> coordinates) {
  return {reinterpret_cast<const point3<double>*>(coordinates.data()), coordinates.size() / 3};
}

/// Where the picture has the points at these places.
std::vector<point2<double>> on_screen(std::span<const double> coordinates, int dimension,
                                      std::span<const std::uint64_t> places) {
  std::vector<point2<double>> ring(places.size());
  std::ranges::transform(places, ring.begin(), [&](std::uint64_t i) {
    return dimension == 2 ? point2{coordinates[2 * i], coordinates[(2 * i) + 1]}
                          : point2{share_along(rightwards, in_space(coordinates)[i]),
                                   share_along(upwards, in_space(coordinates)[i])};
  });
  return ring;
}

std::string tooltip(const feature_set& all, std::size_t k, const feature& shape) {
  return "<title>" +
         xml_text((all.grouped() ? joined(all.keys[k], ", ") + ": " : "") + shape.caption) +
         "</title>";
}

/// With a mark on each vertex, unless they are many.
void draw_lone_ring(output_file& out, const svg_plot& plot, const feature& shape) {
  const auto ring = on_screen(shape.points.nearest, 2, shape.vertices);
  out.print(R"(<polygon fill="#2563eb" fill-opacity="0.08" stroke="#2563eb" stroke-width="1.5" )"
            R"(stroke-linejoin="round" points="{}"/>)"
            "\n",
            plot.outline(ring));
  for (std::size_t k = 0; ring.size() <= svg_plot::most_marks && k < ring.size(); ++k) {
    const std::uint64_t place = shape.vertices[k];
    out.print(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3.5" fill="#dc2626">)", plot.map(ring[k]).x,
              plot.map(ring[k]).y);
    out.print("<title>point {}: {}, {}</title></circle>\n", shape.points.index(place),
              shape.points.text(place, 0), shape.points.text(place, 1));
  }
}

const char* colour_of(std::size_t k) {
  // Told apart with any colour vision, after Okabe and Ito.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  return colours.at(k % colours.size());
}

/// use(from, to) in pixels, for each edge. One that two triangles share comes twice.
template <class Use>
void for_each_edge(const svg_plot& plot, const feature& shape, Use use) {
  const auto pixel = [&](std::size_t place) {
    return plot.map({shape.points.nearest[2 * place], shape.points.nearest[(2 * place) + 1]});
  };
  for (std::size_t t = 0; t < shape.mesh.size(); ++t) {
    const auto corners = shape.mesh[t];
    for (std::size_t k = 0; k < (corners.size() == 3 ? 3 : 1); ++k) {
      use(pixel(corners[k]), pixel(corners[(k + 1) % corners.size()]));
    }
  }
}

void draw_mesh(output_file& out, const svg_plot& plot, const feature_set& all, std::size_t k) {
  const feature shape = all.at(k);
  out.print(R"(<path fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" d=")",
            colour_of(k), shape.mesh.width == 1 ? 4 : 0.6);
  std::optional<point2<double>> pen;
  for_each_edge(plot, shape, [&](point2<double> from, point2<double> to) {
    if (std::exchange(pen, to) != from) {
      out.print("M{:.1f} {:.1f}", from.x, from.y);
    }
    out.print("L{:.1f} {:.1f}", to.x, to.y);
  });
  out.print("\">{}</path>\n", tooltip(all, k, shape));
}

/// For more edges than would load: the cells that any of them crosses, two to a pixel.
void draw_crossed_cells(output_file& out, const svg_plot& plot, const feature_set& all) {
  constexpr int side = (2 * svg_plot::side_pixels) + 1;
  std::vector<bool> crossed(std::size_t{side} * side);
  for (std::size_t k = 0; k < all.count; ++k) {
    for_each_edge(plot, all.at(k), [&](point2<double> from, point2<double> to) {
      const int steps =
          1 + static_cast<int>(2 * std::max(std::fabs(to.x - from.x), std::fabs(to.y - from.y)));
      for (int step = 0; step <= steps; ++step) {
        const auto cell = [&](double a, double b) {
          return static_cast<std::size_t>(2 * (a + ((b - a) * step / steps)));
        };
        crossed.at((side * cell(from.y, to.y)) + cell(from.x, to.x)) = true;
      }
    });
  }
  draw_runs(out, fmt::format(R"svg(stroke="{}" transform="scale(0.5)")svg", colour_of(0)), side, 1,
            1, [&](int column, int row) { return crossed[(side * row) + column]; });
}

void draw_ring(output_file& out, const svg_plot& plot, const feature_set& all, std::size_t k) {
  const char* const colour = colour_of(k);
  const feature shape = all.at(k);
  out.print(
      R"(<polygon fill="{0}" fill-opacity="0.25" stroke="{0}" stroke-linejoin="round" points="{1}">{2}</polygon>)"
      "\n",
      colour, plot.outline(on_screen(shape.points.nearest, 2, shape.vertices)),
      tooltip(all, k, shape));
  if (!shape.dashed.empty()) {
    out.print(R"(<polygon fill="none" stroke="{}" stroke-dasharray="4 2" points="{}"/>)"
              "\n",
              colour, plot.outline(shape.dashed));
  }
}

/// The facets that face the viewer. A hull with none is a line through its vertices.
void draw_facets(output_file& out, const svg_plot& plot, std::span<const double> points,
                 const hull3& hull, std::size_t hue) {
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
                std::lround(green * lit), std::lround(blue * lit),
                plot.outline(on_screen(points, 3, hull.facet(f))));
    }
  }
  if (hull.planes.empty() && !hull.indices.empty()) {
    out.print(
        "<polyline stroke-width=\"4\" stroke-linecap=\"round\" points=\"{}\"/>\n",
        plot.outline(on_screen(points, 3, std::array{hull.indices.front(), hull.indices.back()})));
  }
}

void draw_solid(output_file& out, const svg_plot& plot, const feature_set& all, std::size_t k) {
  const feature shape = all.at(k);
  const std::size_t budget = std::max<std::size_t>(most_drawn_vertices / (all.count + 1), 8) * 2;
  out.print(
      R"(<g stroke="#0f172a" stroke-opacity="0.35" stroke-width="0.6" stroke-linejoin="round">{})",
      all.grouped() ? tooltip(all, k, shape) : "");
  if (cpu host; shape.solid->dimension == 3 && shape.vertices.size() > budget) {
    const enclosure coarse = enclose(host, in_space(shape.points.nearest), *shape.solid, budget);
    draw_facets(out, plot, {&coarse.points.front().x, 3 * coarse.points.size()}, coarse.hull, k);
  } else {
    draw_facets(out, plot, shape.points.nearest, *shape.solid, k);
  }
  out.write("</g>\n");
}

void draw_feature(output_file& out, const svg_plot& plot, const feature_set& all, std::size_t k) {
  if (all.has_meshes) {
    draw_mesh(out, plot, all, k);
  } else if (all.dimension == 2 && all.is_one_shape) {
    draw_lone_ring(out, plot, all.at(k));
  } else {
    (all.dimension == 2 ? draw_ring : draw_solid)(out, plot, all, k);
  }
}

}  // namespace

void write_svg(output_file& out, const feature_set& all) {
  std::vector<point2<double>> outermost;
  std::vector<double> depths(all.count);
  bool to_scale = all.dimension == 2;
  std::size_t simplices = 0;
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    std::ranges::copy(on_screen(shape.points.nearest, all.dimension, shape.vertices),
                      std::back_inserter(outermost));
    std::ranges::copy(shape.dashed, std::back_inserter(outermost));
    to_scale = to_scale && shape.points.to_scale;
    simplices += shape.mesh.size();
    for (const std::uint64_t place :
         shape.vertices.first(all.dimension == 3 ? shape.vertices.size() : 0)) {
      depths[k] += share_along(to_viewer, in_space(shape.points.nearest)[place]) /
                   static_cast<double>(shape.vertices.size());
    }
    if (!std::isfinite(depths[k])) {
      throw invalid_input{"a picture needs coordinates within the range of doubles"};
    }
  }
  const bool as_cells = simplices > most_drawn_simplices;
  std::vector<std::size_t> far_to_near(as_cells ? 0 : std::min(all.count, svg_plot::most_groups));
  std::iota(far_to_near.begin(), far_to_near.end(), std::size_t{0});
  std::ranges::stable_sort(far_to_near, {}, [&](std::size_t k) { return depths[k]; });

  svg_plot plot{out, outermost};
  if (all.dimension == 2 && all.density != nullptr) {
    plot.draw_points(*all.density);
  }
  if (as_cells) {
    draw_crossed_cells(out, plot, all);
  }
  for (const std::size_t k : far_to_near) {
    draw_feature(out, plot, all, k);
  }
  if (to_scale) {
    plot.draw_scale();
  }
  std::string remarks =
      all.dimension == 3 ? "Seen from +x, -y and above, with z upwards." : all.captions[1];
  if (!as_cells && far_to_near.size() < all.count) {
    remarks += fmt::format("{}Groups drawn: {}.", remarks.empty() ? "" : " ", far_to_near.size());
  }
  plot.finish(all.captions[0], remarks);
}

}  // namespace taut::io
