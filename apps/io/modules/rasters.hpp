// What taut asks of GDAL for rasters. Failures throw std::runtime_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace taut::io {

struct raster_request {
  std::string path;
  std::size_t columns;
  std::size_t rows;
  double west;
  double north;
  double step;
  std::string system{};  ///< As WKT; empty for none.
};

/// Its first cell counts from the north-west.
struct cell_block {
  std::size_t column;
  std::size_t row;
  std::size_t columns;
  std::size_t rows;
};

class raster_writer {
 public:
  virtual ~raster_writer() = default;

  virtual void put(const cell_block& block, std::span<const double> values) = 0;
  virtual void finish() = 0;
};

class raster_library {
 public:
  /// A GeoTIFF's blocks have this side. One that is put in several parts is stored as often.
  static constexpr std::size_t block_side = 256;

  virtual ~raster_library() = default;

  [[nodiscard]] virtual std::unique_ptr<raster_writer> create_geotiff(
      const raster_request& file) const = 0;

  /// As PNG, from red, green, blue and opacity for each pixel.
  virtual void write_picture(const raster_request& file,
                             std::span<const std::uint8_t> pixels) const = 0;
};

}  // namespace taut::io
