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
void write_svg(output_file& out, const feature_set& all);
void write_obj(output_file& out, const feature_set& all);
void write_ply(output_file& out, const feature_set& all);
void write_stl(output_file& out, const feature_set& all);
void write_off(output_file& out, const feature_set& all);

struct output_format {
  std::string_view name;
  std::string_view extension;
  void (*write)(output_file&, const feature_set&);
  int dimension = 0;  ///< Of the points that it is for, or 0 for any.
};

inline constexpr std::array<output_format, 11> output_formats{
    {{"summary", ".txt", write_summary},
     {"indices", ".indices", write_indices},
     {"json", ".json", write_json},
     {"csv", ".csv", write_csv},
     {"wkt", ".wkt", write_wkt, 2},
     {"geojson", ".geojson", write_geojson, 2},
     {"svg", ".svg", write_svg},
     {"obj", ".obj", write_obj, 3},
     {"ply", ".ply", write_ply, 3},
     {"stl", ".stl", write_stl, 3},
     {"off", ".off", write_off, 3}}};

/// A 2D shape's positions, the first again at the end if it is a polygon. `wrappers` are by their
/// number, up to 3.
std::string ring_as(const feature& shape, const char* position,
                    const std::array<const char*, 4>& wrappers);

}  // namespace taut::io
