// A raster as a file, which is written window by window, and whole or not at all.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <taut/geometry/interpolate.hpp>

#include "io/bytes/output_file.hpp"
#include "io/modules/modules.hpp"

namespace taut::io {

inline constexpr std::array<std::string_view, 3> raster_formats{"tif", "npy", "png"};

/// Failures throw file_error.
class raster_file {
 public:
  /// With no format, the extension names it. Throws at once what would fail later for sure.
  raster_file(const std::string& path, std::string format);

  void start(const raster& whole, const coordinate_system* system);

  /// NaN stands for no data. Windows may come in any order.
  void put(const raster& window, std::span<const double> values);

  void commit();

 private:
  output_file out_;
  std::string format_;
  raster whole_;
  std::unique_ptr<raster_writer> writer_;
};

}  // namespace taut::io
