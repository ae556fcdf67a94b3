// GeoPackage, Shapefile, FlatGeobuf, WKB, GeoTIFF and PNG, through GDAL.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "io/modules/layers.hpp"

namespace taut::io {
namespace {

template <auto Release>
struct releaser {
  template <class Handle>
  void operator()(Handle handle) const {
    Release(handle);
  }
};

template <class Handle, auto Release>
using owner = std::unique_ptr<std::remove_pointer_t<Handle>, releaser<Release>>;

using dataset_handle = owner<GDALDatasetH, GDALClose>;
using feature_handle = owner<OGRFeatureH, OGR_F_Destroy>;
using geometry_handle = owner<OGRGeometryH, OGR_G_DestroyGeometry>;

/// While it lives, GDAL prints nothing on this thread.
class quiet_scope {
 public:
  quiet_scope() {
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLErrorReset();
  }
  quiet_scope(const quiet_scope&) = delete;
  quiet_scope& operator=(const quiet_scope&) = delete;
  ~quiet_scope() { CPLPopErrorHandler(); }
};

void require(bool holds, const std::string& otherwise) {
  if (!holds) {
    const std::string reason = CPLGetLastErrorMsg();
    throw std::runtime_error{otherwise + (reason.empty() ? "" : ": " + reason)};
  }
}

const char* driver_of(const std::string& format) {
  if (format == "shp") {
    return "ESRI Shapefile";
  }
  return format == "gpkg" ? "GPKG" : "FlatGeobuf";
}

/// A folder in GDAL's memory.
class memory_folder {
 public:
  memory_folder() {
    static std::atomic<unsigned> made = 0;
    path_ = "/vsimem/taut-" + std::to_string(made++);
  }
  memory_folder(const memory_folder&) = delete;
  memory_folder& operator=(const memory_folder&) = delete;
  ~memory_folder() { VSIRmdirRecursive(path_.c_str()); }

  [[nodiscard]] std::string file(const std::string& extension) const {
    return path_ + "/layer" + extension;
  }

  /// The bytes must outlive the folder.
  [[nodiscard]] std::string holding(const std::string& extension, std::string_view bytes) const {
    auto* const data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(file(extension).c_str(), data, bytes.size(), FALSE));
    return file(extension);
  }

 private:
  std::string path_;
};

/// GDAL reads URLs and more into other names.
std::string plain_path(const std::string& path) {
  return "/." + std::filesystem::absolute(path).string();
}

/// Only the named driver may open it.
dataset_handle open_dataset(const layer_request& file, const memory_folder& room) {
  std::string path =
      file.path.empty() ? room.holding('.' + file.format, file.bytes) : plain_path(file.path);
  if (file.format == "shp" && (path.ends_with(".zip") || path.ends_with(".ZIP"))) {
    path = "/vsizip/{" + path + '}';
  }
  const char* const drivers[] = {driver_of(file.format), nullptr};
  dataset_handle opened{
      GDALOpenEx(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, &drivers[0], nullptr, nullptr)};
  require(opened != nullptr, std::string{"GDAL cannot read this as "} + drivers[0]);
  return opened;
}

std::string wkt_of(OGRSpatialReferenceH system) {
  char* text = nullptr;
  const char* const options[] = {"FORMAT=WKT2_2019", nullptr};
  if (system != nullptr) {
    OSRExportToWktEx(system, &text, &options[0]);
  }
  const owner<char*, VSIFree> freed{text};
  // A GeoPackage's layer with no system has one of these.
  return text == nullptr || std::string_view{OSRGetName(system)}.starts_with("Undefined ") ? ""
                                                                                           : text;
}

/// The pieces of a compound curve are one part.
void add_part(OGRGeometryH geometry, OGRwkbGeometryType outer, position_list& positions) {
  const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
  if (type == wkbPoint) {
    positions.start(part_kind::points);
  } else if (OGR_GT_IsSurface(type) != 0) {
    positions.start(part_kind::polygon);
  } else if (OGR_GT_IsCurve(type) != 0 && outer != wkbCompoundCurve) {
    positions.start(OGR_GT_IsSurface(outer) != 0 ? part_kind::ring : part_kind::line);
  }
  std::vector<double>& coordinates = positions.coordinates;
  const int parts = OGR_G_GetGeometryCount(geometry);
  for (int part = 0; part < parts; ++part) {
    add_part(OGR_G_GetGeometryRef(geometry, part), type, positions);
  }
  if (parts != 0 || OGR_G_IsEmpty(geometry) != 0) {
    return;
  }
  if (type == wkbCircularString) {
    throw std::runtime_error{
        "an arc bulges beyond its points: turn curves into line strings first"};
  }
  const std::size_t first = coordinates.size();
  coordinates.resize(first + (3 * static_cast<std::size_t>(OGR_G_GetPointCount(geometry))), NAN);
  constexpr int step = 3 * sizeof(double);
  double* const x = &coordinates[first];
  OGR_G_GetPoints(geometry, x, step, x + 1, step, OGR_G_Is3D(geometry) != 0 ? x + 2 : nullptr,
                  step);
}

void add_geometry(OGRGeometryH geometry, position_list& positions) {
  if (geometry != nullptr) {
    add_part(geometry, wkbUnknown, positions);
  }
  positions.ends.push_back(positions.coordinates.size() / 3);
}

geometry_handle geometry_from(std::string_view wkb) {
  OGRGeometryH made = nullptr;
  OGR_G_CreateFromWkbEx(wkb.data(), nullptr, &made, wkb.size());
  geometry_handle geometry{made};
  require(made != nullptr, "the WKB is not valid");
  return geometry;
}

/// Its fields are the geometry, the layer's own, and any column of the features' numbers.
class gdal_reader final : public layer_reader {
 public:
  explicit gdal_reader(const layer_request& file)
      : dataset_{open_dataset(file, room_)},
        layer_{GDALDatasetGetLayerByName(dataset_.get(), file.layer.c_str())} {
    require(layer_ != nullptr, "the layer cannot be read");
    schema = {{{"geometry", field_kind::geometry}}, wkt_of(OGR_L_GetSpatialRef(layer_))};
    auto* const definition = OGR_L_GetLayerDefn(layer_);
    for (; own_fields_ < OGR_FD_GetFieldCount(definition); ++own_fields_) {
      auto* const field = OGR_FD_GetFieldDefn(definition, own_fields_);
      const OGRFieldType type = OGR_Fld_GetType(field);
      const bool is_whole =
          (type == OFTInteger && OGR_Fld_GetSubType(field) != OFSTBoolean) || type == OFTInteger64;
      const field_kind other = type == OFTReal ? field_kind::real : field_kind::text;
      schema.fields.push_back({OGR_Fld_GetNameRef(field), is_whole ? field_kind::integer : other});
    }
    if (const std::string name = OGR_L_GetFIDColumn(layer_);
        !name.empty() && OGR_FD_GetFieldIndex(definition, name.c_str()) < 0) {
      schema.fields.push_back({name, field_kind::integer});
    }
    expected_ = static_cast<double>(OGR_L_GetFeatureCount(layer_, FALSE));
  }

  gdal_reader(const gdal_reader&) = delete;
  gdal_reader& operator=(const gdal_reader&) = delete;

  ~gdal_reader() override {
    const quiet_scope quiet;
    dataset_.reset();
  }

  row_batch next(std::span<const std::size_t> fields) override {
    constexpr std::size_t most_rows = 1 << 14;
    constexpr std::size_t most_coordinates = 1 << 20;
    const quiet_scope quiet;
    row_batch batch{0, std::vector<field_values>(fields.size())};
    for (;
         batch.rows < most_rows && batch.fields[0].positions.coordinates.size() < most_coordinates;
         ++batch.rows, ++done_) {
      const feature_handle feature{OGR_L_GetNextFeature(layer_)};
      require(CPLGetLastErrorType() < CE_Failure,
              "feature " + std::to_string(done_) + " cannot be read");
      if (!feature) {
        break;
      }
      for (std::size_t k = 0; k < fields.size(); ++k) {
        add_value(feature.get(), fields[k], batch.fields[k]);
      }
    }
    share_read = expected_ > 0 ? static_cast<double>(done_) / expected_ : 0;
    return batch;
  }

 private:
  void add_value(OGRFeatureH feature, std::size_t field, field_values& values) const {
    const int own = static_cast<int>(field) - 1;
    if (field == 0) {
      add_geometry(OGR_F_GetGeometryRef(feature), values.positions);
    } else if (own == own_fields_) {
      values.cells.push_back(std::to_string(OGR_F_GetFID(feature)));
    } else if (schema.fields[field].kind == field_kind::real) {
      values.is_single = OGR_Fld_GetSubType(OGR_F_GetFieldDefnRef(feature, own)) == OFSTFloat32;
      values.numbers.push_back(OGR_F_IsFieldSetAndNotNull(feature, own) != 0
                                   ? OGR_F_GetFieldAsDouble(feature, own)
                                   : NAN);
    } else {
      std::string& cell = values.cells.emplace_back(OGR_F_GetFieldAsString(feature, own));
      auto* const definition = OGR_F_GetFieldDefnRef(feature, own);
      if (const OGRFieldType type = OGR_Fld_GetType(definition);
          type == OFTDate || type == OFTDateTime) {
        std::ranges::replace(cell, '/', '-');  // As in ISO 8601.
      } else if (type == OFTInteger && OGR_Fld_GetSubType(definition) == OFSTBoolean &&
                 !cell.empty()) {
        cell = cell == "0" ? "false" : "true";  // As in GeoJSON and Parquet.
      }
    }
  }

  memory_folder room_;
  dataset_handle dataset_;
  OGRLayerH layer_;
  int own_fields_ = 0;
  double expected_ = 0;
  std::uint64_t done_ = 0;
};

class gdal_writer final : public layer_writer {
 public:
  gdal_writer(const layer_request& file, const layer_schema& schema, geometry_type type)
      : extension_{'.' + file.format},
        fields_{schema.fields},
        dataset_{GDALCreate(GDALGetDriverByName(driver_of(file.format)),
                            room_.file(extension_).c_str(), 0, 0, 0, GDT_Unknown, nullptr)} {
    require(dataset_ != nullptr, "GDAL cannot write this format");
    // With none, a GeoPackage would claim degrees.
    const std::string wkt = schema.system.empty() && file.format == "gpkg"
                                ? R"(LOCAL_CS["Undefined Cartesian SRS"])"
                                : schema.system;
    const owner<OGRSpatialReferenceH, OSRRelease> system{
        wkt.empty() ? nullptr : OSRNewSpatialReference(wkt.c_str())};
    if (system) {
      OSRSetAxisMappingStrategy(system.get(), OAMS_TRADITIONAL_GIS_ORDER);
    }
    // FlatGeobuf's index would put the features in its own order. Without it, GDAL writes no empty
    // layer.
    const char* const index = file.stays_empty ? "SPATIAL_INDEX=YES" : "SPATIAL_INDEX=NO";
    const char* const options[] = {file.format == "fgb" ? index : "ENCODING=UTF-8", nullptr};
    layer_ = GDALDatasetCreateLayer(dataset_.get(), file.layer.c_str(), system.get(),
                                    static_cast<OGRwkbGeometryType>(type),
                                    const_cast<char**>(&options[file.format == "gpkg" ? 1 : 0]));
    require(layer_ != nullptr, "GDAL cannot make the layer");
    for (const auto& [name, kind, own_system] : fields_) {
      const OGRFieldType other = kind == field_kind::real ? OFTReal : OFTString;
      const owner<OGRFieldDefnH, OGR_Fld_Destroy> field{
          OGR_Fld_Create(name.c_str(), kind == field_kind::integer ? OFTInteger64 : other)};
      require(OGR_L_CreateField(layer_, field.get(), TRUE) == OGRERR_NONE,
              "GDAL cannot make the field " + name);
    }
    require(OGR_L_StartTransaction(layer_) == OGRERR_NONE, "GDAL cannot start the file");
  }

  void add(std::span<const std::string> cells, std::string_view wkb) override {
    constexpr std::size_t longest_in_dbf = 254;
    const quiet_scope quiet;
    const feature_handle feature{OGR_F_Create(OGR_L_GetLayerDefn(layer_))};
    for (int k = 0; k < std::ssize(cells); ++k) {
      require(extension_ != ".shp" || cells[k].size() <= longest_in_dbf,
              "a Shapefile holds no text of over 254 bytes, as in " + fields_[k].name);
      if (cells[k].empty() && fields_[k].kind != field_kind::text) {
        OGR_F_SetFieldNull(feature.get(), k);
      } else {
        OGR_F_SetFieldString(feature.get(), k, cells[k].c_str());
      }
    }
    OGR_F_SetGeometryDirectly(feature.get(), geometry_from(wkb).release());
    require(OGR_L_CreateFeature(layer_, feature.get()) == OGRERR_NONE,
            "GDAL cannot write a feature");
  }

  std::vector<layer_file> finish() override {
    const quiet_scope quiet;
    require(OGR_L_CommitTransaction(layer_) == OGRERR_NONE, "GDAL cannot finish the layer");
    dataset_.reset();
    require(CPLGetLastErrorType() < CE_Failure, "GDAL cannot finish the file");
    std::vector<layer_file> files;
    for (const std::string extension : {extension_.c_str(), ".shx", ".dbf", ".prj", ".cpg"}) {
      vsi_l_offset size = 0;
      if (const GByte* const data =
              VSIGetMemFileBuffer(room_.file(extension).c_str(), &size, FALSE)) {
        files.push_back({extension, {reinterpret_cast<const char*>(data), size}});
      }
    }
    return files;
  }

 private:
  memory_folder room_;
  std::string extension_;
  std::vector<layer_field> fields_;
  dataset_handle dataset_;
  OGRLayerH layer_;
};

/// While it lives, GDAL writes no second file for what a format cannot hold.
class single_file_scope : quiet_scope {
 public:
  single_file_scope() { CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO"); }
  single_file_scope(const single_file_scope&) = delete;
  single_file_scope& operator=(const single_file_scope&) = delete;
  ~single_file_scope() { CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", nullptr); }
};

void require_no_failure() {
  require(CPLGetLastErrorType() < CE_Failure, "GDAL cannot write the file");
}

class geotiff_writer final : public raster_writer {
 public:
  explicit geotiff_writer(const raster_request& file) {
    const single_file_scope quiet;
    const char* const options[] = {"TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=3",
                                   "ZLEVEL=1",  "BIGTIFF=IF_SAFER", "NUM_THREADS=ALL_CPUS",
                                   nullptr};
    dataset_.reset(GDALCreate(GDALGetDriverByName("GTiff"), plain_path(file.path).c_str(),
                              static_cast<int>(file.columns), static_cast<int>(file.rows), 1,
                              GDT_Float64, &options[0]));
    require(dataset_ != nullptr, "GDAL cannot make the file");
    double transform[] = {file.west, file.step, 0, file.north, 0, -file.step};
    GDALSetGeoTransform(dataset_.get(), &transform[0]);
    GDALSetProjection(dataset_.get(), file.system.c_str());
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset_.get(), 1), NAN);
    require_no_failure();
  }

  geotiff_writer(const geotiff_writer&) = delete;
  geotiff_writer& operator=(const geotiff_writer&) = delete;

  ~geotiff_writer() override {
    const single_file_scope quiet;
    dataset_.reset();
  }

  void put(const cell_block& block, std::span<const double> values) override {
    const single_file_scope quiet;
    auto* const band = GDALGetRasterBand(dataset_.get(), 1);
    const auto columns = static_cast<int>(block.columns);
    const auto rows = static_cast<int>(block.rows);
    require(
        GDALRasterIO(band, GF_Write, static_cast<int>(block.column), static_cast<int>(block.row),
                     columns, rows, const_cast<double*>(values.data()), columns, rows, GDT_Float64,
                     0, 0) == CE_None,
        "GDAL cannot write the file");
    // Small blocks share the file's, which should be stored only once.
    cached_ += values.size();
    if (cached_ >= most_cached) {
      cached_ = 0;
      require(GDALFlushRasterCache(band) == CE_None, "GDAL cannot write the file");
    }
  }

  void finish() override {
    const single_file_scope quiet;
    dataset_.reset();
    require_no_failure();
  }

 private:
  static constexpr std::size_t most_cached = std::size_t{1} << 20;

  dataset_handle dataset_;
  std::size_t cached_ = 0;
};

class gdal_library final : public gis_library {
 public:
  gdal_library() {
    const quiet_scope quiet;
    GDALAllRegister();
  }

  [[nodiscard]] std::vector<std::string> layers_in(const layer_request& file) const override {
    const quiet_scope quiet;
    const memory_folder room;
    const dataset_handle opened = open_dataset(file, room);
    std::vector<std::string> names;
    for (int k = 0; k < GDALDatasetGetLayerCount(opened.get()); ++k) {
      if (auto* const layer = GDALDatasetGetLayer(opened.get(), k);
          OGR_L_GetGeomType(layer) != wkbNone) {
        names.emplace_back(OGR_L_GetName(layer));
      }
    }
    return names;
  }

  [[nodiscard]] std::unique_ptr<layer_reader> open(const layer_request& file) const override {
    const quiet_scope quiet;
    return std::make_unique<gdal_reader>(file);
  }

  [[nodiscard]] std::unique_ptr<layer_writer> create(const layer_request& file,
                                                     const layer_schema& schema,
                                                     geometry_type type) const override {
    const quiet_scope quiet;
    return std::make_unique<gdal_writer>(file, schema, type);
  }

  [[nodiscard]] std::unique_ptr<raster_writer> create_geotiff(
      const raster_request& file) const override {
    return std::make_unique<geotiff_writer>(file);
  }

  void write_picture(const raster_request& file,
                     std::span<const std::uint8_t> pixels) const override {
    const single_file_scope quiet;
    const auto columns = static_cast<int>(file.columns);
    const auto rows = static_cast<int>(file.rows);
    const dataset_handle held{
        GDALCreate(GDALGetDriverByName("MEM"), "", columns, rows, 4, GDT_Byte, nullptr)};
    require(held && GDALDatasetRasterIO(held.get(), GF_Write, 0, 0, columns, rows,
                                        const_cast<std::uint8_t*>(pixels.data()), columns, rows,
                                        GDT_Byte, 4, nullptr, 4, 4 * columns, 1) == CE_None,
            "GDAL cannot hold the picture");
    require(dataset_handle{GDALCreateCopy(GDALGetDriverByName("PNG"), plain_path(file.path).c_str(),
                                          held.get(), FALSE, nullptr, nullptr, nullptr)} != nullptr,
            "GDAL cannot write the file");
    require_no_failure();
  }

  std::uint32_t add_positions(std::string_view wkb, position_list& positions) const override {
    const quiet_scope quiet;
    // GDAL reads EWKB but for its SRID, which a bit of the type announces and which follows it.
    constexpr char has_srid = 0x20;
    std::uint32_t srid = 0;
    std::string plain;
    if (const bool little = wkb.starts_with('\1');
        wkb.size() > 9 && (wkb[little ? 4 : 1] & has_srid) != 0) {
      std::memcpy(&srid, &wkb[5], sizeof srid);
      srid = little ? srid : __builtin_bswap32(srid);
      plain.append(wkb.substr(0, 5)).append(wkb.substr(9))[little ? 4 : 1] ^= has_srid;
      wkb = plain;
    }
    add_geometry(wkb.empty() ? nullptr : geometry_from(wkb).get(), positions);
    return srid;
  }

  [[nodiscard]] std::string system_of_geotiff(std::string_view bytes) const override {
    const quiet_scope quiet;
    const memory_folder room;
    const char* const drivers[] = {"GTiff", nullptr};
    const dataset_handle opened{GDALOpenEx(room.holding(".tif", bytes).c_str(), GDAL_OF_RASTER,
                                           &drivers[0], nullptr, nullptr)};
    auto* const system = opened ? GDALGetSpatialRef(opened.get()) : nullptr;
    return system != nullptr && OSRIsLocal(system) == 0 ? wkt_of(system) : "";
  }
};

}  // namespace
}  // namespace taut::io

extern "C" [[gnu::visibility("default")]] const taut::io::gis_library* taut_module() {
  static const taut::io::gdal_library library;
  return &library;
}
