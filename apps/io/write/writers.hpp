// A writer for each format. Printed numbers read back to the same values.
#pragma once

#include <array>
#include <string_view>

#include "io/bytes/output_file.hpp"
#include "io/write/features.hpp"

namespace taut::io {

void write_summary(output_file& out, const feature_set& all);
void write_indices(output_file& out, const feature_set& all);
void write_csv(output_file& out, const feature_set& all);
void write_wkt(output_file& out, const feature_set& all);
void write_json(output_file& out, const feature_set& all);
void write_geojson(output_file& out, const feature_set& all);
void write_geopackage(output_file& out, const feature_set& all);
void write_shapefile(output_file& out, const feature_set& all);
void write_flatgeobuf(output_file& out, const feature_set& all);
void write_parquet(output_file& out, const feature_set& all);
void write_svg(output_file& out, const feature_set& all);
void write_obj(output_file& out, const feature_set& all);
void write_ply(output_file& out, const feature_set& all);
void write_stl(output_file& out, const feature_set& all);
void write_off(output_file& out, const feature_set& all);
void write_vtk(output_file& out, const feature_set& all);
void write_npy(output_file& out, const feature_set& all);

/// For a table of a type such as f8, in this machine's byte order.
std::string npy_header(std::string_view type, std::size_t rows, std::size_t columns);

/// The triangulations that a format suits.
enum class meshes : std::uint8_t {
  none,
  any,
  one,       ///< With no groups.
  flat,      ///< Of 2D points.
  map,       ///< The same, with their z if they have one.
  surfaces,  ///< With no tetrahedra, and with any z.
  solids,    ///< Any, and with any z.
};

struct output_format {
  std::string_view name;
  std::string_view extension;
  void (*write)(output_file&, const feature_set&);
  int dimension;  ///< Of the convex shapes that it suits: 0 for any, and -1 for none.
  meshes suits;
};

inline constexpr std::array<output_format, 17> output_formats{
    {{"summary", ".txt", write_summary, 0, meshes::any},
     {"indices", ".indices", write_indices, 0, meshes::any},
     {"json", ".json", write_json, 0, meshes::any},
     {"csv", ".csv", write_csv, 0, meshes::any},
     {"npy", ".npy", write_npy, -1, meshes::one},
     {"wkt", ".wkt", write_wkt, 2, meshes::none},
     {"geojson", ".geojson", write_geojson, 2, meshes::map},
     {"gpkg", ".gpkg", write_geopackage, 2, meshes::map},
     {"shp", ".shp", write_shapefile, 2, meshes::map},
     {"fgb", ".fgb", write_flatgeobuf, 2, meshes::map},
     {"parquet", ".parquet", write_parquet, 2, meshes::map},
     {"svg", ".svg", write_svg, 0, meshes::flat},
     {"obj", ".obj", write_obj, 3, meshes::surfaces},
     {"ply", ".ply", write_ply, 3, meshes::surfaces},
     {"stl", ".stl", write_stl, 3, meshes::surfaces},
     {"off", ".off", write_off, 3, meshes::surfaces},
     {"vtk", ".vtk", write_vtk, -1, meshes::solids}}};

}  // namespace taut::io
