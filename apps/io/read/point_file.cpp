#include "io/read/point_file.hpp"

#include <algorithm>
#include <array>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/readers.hpp"

namespace taut::io {
namespace {

struct input_format {
  std::string_view name;
  std::string_view extensions;
  bool (*shown_by)(std::string_view head);
  void (*read)(byte_source&, const read_options&, point_sink&);
  bool may_be_binary = false;
};

constexpr std::array<input_format, 15> known_formats{{
    {"gpkg", ".gpkg.", is_geopackage, read_geopackage, true},
    {"shp", ".shp.shz.", is_shapefile, read_shapefile, true},
    {"fgb", ".fgb.", is_flatgeobuf, read_flatgeobuf, true},
    {"parquet", ".parquet.geoparquet.", is_parquet, read_parquet, true},
    {"las", ".las.laz.", is_las, read_las, true},
    {"npy", ".npy.", is_npy, read_npy, true},
    {"ply", ".ply.", is_ply, read_ply, true},
    {"stl", ".stl.", is_text_stl, read_stl, true},
    {"off", ".off.", is_off, read_off, true},
    {"geojson", ".geojson.geojsonl.geojsons.", is_json, read_geojson},
    {"wkt", ".wkt.", is_wkt, read_wkt},
    {"obj", ".obj.", is_obj, read_obj},
    {"xyz", ".xyz.pts.", nullptr, read_xyz},
    {"qhull", "", is_qhull, read_qhull},
    {"table", ".csv.tsv.", nullptr, read_table},
}};

constexpr std::size_t sniffed_bytes = std::size_t{1} << 16;

const input_format* format_named(std::string_view name) {
  const auto* const found = std::ranges::find(known_formats, name, &input_format::name);
  return found == known_formats.end() ? nullptr : found;
}

/// That of "a.ply" and of "A.PLY.gz".
const input_format* format_of_extension(const std::string& path) {
  std::string name = lower_case(path);
  name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));
  const std::size_t dot = name.rfind('.');
  for (const input_format& format : known_formats) {
    if (dot != std::string::npos && dot + 1 != name.size() &&
        format.extensions.find(name.substr(dot) + '.') != std::string_view::npos) {
      return &format;
    }
  }
  return nullptr;
}

/// The names of an archive's members are at its end.
bool is_zipped_shapefile(const byte_source& source) {
  const std::uint64_t size = source.is_named_file() ? source.size().value_or(0) : 0;
  const std::size_t count = std::min<std::uint64_t>(size, sniffed_bytes);
  std::string room;
  return count != 0 &&
         lower_case(source.load({}, size - count, count, room)).find(".shx") != std::string::npos;
}

const input_format& recognise(byte_source& source, const input_format* by_name) {
  const std::string_view head = source.peek(sniffed_bytes);
  for (const input_format& format : known_formats) {
    // A table's rows may start with a "v", and OFF's and XYZ's with counts.
    const bool overruled =
        by_name != nullptr && ((format.name == "obj" && by_name->name == "table") ||
                               (format.name == "qhull" && by_name->name == "off"));
    if (format.shown_by != nullptr && !overruled && format.shown_by(head)) {
      return format;
    }
  }
  return by_name != nullptr ? *by_name : known_formats.back();
}

}  // namespace

std::vector<std::string> input_formats() {
  return names_of(known_formats);
}

std::string format_of_name(const std::string& path) {
  const input_format* const format = format_of_extension(path);
  return std::string{format != nullptr ? format->name : ""};
}

std::string open_format(byte_source& source, const std::string& stated) {
  undo_gzip(source);
  const input_format* format = format_named(stated);
  const std::string_view head = source.peek(sniffed_bytes);
  constexpr std::size_t layer_formats = 4;
  for (const input_format& own : std::span{known_formats}.first(layer_formats)) {
    if (format == nullptr ? own.shown_by(head) : format == &own) {
      return std::string{own.name};
    }
  }
  if (format == nullptr && head.starts_with("PK\3\4") && is_zipped_shapefile(source)) {
    return "shp";
  }
  // Binary STL starts with any 80 bytes, which may look like anything.
  if (!is_las(head) && !is_npy(head) && !is_ply(head) &&
      (format == nullptr || format->name == "stl") && is_binary_stl(source)) {
    return "stl";
  }
  undo_text_encoding(source);
  if (format == nullptr) {
    format = &recognise(source, format_of_extension(source.name()));
  }
  if (!format->may_be_binary) {
    require_text(source);
  }
  return std::string{format->name};
}

void read_points(byte_source& source, const read_options& options, point_sink& sink) {
  const std::string format = open_format(source, options.format);
  if (options.exact != nullptr && format != "table" && format != "xyz") {
    throw file_error{source.name(), "{} reads only tables, and the format here is {}",
                     option{"exact_decimal"}, format};
  }
  format_named(format)->read(source, options, sink);
}

}  // namespace taut::io
