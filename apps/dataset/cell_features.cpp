#include <algorithm>
#include <cfloat>
#include <memory>
#include <ranges>
#include <utility>

#include "dataset/mesh_features.hpp"
#include "dataset/region_features.hpp"
#include "io/write/escapes.hpp"
#include "io/write/long_text.hpp"
#include "places/sphere_regions.hpp"

namespace taut::data {
namespace {

struct described_cells {
  const dataset* read;
  detail_level level;
  int dimension = 2;
  clip_box box{};
  cell_map cells{};          ///< In 3D, with no regions.
  voronoi_diagram solids{};  ///< In 3D, what is not in `cells`.
  std::vector<std::int32_t> vertex_of{};
  std::vector<std::uint64_t> sites{};
  std::vector<std::string> field_names{};
  std::vector<io::field_kind> field_kinds{};
  std::vector<std::vector<std::string>> keys{};
};

/// That of its points, with a size even if they have none.
clip_box box_round(const polygon_set& clip) {
  clip_box box{{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};
  for (const point2<double> at : clip.points) {
    box = {{std::min(box.low[0], at.x), std::min(box.low[1], at.y)},
           {std::max(box.high[0], at.x), std::max(box.high[1], at.y)}};
  }
  return box.low[0] < box.high[0] && box.low[1] < box.high[1] ? box : clip_box{{0, 0}, {1, 1}};
}

void find_cells(described_cells& all, any_executor on, const cell_request& request) {
  const dataset& read = *all.read;
  const polygon_set* const clip = request.clip ? &*request.clip : nullptr;
  if (read.geographic && read.system) {
    places::ground_cells found = places::sphere_cells(
        on, *read.system, places::all_degrees(read.nearest(), read.dimension), request.box, clip);
    all.cells = std::move(found.cells);
    all.vertex_of = std::move(found.vertex_of);
    all.box = clip != nullptr ? box_round(*clip) : found.box;
    return;
  }
  triangulation mesh = read.has_weights() ? weighted_delaunay(on, read.exact(), read.values)
                                          : delaunay(on, read.exact());
  voronoi_diagram diagram = voronoi(on, read.exact(), mesh,
                                    clip != nullptr ? box_round(*clip) : request.box, read.values);
  all.vertex_of = std::move(std::exchange(mesh, {}).vertex_of);
  all.box = diagram.box;
  all.dimension = read.dimension;
  if (read.dimension == 2) {
    all.cells = cell_polygons(on, diagram, clip);
  } else {
    all.cells = {{},
                 std::move(diagram.sizes),
                 std::move(diagram.centroids),
                 std::move(diagram.offsets),
                 std::move(diagram.neighbours),
                 std::move(diagram.face_sizes)};
    all.solids = std::move(diagram);
  }
}

void describe_fields(described_cells& all) {
  const dataset& read = *all.read;
  all.field_names = io::distinct_names(
      read.kept.names(),
      {"site", "area", "volume", "centroid", "centroid_x", "centroid_y", "centroid_z", "neighbours",
       "face_sizes", "vertices", "polygons", "faces", "wkt"},
      "input_");
  std::vector<std::uint64_t> rows(all.sites.size());
  std::ranges::transform(all.sites, rows.begin(),
                         [&](std::uint64_t site) { return read.points.index(site); });
  all.field_kinds = read.kept.kinds(rows);
}

void add_fields(const described_cells& all, std::vector<std::string> cells, io::feature& shape) {
  cells.resize(all.field_names.size());
  for (std::size_t k = 0; k < cells.size(); ++k) {
    io::property& own = shape.properties.emplace_back(all.field_names[k], io::plain_text{cells[k]});
    if (all.field_kinds[k] != io::field_kind::text) {
      own.value.emplace<io::numeral>(cells[k].ends_with("inf") ? "" : std::move(cells[k]))
          .is_whole = all.field_kinds[k] == io::field_kind::integer;
    }
  }
}

void add_neighbours(const described_cells& all, std::size_t site, io::feature& shape) {
  io::numeral_list rows;
  io::numeral_list sizes;
  for (std::size_t f = all.cells.offsets[site]; f < all.cells.offsets[site + 1]; ++f) {
    if (all.cells.neighbours[f] >= 0) {
      rows.items.emplace_back(all.read->points.index(all.cells.neighbours[f]));
      sizes.items.emplace_back(all.cells.face_sizes[f]);
    }
  }
  shape.properties.insert(shape.properties.end(), {{"neighbours", rows}, {"face_sizes", sizes}});
}

template <class Places>
io::property vertex_list(const io::vertex_table& points, const Places& chosen) {
  io::numeral_list all{.items = {}, .width = static_cast<std::size_t>(points.dimension)};
  for (const std::uint64_t place : chosen) {
    const std::span own = points.nearest.subspan(place * all.width, all.width);
    all.items.insert(all.items.end(), own.begin(), own.end());
  }
  return {"vertices", std::move(all)};
}

void add_polygons(const described_cells& all, std::size_t site, io::feature& shape) {
  const io::region_view region = shape.region.emplace(io::region_view::of(all.cells.regions, site));
  if (all.level == detail_level::lists) {
    const std::size_t first = region.rings[region.polygons.front()];
    shape.properties.insert(
        shape.properties.end(),
        {vertex_list(shape.points, region.corners()),
         {"polygons", polygon_list(region, [first](std::size_t k) { return k - first; })}});
  }
}

/// The faces that have neighbours come first, in their order.
void add_faces(const described_cells& all, std::size_t site, io::feature& shape) {
  struct solid {
    std::vector<std::vector<std::int32_t>> faces;
    std::vector<std::uint64_t> vertices;
    std::vector<std::int32_t> triangles;
  };
  const auto own = std::make_shared<solid>();
  for (const bool is_side : {false, true}) {
    for (std::size_t f = all.cells.offsets[site]; f < all.cells.offsets[site + 1]; ++f) {
      if (const std::span ring = all.solids.ring(all.solids.rings[f]);
          is_side == (all.cells.neighbours[f] < 0)) {
        std::vector<std::int32_t>& face = own->faces.emplace_back(ring.begin(), ring.end());
        std::reverse(face.begin(), all.solids.rings[f] < 0 ? face.end() : face.begin());
        own->vertices.insert(own->vertices.end(), face.begin(), face.end());
        for (std::size_t k = 2; k < face.size(); ++k) {
          own->triangles.insert(own->triangles.end(), {face[0], face[k - 1], face[k]});
        }
      }
    }
  }
  std::ranges::sort(own->vertices);
  own->vertices.erase(std::ranges::unique(own->vertices).begin(), own->vertices.end());
  shape.owner = own;
  shape.vertices = own->vertices;
  shape.mesh = {own->triangles, 3, 3};
  const auto face = [own](std::size_t f) {
    std::string text;
    io::append_indices(text, own->faces[f], ", ", [&](std::uint64_t v) {
      return std::ranges::lower_bound(own->vertices, v) - own->vertices.begin();
    });
    return text;
  };
  if (all.level == detail_level::lists) {
    shape.properties.insert(shape.properties.end(),
                            {vertex_list(shape.points, own->vertices),
                             {"faces", io::long_list{own->faces.size(), face}}});
  }
}

io::feature cell_feature(const described_cells& all, std::size_t k) {
  const bool exists = k < all.sites.size();
  const std::size_t site = exists ? all.sites[k] : 0;
  const std::uint64_t row = exists ? all.read->points.index(site) : 0;
  const double size = exists ? all.cells.sizes[site] : 0;
  const char* const measure = all.dimension == 2 ? "area" : "volume";
  io::numeral_list centroid;
  std::vector<std::string> columns;
  for (int axis = 0; axis < all.dimension; ++axis) {
    centroid.items.emplace_back(exists ? all.cells.centroids[(site * all.dimension) + axis] : 0);
    columns.push_back(fmt::format("centroid_{}", "xyz"[axis]));
  }
  io::feature shape{.points = all.dimension == 2 ? table_of_doubles(all.cells.regions)
                                                 : io::vertex_table::of(all.solids.vertices, 3),
                    .properties = {{"site", row}, {measure, size}, {"centroid", centroid, columns}},
                    .caption = fmt::format("site {}: {} {}", row, measure, size)};
  add_fields(all,
             exists ? all.read->kept.typed_cells(all.read->points.index(site), all.field_kinds)
                    : std::vector<std::string>{},
             shape);
  if (exists && all.level == detail_level::lists) {
    add_neighbours(all, site, shape);
  }
  if (exists && all.dimension == 2) {
    add_polygons(all, site, shape);
  } else if (exists && all.level != detail_level::measures) {
    add_faces(all, site, shape);
  }
  return shape;
}

}  // namespace

io::feature_set cell_features(const dataset& read, any_executor on, const cell_request& request) {
  const auto found = std::make_shared<described_cells>(&read, request.level);
  find_cells(*found, on, request);
  for (std::size_t place = 0; place < found->vertex_of.size(); ++place) {
    const std::int32_t vertex = found->vertex_of[place];
    if (vertex < 0 || std::cmp_equal(vertex, place)) {
      found->sites.push_back(place);
    }
  }
  describe_fields(*found);

  io::feature_set all = read.features();
  all.dimension = found->dimension;
  all.count = found->sites.size();
  all.has_outlines = all.dimension == 2;
  all.list_name = "cells";
  all.overall = read.first_properties(0, true);
  io::numeral_list box;
  for (const auto& corner : {found->box.low, found->box.high}) {
    box.items.insert(box.items.end(), corner.begin(), corner.begin() + all.dimension);
  }
  all.overall.push_back({"clip", box});
  all.heading = fmt::format("{} cells of {} points, by columns {}{}{}", all.count, read.count,
                            read.columns, read.system ? ", in " + read.system->name : "",
                            read.geographic ? ", measured in metres" : "");
  if (read.has_weights()) {
    all.overall.push_back(hidden_rows(read, found->vertex_of));
    all.heading += fmt::format("; {} hidden", std::ranges::count(found->vertex_of, -1));
  }
  if (request.level == detail_level::surfaces) {
    for (const std::uint64_t site : found->sites) {
      found->keys.push_back({std::to_string(read.points.index(site))});
    }
    all.has_meshes = true;
    all.key_names = {"site"};
    all.keys = found->keys;
  }
  all.at = [found](std::size_t k) { return cell_feature(*found, k); };
  return all;
}

}  // namespace taut::data
