#include "dataset/hull_features.hpp"

#include <algorithm>
#include <cmath>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/measure.hpp>

#include "dataset/charted_points.hpp"
#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "places/ground.hpp"

namespace taut::data {
namespace {

using io::feature;
using io::feature_set;
using io::numeral;
using io::property;
using names = std::vector<std::string>;

/// With the properties that every hull has.
feature hull_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                     std::span<const std::uint64_t> vertices, int dimension) {
  constexpr std::array shapes{"empty", "a point", "a segment", "a polygon", "a solid"};
  feature shape{read.vertex_table(), vertices, nullptr, read.first_properties(group, true)};
  shape.chart = chart;
  shape.properties.push_back(
      {"dimension", dimension, {}, fmt::format("{} ({})", dimension, shapes.at(dimension + 1))});
  shape.properties.push_back({"vertices", io::vertex_indices{}});
  return shape;
}

property backend_of(const executors& on, const dataset& read) {
  const bool is_wide_solid = read.dimension == 3 && read.decimals;
  return {.name = "backend", .words = on.on_gpu() && !is_wide_solid ? "gpu" : "cpu"};
}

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

struct measured_hulls {
  hull2_groups rings;
  std::vector<hull_measures> measures;
};

/// Of x and y.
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
  io::numeral_list pair;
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
  if (!empty) {
    pair.items = {shape.points.row(m.diameter_pair[0]), shape.points.row(m.diameter_pair[1])};
  }
  if (std::ranges::none_of(corners.items, &std::string::empty, &numeral::text) && !empty) {
    shape.dashed.assign(std::begin(m.min_rectangle.corners), std::end(m.min_rectangle.corners));
  }
  const auto unless_missing = [missing = empty || std::isnan(m.width)](std::string words) {
    return missing ? "" : std::move(words);
  };
  property centroid{"centroid", io::numeral_list{{m.centroid.x, m.centroid.y}},
                    names{"centroid_x", "centroid_y"}};
  if (empty) {
    centroid.value = numeral{};
    centroid.words = "";
  }
  const std::string ends = empty ? ""
                                 : fmt::format("{}, between points {} and {}", m.diameter,
                                               pair.items[0].text, pair.items[1].text);
  shape.properties.insert(
      shape.properties.end(),
      {centroid,
       {"diameter", m.diameter, {}, ends},
       {"diameter_pair", pair, names{"diameter_from", "diameter_to"}, ""},
       {"width", m.width, {}, unless_missing(fmt::format("{}", m.width))},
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
  const std::size_t vertices = found->rings.indices.size();
  feature_set all = read.features();
  all.heading += fmt::format(", with {} vertices in all", vertices);
  all.captions[0] += fmt::format(" Hulls: {}. Their vertices: {}.", found->rings.size(), vertices);
  all.captions[1] = all_measures ? "Dashed: the smallest rectangle." : "";
  all.at = [&read, plane, found, all_measures](std::size_t g) {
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
    }
    return shape;
  };
  return all;
}

/// Under a vertex budget, `outer` has the polytope's own vertices; otherwise just its hull counts.
feature solid_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                      const enclosure& outer, bool budgeted) {
  const hull3& hull = outer.hull;
  feature shape = hull_feature(read, group, chart, hull.indices, hull.dimension);
  shape.solid = &hull;
  shape.caption = fmt::format("volume {:.6g}", hull.volume);
  std::vector<property>& own = shape.properties;
  if (budgeted) {
    const std::span corners{reinterpret_cast<const double*>(outer.points.data()),
                            3 * outer.points.size()};
    shape.points = {corners, [corners](std::uint64_t place, int axis) {
                      return numeral{corners[(3 * place) + axis]}.text;
                    }};
    shape.points.dimension = 3;
    own.push_back({"coordinates", io::long_list{outer.points.size(), [corners](std::size_t k) {
                                                  return io::joined(corners.subspan(3 * k, 3),
                                                                    ", ");
                                                }}});
  }
  const auto listed = [&read, budgeted](std::span<const std::uint64_t> places) {
    std::string text;
    for (const std::uint64_t place : places) {
      text +=
          (text.empty() ? "" : ", ") + std::to_string(budgeted ? place : read.points.index(place));
    }
    return text;
  };
  const auto plane_text = [&hull](std::size_t f) {
    const plane& p = hull.planes[f];
    return fmt::format("{}, {}, {}, {}", p.x, p.y, p.z, io::json_number(p.offset));
  };
  own.insert(own.end(),
             {{"triangles",
               io::long_list{hull.triangles.size(),
                             [&hull, listed](std::size_t t) { return listed(hull.triangles[t]); }}},
              {"facets",
               io::long_list{hull.planes.size(),
                             [&hull, listed](std::size_t f) { return listed(hull.facet(f)); }},
               names{"facets"}},
              {"planes", io::long_list{hull.planes.size(), plane_text}},
              {.name = "triangles", .words = std::to_string(hull.triangles.size())},
              {"area", hull.area},
              {"volume", hull.volume}});
  if (budgeted) {
    const double share = outer.added_volume / (hull.volume - outer.added_volume);
    const std::string added = std::isfinite(outer.added_volume) ? numeral{outer.added_volume}.text
                                                                : "too large for a double";
    own.push_back({"added_volume", outer.added_volume, {}, ""});
    own.push_back(
        {.name = "added",
         .words = added + (std::isfinite(share)
                               ? fmt::format(" ({:.3g}% of the hull's volume)", 100 * share)
                               : "")});
  }
  return shape;
}

enclosure enclosed(const dataset& read, std::size_t group, const hull3& hull, any_executor executor,
                   const any_host_points3& points, std::uint64_t max_vertices) {
  try {
    return enclose(executor.host(), points, hull, max_vertices);
  } catch (const invalid_input& fault) {
    throw invalid_input{
        (read.grouped() ? "group " + io::joined(read.groups.keys[group], ", ") + ": " : "") +
        fault.what()};
  }
}

/// Whether x, y and z have different units.
bool is_uneven(const dataset& read) {
  return read.geographic ||
         (read.system && !read.system->geographic && read.system->height_unit != 1);
}

/// In metres, if the points are geographic, and else in the unit of x and y.
void measure_on_ground(const dataset& read, std::optional<places::chart> chart,
                       std::span<const double> coordinates, hull3& hull) {
  if (read.system) {
    const places::solid_size size =
        places::ground_solid(*read.system, chart.value_or(places::chart{}), coordinates,
                             hull.triangles, hull.dimension < 3);
    hull.area = size.area;
    hull.volume = size.volume;
  }
}

/// A group's hull, or with a budget the polytope round it, measured as it is to be written.
enclosure final_solid(const dataset& read, const charted_points& plane, std::size_t group,
                      hull3 own, any_executor executor, std::optional<std::uint64_t> max_vertices) {
  enclosure outer = max_vertices ? enclosed(read, group, own, executor,
                                            any_host_points3{plane.exact()}, *max_vertices)
                                 : enclosure{};
  if (is_uneven(read)) {
    measure_on_ground(read, plane.chart(group), read.nearest(), own);
    measure_on_ground(
        read, plane.chart(group),
        {reinterpret_cast<const double*>(outer.points.data()), 3 * outer.points.size()},
        outer.hull);
    outer.added_volume = outer.hull.volume - own.volume;
  }
  return max_vertices ? std::move(outer) : enclosure{.points = {}, .hull = std::move(own)};
}

/// For a caption: of the solids, or with none of the groups' hulls.
std::string totals_of(const hull3_groups& hulls, std::span<const enclosure> solids) {
  std::size_t vertices = solids.empty() ? hulls.indices.size() : 0;
  double volume = 0;
  for (std::size_t g = 0; solids.empty() && g < hulls.size(); ++g) {
    volume += hulls.parts[g].volume;
  }
  for (const enclosure& own : solids) {
    vertices += own.hull.indices.size();
    volume += own.hull.volume;
  }
  return fmt::format(
      " Vertices: {}. Volume: {}.", vertices,
      std::isfinite(volume) ? fmt::format("{:.6g}", volume) : "too large for a double");
}

void add_outline(feature& shape, const measured_hulls& outlines, std::size_t group) {
  const bool exists = group < outlines.rings.size();
  shape.outline = exists ? outlines.rings.ring(group) : shape.outline;
  shape.properties.push_back({"outline_area", exists ? outlines.measures[group].area : 0});
}

/// Groups' hulls stay in the arrays that they share, and are cut out one at a time.
feature_set solids(const dataset& read, executors& on, std::optional<std::uint64_t> max_vertices,
                   bool outlined) {
  const any_executor executor = on.for_hull(read.points.size(), 3);
  const auto plane = std::make_shared<charted_points>(read);
  const any_host_points3 points{plane->exact()};
  feature_set all = read.features();
  const auto hulls = std::make_shared<hull3_groups>(
      read.grouped() ? convex_hulls_by_label(executor, points, read.points.labels)
                     : hull3_groups{});
  const auto found = std::make_shared<std::vector<enclosure>>();
  for (std::size_t g = 0; g < all.count && (max_vertices || !read.grouped() || is_uneven(read));
       ++g) {
    hull3 own = read.grouped() ? hulls->hull(g) : convex_hull(executor, points);
    found->push_back(final_solid(read, *plane, g, std::move(own), executor, max_vertices));
  }
  const auto outlines = std::make_shared<measured_hulls>(
      outlined ? rings_of(read, *plane, executor, false) : measured_hulls{});
  all.has_outlines = outlined;
  all.is_one_shape = !read.grouped();
  all.captions[0] += totals_of(*hulls, *found);
  all.at = [&read, plane, hulls, found, outlines, outlined, budgeted = max_vertices.has_value(),
            backend = backend_of(on, read)](std::size_t g) {
    const auto cut = std::make_shared<enclosure>();
    if (found->empty() && g < hulls->size()) {
      cut->hull = hulls->hull(g);
    }
    feature shape =
        solid_feature(read, g, plane->chart(g), g < found->size() ? (*found)[g] : *cut, budgeted);
    if (outlined) {
      add_outline(shape, *outlines, g);
    }
    shape.owner = cut;
    shape.properties.push_back(backend);
    return shape;
  };
  return all;
}

}  // namespace

feature_set hull_features(const dataset& read, executors& on,
                          std::optional<std::uint64_t> max_vertices, bool outlined) {
  if (read.dimension == 3) {
    return solids(read, on, max_vertices, outlined && !max_vertices);
  }
  return read.grouped() ? measured_rings(read, on, false) : one_ring(read, on);
}

feature_set measure_features(const dataset& read, executors& on) {
  return measured_rings(read, on, true);
}

}  // namespace taut::data
