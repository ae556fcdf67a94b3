// Features as GeoPackage, Shapefile, FlatGeobuf and GeoParquet, which modules encode.
#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "io/bytes/letter_case.hpp"
#include "io/modules/modules.hpp"
#include "io/write/escapes.hpp"
#include "io/write/geometries.hpp"
#include "io/write/writers.hpp"

namespace taut::io {
namespace {

/// use(cells, geometry), for each hull or simplex.
template <class Use>
void for_each_record(const feature_set& all, Use use) {
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    std::vector<std::string> cells = all.grouped() ? all.keys[k] : std::vector<std::string>{};
    for (std::size_t t = 0; t < shape.mesh.size(); ++t) {
      cells.resize(all.key_names.size());
      for (const std::int32_t corner : shape.mesh[t]) {
        cells.push_back(std::to_string(shape.points.index(corner)));
      }
      cells.resize(all.key_names.size() + 3);
      use(cells, map_geometry{shape, t, all.dimension});
    }
    if (!all.has_meshes) {
      for (named_cell& cell : cells_of(shape, shape.properties)) {
        cells.push_back(std::move(cell.text));
      }
      use(cells, map_geometry{shape});
    }
  }
}

/// These formats tell no letter cases apart, and have some names of their own.
std::vector<layer_field> fields_of(const feature_set& all) {
  std::vector<layer_field> fields;
  for (const char* const name : std::span{corner_names}.first(all.has_meshes ? 3 : 0)) {
    fields.push_back({name, field_kind::integer});
  }
  const feature first = all.at(0);
  for (const named_cell& cell :
       all.has_meshes ? std::vector<named_cell>{} : cells_of(first, first.properties)) {
    fields.push_back({cell.column, cell.kind});
  }
  std::vector<std::string> keys = key_columns(all);
  std::set<std::string> taken{"fid", "geom", "geometry"};
  for (layer_field& field : fields) {
    while (!taken.insert(lower_case(field.name)).second) {
      field.name.insert(0, "input_");
    }
  }
  for (std::size_t k = 0; k < keys.size(); ++k) {
    while (!taken.insert(lower_case(keys[k])).second) {
      keys[k].insert(0, "group_");
    }
    fields.insert(fields.begin() + static_cast<std::ptrdiff_t>(k), {keys[k], key_kind(all, k)});
  }
  return fields;
}

void write_layer(const layer_library& library, const std::string& format, output_file& out,
                 const feature_set& all) {
  constexpr geometry_type polygon = 3;
  constexpr geometry_type with_z = 0x80000000;
  layer_schema schema{fields_of(all)};
  if (all.system != nullptr) {
    const projections& systems = proj(out.name() + ": a coordinate system");
    schema.system =
        format == "parquet" ? systems.as_json(*all.system) : systems.as_wkt(*all.system);
  }
  std::set<geometry_type> types;
  for_each_record(all, [&](const auto& /*cells*/, const map_geometry& own) {
    if (own.is_empty() && format == "fgb") {  // GDAL would leave it out.
      throw file_error{out.name(),
                       "one of the shapes is empty, which FlatGeobuf cannot hold: GeoPackage can"};
    }
    types.insert(own.type());
  });
  const bool is_mixed = types.size() != 1;
  const bool as_polygons = format == "shp" && is_mixed;  // A Shapefile has one type.
  geometry_type type = is_mixed ? 0 : *types.begin();
  type = as_polygons ? polygon : type;
  const bool has_z = all.has_meshes && all.dimension == 3;
  // GeoPandas opens no layer of any type with z, and a GeoPackage holds heights without that.
  type |= has_z && (type != 0 || format != "gpkg") ? with_z : 0;
  in_module(out.name(), [&] {
    const auto writer = library.create({.format = format,
                                        .layer = std::filesystem::path{out.name()}.stem().string(),
                                        .stays_empty = types.empty()},
                                       schema, type);
    for_each_record(all, [&](const std::vector<std::string>& cells, const map_geometry& own) {
      writer->add(cells, own.wkb(as_polygons));
    });
    const std::vector<layer_file> files = writer->finish();
    out.write(files.at(0).bytes);
    for (const layer_file& file : std::span{files}.subspan(1)) {
      out.beside(file.extension).write(file.bytes);
    }
  });
}

}  // namespace

void write_geopackage(output_file& out, const feature_set& all) {
  write_layer(gdal("GeoPackage"), "gpkg", out, all);
}

void write_shapefile(output_file& out, const feature_set& all) {
  if (extension_of(out.name()) != ".shp") {
    throw file_error{out.name(),
                     "a Shapefile is several files, so it needs a name that ends in .shp"};
  }
  out.outdates({".prj", ".qix", ".sbn", ".sbx"});
  write_layer(gdal("a Shapefile"), "shp", out, all);
}

void write_flatgeobuf(output_file& out, const feature_set& all) {
  write_layer(gdal("FlatGeobuf"), "fgb", out, all);
}

void write_parquet(output_file& out, const feature_set& all) {
  write_layer(arrow("Parquet"), "parquet", out, all);
}

}  // namespace taut::io
