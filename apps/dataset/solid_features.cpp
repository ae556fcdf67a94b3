// A dataset's 3D hulls, and the polytopes that stand in for them, described for the writers.
#include <algorithm>
#include <cmath>

#include <taut/geometry/simplify.hpp>

#include "dataset/hull_features.hpp"
#include "dataset/hull_properties.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "places/ground.hpp"

namespace taut::data {
namespace {

using io::feature;
using io::property;

/// Only a budget gives it points of its own.
struct final_solid : enclosure {
  double distance = 0;
  polytope_structure structure{};
};

/// A row for each item, whose numbers are `spelled`. A missing neighbour is -1.
template <class Row, class Spell>
io::long_list rows_of(std::size_t count, Row row, const Spell& spelled) {
  return {count, [row, spelled](std::size_t k) {
            std::string text;
            for (const std::uint64_t number : row(k)) {
              text += (text.empty() ? "" : ", ") +
                      (number == no_neighbour ? "-1" : std::to_string(spelled(number)));
            }
            return text;
          }};
}

template <class Rows, class Spell = std::identity>
io::long_list rows_of(const Rows& rows, const Spell& spelled = {}) {
  return rows_of(rows.size(), [&rows](std::size_t k) { return rows[k]; }, spelled);
}

/// Of an array that goes with the hull's facet_indices.
template <class Spell = std::identity>
io::long_list by_facet(const hull3& hull, const std::vector<std::uint64_t>& values,
                       const Spell& spelled = {}) {
  const auto row = [&hull, &values](std::size_t f) {
    return std::span{values}.subspan(hull.facet_offsets[f], hull.facet(f).size());
  };
  return rows_of(hull.planes.size(), row, spelled);
}

void add_facets(feature& shape, const hull3& hull) {
  const auto index = [row = shape.points.row](std::uint64_t place) {
    return row ? row(place) : place;
  };
  const auto plane_text = [&hull](std::size_t f) {
    const plane& p = hull.planes[f];
    return fmt::format("{}, {}, {}, {}", p.x, p.y, p.z, io::json_number(p.offset));
  };
  shape.properties.insert(
      shape.properties.end(),
      {{"triangles", rows_of(hull.triangles, index)},
       {"facets", by_facet(hull, hull.facet_indices, index), std::vector<std::string>{"facets"}},
       {"planes", io::long_list{hull.planes.size(), plane_text}},
       {.name = "triangles", .words = std::to_string(hull.triangles.size())}});
}

void add_structure(feature& shape, const final_solid& solid) {
  const polytope_structure& own = solid.structure;
  shape.properties.push_back(
      {"structure",
       std::vector<property>{{"triangles", rows_of(own.triangles)},
                             {"facets", by_facet(solid.hull, own.facet_vertices)},
                             {"facet_neighbours", by_facet(solid.hull, own.facet_neighbours)},
                             {"edges", rows_of(own.edges)},
                             {"edge_facets", rows_of(own.edge_facets)}}});
}

void add_volume_change(feature& shape, const enclosure& outer) {
  const double share = outer.added_volume / (outer.hull.volume - outer.added_volume);
  const std::string added = std::isfinite(outer.added_volume) ? io::numeral{outer.added_volume}.text
                                                              : "too large for a double";
  shape.properties.push_back({"added_volume", outer.added_volume, {}, ""});
  shape.properties.push_back(
      {.name = "added",
       .words = added + (std::isfinite(share)
                             ? fmt::format(" ({:.3g}% of the hull's volume)", 100 * share)
                             : "")});
}

/// Three rows of three, whose columns in a table are name_1x to name_3z.
property axes_property(const std::string& name, const std::string& column,
                       std::span<const point3<double>> rows, const char* row_names = "123") {
  io::numeral_list numbers{.items = {}, .width = 3};
  std::vector<std::string> columns;
  std::vector<std::string> lines;
  for (std::size_t k = 0; k < 3; ++k) {
    numbers.items.insert(numbers.items.end(), {rows[k].x, rows[k].y, rows[k].z});
    lines.push_back(fmt::format("{} {} {}", rows[k].x, rows[k].y, rows[k].z));
    for (const char axis : {'x', 'y', 'z'}) {
      columns.push_back(fmt::format("{}_{}{}", column, row_names[k], axis));
    }
  }
  return {name, numbers, columns, io::joined(lines, "\n           ")};
}

property sizes_property(const std::string& name, const std::string& column,
                        std::array<double, 3> sizes) {
  return {name, io::numeral_list{{sizes.begin(), sizes.end()}},
          std::vector{column + "_1", column + "_2", column + "_3"}, ""};
}

void add_solid_measures(feature& shape, const solid_measures& m) {
  const oriented_box& box = m.min_box;
  const auto row = [&](int k) { return point3{m.inertia[k][0], m.inertia[k][1], m.inertia[k][2]}; };
  const auto unless_empty = [&](std::string words) {
    return shape.vertices.empty() ? "" : std::move(words);
  };
  const std::array sides{2 * box.half_sides[0], 2 * box.half_sides[1], 2 * box.half_sides[2]};
  const std::array centre{box.centre.x, box.centre.y, box.centre.z};
  property axes = axes_property("principal_axes", "axis", m.principal_axes);
  const std::string axis_lines = std::exchange(axes.words, "").value_or("");
  add_centroid(shape, std::array{m.centroid.x, m.centroid.y, m.centroid.z});
  add_diameter(shape, m.diameter, m.diameter_pair);
  shape.properties.insert(
      shape.properties.end(),
      {axes_property("inertia", "inertia", std::array{row(0), row(1), row(2)}, "xyz"),
       sizes_property("principal_moments", "moment", std::to_array(m.principal_moments)),
       {.name = "moments", .words = io::joined(m.principal_moments, " ")},
       axes,
       {.name = "axes", .words = axis_lines},
       {"min_box",
        std::vector{property{"volume", box.volume, std::vector<std::string>{"box_volume"}},
                    position_property(shape, "centre", "box", centre),
                    sizes_property("sides", "box_side", sides),
                    axes_property("axes", "box_axis", box.axes)},
        {},
        ""},
       {.name = "box",
        .words =
            unless_empty(fmt::format("volume {}, sides {}", box.volume, io::joined(sides, " ")))}});
  add_ball(shape, 3, m.min_ball);
}

std::span<const double> coordinates_of(const enclosure& outer) {
  return {reinterpret_cast<const double*>(outer.points.data()), 3 * outer.points.size()};
}

feature solid_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                      const final_solid& solid, const solid_options& options) {
  const hull3& hull = solid.hull;
  feature shape = hull_feature(read, group, chart, hull.indices, hull.dimension);
  shape.solid = &hull;
  shape.caption = fmt::format("volume {:.6g}", hull.volume);
  if (options.budget) {
    shape.points = io::vertex_table::of(coordinates_of(solid), 3);
  }
  if (options.budget || options.structure) {
    shape.properties.push_back({"coordinates", io::coordinates_of(shape)});
  }
  if (!options.measured) {
    add_facets(shape, hull);
  }
  shape.properties.insert(shape.properties.end(), {{"area", hull.area}, {"volume", hull.volume}});
  if (options.budget) {
    add_volume_change(shape, solid);
  }
  if (options.tolerance) {
    shape.properties.push_back({"distance", solid.distance});
  }
  if (options.structure) {
    add_structure(shape, solid);
  }
  return shape;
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

/// Groups' hulls stay in the arrays that they share, and are cut out one at a time, unless others
/// take their places or they are measured on the ground.
class solid_set {
 public:
  solid_set(const dataset& read, any_executor executor, const solid_options& options)
      : read_{&read}, options_{options}, plane_{read} {
    const any_host_points3 points{plane_.exact()};
    if (read.grouped()) {
      hulls_ = convex_hulls_by_label(executor, points, read.points.labels);
    } else {
      found_.push_back({{.points = {}, .hull = convex_hull(executor, points)}});
    }
    if (options.measured) {
      measures_ = read.grouped() ? measure(executor, points, hulls_)
                                 : measure(executor, points, any_host_hulls{found_[0].hull});
    }
    for (std::size_t g = 0;
         g < hulls_.size() && (options.budget || options.tolerance || is_uneven(read)); ++g) {
      found_.push_back({{.points = {}, .hull = hulls_.hull(g)}});
    }
    std::vector<enclosure> polytopes = enclosures(executor.host(), points);
    for (std::size_t g = 0; g < found_.size(); ++g) {
      finish(executor.host(), points, g, options.budget ? &polytopes[g] : nullptr);
    }
    if (options.outlined) {
      outlines_ = rings_of(read, plane_, executor, false);
    }
  }

  [[nodiscard]] feature at(std::size_t g) const {
    const auto cut = std::make_shared<final_solid>();
    if (g < found_.size() && options_.structure) {
      *cut = found_[g];
    } else if (found_.empty() && g < hulls_.size()) {
      cut->hull = hulls_.hull(g);
    }
    cut->structure = options_.structure ? structure_of(cut->hull) : polytope_structure{};
    feature shape =
        solid_feature(*read_, g, plane_.chart(g),
                      g < found_.size() && !options_.structure ? found_[g] : *cut, options_);
    shape.owner = cut;
    if (options_.measured) {
      add_solid_measures(shape, g < measures_.size() ? measures_[g] : solid_measures{});
    }
    if (options_.outlined) {
      const bool exists = g < outlines_.rings.size();
      shape.outline = exists ? outlines_.rings.ring(g) : shape.outline;
      shape.properties.push_back({"outline_area", exists ? outlines_.measures[g].area : 0});
    }
    return shape;
  }

  /// For a caption.
  [[nodiscard]] std::string totals() const {
    std::size_t vertices = found_.empty() ? hulls_.indices.size() : 0;
    double volume = 0;
    for (std::size_t g = 0; found_.empty() && g < hulls_.size(); ++g) {
      volume += hulls_.parts[g].volume;
    }
    for (const enclosure& own : found_) {
      vertices += own.hull.indices.size();
      volume += own.hull.volume;
    }
    return fmt::format(
        " Vertices: {}. Volume: {}.", vertices,
        std::isfinite(volume) ? fmt::format("{:.6g}", volume) : "too large for a double");
  }

 private:
  [[nodiscard]] std::vector<enclosure> enclosures(cpu& host, const any_host_points3& points) const {
    if (!options_.budget) {
      return {};
    }
    if (!read_->grouped()) {
      return {enclose(host, points, found_[0].hull, *options_.budget)};
    }
    try {
      return enclose(host, points, hulls_, *options_.budget);
    } catch (const invalid_input& fault) {
      throw invalid_input{"group " +
                          io::joined(read_->groups.keys.at(fault.index().value_or(0)), ", ") +
                          ": " + fault.what()};
    }
  }

  /// Puts any other polytope in the hull's place, measured as it is to be written.
  void finish(cpu& host, const any_host_points3& points, std::size_t g, enclosure* outer) {
    final_solid& own = found_[g];
    if (options_.tolerance) {
      simplified_hull fewer = simplify(host, points, own.hull, *options_.tolerance);
      own.hull = std::move(fewer.hull);
      own.distance = fewer.distance;
    }
    if (is_uneven(*read_)) {
      measure_on_ground(*read_, plane_.chart(g), read_->nearest(), own.hull);
    }
    if (outer != nullptr && is_uneven(*read_)) {
      measure_on_ground(*read_, plane_.chart(g), coordinates_of(*outer), outer->hull);
      outer->added_volume = outer->hull.volume - own.hull.volume;
    }
    if (outer != nullptr) {
      own = {std::move(*outer)};
    }
  }

  const dataset* read_;
  solid_options options_;
  charted_points plane_;
  hull3_groups hulls_;
  std::vector<final_solid> found_;
  std::vector<solid_measures> measures_;
  measured_hulls outlines_;
};

}  // namespace

io::feature_set solid_features(const dataset& read, executors& on, const solid_options& options) {
  if (is_uneven(read) && (options.measured || options.tolerance)) {
    throw io::file_error{io::message::of(
        "x, y and z have different units, and this needs lengths in space: give {} with a system "
        "that has one unit, or {} for x and y",
        io::option{"to_crs"}, io::option{"dim", "2"})};
  }
  solid_options own = options;
  own.outlined = options.outlined && !options.budget;
  const auto solids = std::make_shared<solid_set>(read, on.for_hull(read.points.size(), 3), own);
  io::feature_set all = read.features();
  all.has_outlines = own.outlined;
  all.is_one_shape = !read.grouped() && !options.measured;
  all.captions[0] += solids->totals();
  all.at = [solids, backend = backend_of(on, read)](std::size_t g) {
    feature shape = solids->at(g);
    shape.properties.push_back(backend);
    return shape;
  };
  return all;
}

}  // namespace taut::data
