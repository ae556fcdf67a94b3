#include "dataset/hull_features.hpp"

#include <algorithm>
#include <cmath>

#include "dataset/hull_properties.hpp"
#include "places/ground.hpp"

namespace taut::data {
namespace {

using io::feature;
using io::feature_set;
using io::numeral;
using io::property;
using names = std::vector<std::string>;

/// The least and the greatest coordinate of a ring on an axis, short enough for a caption.
std::string range_of(const dataset& read, std::span<const std::uint64_t> ring, int axis) {
  if (ring.empty()) {
    return "0 to 0";
  }
  const auto value = [&, all = read.nearest()](std::uint64_t place) {
    return all[(2 * place) + axis];
  };
  const auto brief = [&](std::uint64_t place) {
    const std::string full = read.text(place, axis);
    return full.size() <= 12 ? full : full.substr(0, 5) + "…" + full.substr(full.size() - 5);
  };
  const auto [low, high] = std::ranges::minmax(ring, {}, value);
  return brief(low) + " to " + brief(high);
}

/// Of a ring of geographic points. Without `all_measures`, only the area and the perimeter.
hull_measures on_ground(const dataset& read, const std::optional<places::chart>& chart,
                        std::span<const std::uint64_t> ring, bool all_measures) {
  if (!chart || !read.system) {
    return {};
  }
  hull_measures found = (all_measures ? places::ground_measures : places::ground_size)(
      *read.system, *chart, places::degrees_at(read.nearest(), read.dimension, ring));
  for (std::uint64_t& end : std::span{found.diameter_pair}.first(ring.empty() ? 0 : 2)) {
    end = ring[end];
  }
  std::ranges::sort(found.diameter_pair);
  return found;
}

}  // namespace

measured_hulls rings_of(const dataset& read, const charted_points& plane, any_executor executor,
                        bool all_measures) {
  const any_host_points2 points{first_axes(plane.exact(), 2)};
  measured_hulls found;
  if (read.grouped()) {
    found.rings = convex_hulls_by_label(executor, points, read.points.labels);
  } else {
    found.rings.indices = convex_hull(executor, points).indices;
    found.rings.offsets = {0, found.rings.indices.size()};
  }
  if (!read.geographic) {
    found.measures = measure(executor, points, found.rings);
  }
  for (std::size_t g = 0; read.geographic && g < found.rings.size(); ++g) {
    found.measures.push_back(on_ground(read, plane.chart(g), found.rings.ring(g), all_measures));
  }
  return found;
}

namespace {

feature_set one_ring(const dataset& read, executors& on) {
  const charted_points plane{read};
  const std::optional<places::chart> chart = plane.chart(0);
  const auto hull = std::make_shared<hull2>(
      convex_hull(on.for_hull(read.points.size(), 2), any_host_points2{plane.exact()}));
  if (chart) {
    const hull_measures size = on_ground(read, chart, hull->indices, false);
    hull->area = size.area;
    hull->perimeter = size.perimeter;
  }
  feature_set all = read.features();
  all.is_one_shape = true;
  all.captions[0] += fmt::format(" Hull vertices: {}. Area: {:.6g}{}.", hull->indices.size(),
                                 hull->area, read.geographic ? " m²" : "");
  if (read.decimals) {  // A picture has only their shape.
    all.captions[1] = fmt::format("x from {}, y from {}", range_of(read, hull->indices, 0),
                                  range_of(read, hull->indices, 1));
  }
  all.at = [&read, hull, chart, backend = backend_of(on, read)](std::size_t /*only*/) {
    feature shape = hull_feature(read, 0, chart, hull->indices, hull->dimension);
    shape.properties.insert(shape.properties.end(),
                            {{"area", hull->area}, {"perimeter", hull->perimeter}, backend});
    return shape;
  };
  return all;
}

void add_measures(feature& shape, const hull_measures& m) {
  const bool empty = shape.vertices.empty();
  io::numeral_list corners{.items = {}, .width = 2};
  names corner_columns;
  std::string rectangle = fmt::format("area {}, corners", m.min_rectangle.area);
  for (int k = 1; const point2<double> corner : m.min_rectangle.corners) {
    corner_columns.insert(corner_columns.end(),
                          {fmt::format("corner{}_x", k), fmt::format("corner{}_y", k)});
    rectangle += fmt::format("\n           {} {}", corner.x, corner.y);
    ++k;
    if (!empty) {
      corners.items.insert(corners.items.end(), {corner.x, corner.y});
    }
  }
  if (std::ranges::none_of(corners.items, &std::string::empty, &numeral::text) && !empty) {
    shape.dashed.assign(std::begin(m.min_rectangle.corners), std::end(m.min_rectangle.corners));
  }
  const auto unless_missing = [missing = empty || std::isnan(m.width)](std::string words) {
    return missing ? "" : std::move(words);
  };
  add_centroid(shape, std::array{m.centroid.x, m.centroid.y});
  add_diameter(shape, m.diameter, m.diameter_pair);
  shape.properties.insert(
      shape.properties.end(),
      {{"width", m.width, {}, unless_missing(fmt::format("{}", m.width))},
       {"min_rectangle",
        std::vector<property>{{"area", m.min_rectangle.area, names{"rectangle_area"}},
                              {"corners", corners, corner_columns}},
        {},
        ""},
       {.name = "rectangle", .words = unless_missing(rectangle)}});
}

feature_set measured_rings(const dataset& read, executors& on, bool all_measures) {
  const auto plane = std::make_shared<charted_points>(read);
  const auto found = std::make_shared<measured_hulls>(
      rings_of(read, *plane, on.for_hull(read.points.size(), 2), all_measures));
  const auto circles = std::make_shared<std::vector<enclosing_ball>>();
  if (all_measures && !read.geographic) {
    *circles = min_balls(on.for_hull(read.points.size(), 2), plane->exact(), found->rings);
  }
  const std::size_t vertices = found->rings.indices.size();
  feature_set all = read.features();
  all.heading += fmt::format(", with {} vertices in all", vertices);
  all.captions[0] += fmt::format(" Hulls: {}. Their vertices: {}.", found->rings.size(), vertices);
  all.captions[1] = all_measures ? "Dashed: the smallest rectangle." : "";
  all.at = [&read, plane, found, circles, all_measures](std::size_t g) {
    const hull2_groups& hulls = found->rings;
    const bool exists = g < hulls.size();
    const hull_measures m = exists ? found->measures[g] : hull_measures{};
    feature shape = exists
                        ? hull_feature(read, g, plane->chart(g), hulls.ring(g), hulls.dimension(g))
                        : hull_feature(read, g, {}, {}, -1);
    shape.properties.insert(shape.properties.end(), {{"area", m.area}, {"perimeter", m.perimeter}});
    shape.caption = (read.count_of(g) == 0 ? "" : fmt::format("{} points, ", read.count_of(g))) +
                    fmt::format("area {:.6g}, perimeter {:.6g}", m.area, m.perimeter);
    if (all_measures) {
      add_measures(shape, m);
      if (!read.geographic) {
        add_ball(shape, 2, exists ? (*circles)[g] : enclosing_ball{});
      }
    }
    return shape;
  };
  return all;
}

}  // namespace

feature_set hull_features(const dataset& read, executors& on, const solid_options& options) {
  if (read.dimension == 3) {
    return solid_features(read, on, options);
  }
  return read.grouped() ? measured_rings(read, on, false) : one_ring(read, on);
}

feature_set measure_features(const dataset& read, executors& on) {
  return read.dimension == 3 ? solid_features(read, on, {.measured = true})
                             : measured_rings(read, on, true);
}

}  // namespace taut::data
