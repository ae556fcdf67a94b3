// What taut asks of GDAL and of Arrow: layers, which are tables that may have a geometry in each
// row. Failures throw std::runtime_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/modules/rasters.hpp"

namespace taut::io {

enum class field_kind : std::uint8_t { integer, real, text, geometry };

struct layer_field {
  std::string name;
  field_kind kind;
  std::string system{};  ///< Of a geometry other than the main one.
};

struct layer_schema {
  std::vector<layer_field> fields;  ///< The main geometry comes before any others.
  std::string system{};             ///< Of that geometry, as PROJ reads it; empty for none.
};

/// A polygon has no positions but those of the rings that follow it.
enum class part_kind : std::uint8_t { feature, points, polygon, line, ring };

/// Where a feature starts, or a part of its geometry. Each lasts until the next.
struct part_start {
  std::uint64_t first;
  part_kind kind;
};

/// The positions of one geometry after the other.
struct position_list {
  std::vector<double> coordinates;  ///< x, y and z, which is NaN if the geometry has none.
  std::vector<std::size_t> ends;    ///< For each geometry, the positions up to its last.
  std::vector<part_start> parts{};  ///< Among the positions. They leave out the features.

  void start(part_kind kind) { parts.push_back({coordinates.size() / 3, kind}); }
};

/// Some rows of one field. A real has `numbers`, where NaN is missing. A geometry has `positions`,
/// or else WKB in `cells`. All others have text there, which is empty if it is missing.
struct field_values {
  std::vector<double> numbers;
  std::vector<std::string> cells;
  position_list positions;
  bool is_single = false;  ///< The numbers were floats.
};

struct row_batch {
  std::size_t rows = 0;
  std::vector<field_values> fields;
};

class layer_reader {
 public:
  virtual ~layer_reader() = default;

  /// The next rows, with the same distinct fields each time. There are none at the end.
  virtual row_batch next(std::span<const std::size_t> fields) = 0;

  layer_schema schema;
  double share_read = 0;
};

struct layer_file {
  std::string extension;
  std::string bytes;
};

class layer_writer {
 public:
  virtual ~layer_writer() = default;

  /// A cell for each field but the geometry; an empty number is missing.
  virtual void add(std::span<const std::string> cells, std::string_view wkb) = 0;

  /// The main file, and any that go beside it.
  virtual std::vector<layer_file> finish() = 0;
};

struct layer_request {
  std::string format;        ///< gpkg, shp, fgb or parquet.
  std::string path{};        ///< Of a file to read; if it is empty, the file is
  std::string_view bytes{};  ///< these, which outlive the reader.
  std::string layer{};       ///< Its name.
  bool stays_empty = false;  ///< Of one to write.
};

/// What WKB calls the geometries of a layer that is written: 0 for several types.
using geometry_type = std::uint32_t;

class layer_library {
 public:
  virtual ~layer_library() = default;

  /// The names of the file's layers that have geometries.
  [[nodiscard]] virtual std::vector<std::string> layers_in(const layer_request& file) const = 0;
  [[nodiscard]] virtual std::unique_ptr<layer_reader> open(const layer_request& file) const = 0;

  /// The schema has no geometry field. Its system is WKT for GDAL, and PROJJSON for Arrow.
  [[nodiscard]] virtual std::unique_ptr<layer_writer> create(const layer_request& file,
                                                             const layer_schema& schema,
                                                             geometry_type type) const = 0;
};

class gis_library : public layer_library, public raster_library {
 public:
  /// Adds a geometry in WKB or PostGIS's EWKB, and returns the SRID of the latter, or else 0.
  virtual std::uint32_t add_positions(std::string_view wkb, position_list& positions) const = 0;

  /// The WKT of a GeoTIFF file's coordinate system; empty if it has none.
  [[nodiscard]] virtual std::string system_of_geotiff(std::string_view bytes) const = 0;
};

}  // namespace taut::io
