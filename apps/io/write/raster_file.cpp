#include "io/write/raster_file.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <utility>
#include <vector>

#include "io/write/writers.hpp"

namespace taut::io {
namespace {

class array_writer final : public raster_writer {
 public:
  explicit array_writer(const raster_request& file)
      : header_{npy_header("f8", file.rows, file.columns)},
        columns_{file.columns},
        stream_{file.path, std::ios::binary} {
    stream_ << header_;
  }

  void put(const cell_block& block, std::span<const double> values) override {
    for (std::size_t row = 0; row < block.rows; ++row) {
      stream_.seekp(static_cast<std::streamoff>(
          header_.size() + (sizeof(double) * (((block.row + row) * columns_) + block.column))));
      stream_.write(reinterpret_cast<const char*>(&values[row * block.columns]),
                    static_cast<std::streamsize>(sizeof(double) * block.columns));
    }
    require_written();
  }

  void finish() override {
    stream_.close();
    require_written();
  }

 private:
  void require_written() const {
    if (!stream_) {
      throw std::runtime_error{"cannot write: " + system_reason()};
    }
  }

  std::string header_;
  std::size_t columns_;
  std::ofstream stream_;
};

/// Colours by height, lit from the north-west. It shows evenly many of a large raster's cells.
class relief_writer final : public raster_writer {
 public:
  explicit relief_writer(raster_request file)
      : file_{std::move(file)},
        skip_{1 + ((std::max(file_.columns, file_.rows) - 1) / most_pixels)} {
    file_.columns = 1 + ((file_.columns - 1) / skip_);
    file_.rows = 1 + ((file_.rows - 1) / skip_);
    heights_.resize(file_.columns * file_.rows);
  }

  void put(const cell_block& block, std::span<const double> values) override {
    const auto first = [this](std::size_t from) { return (skip_ - (from % skip_)) % skip_; };
    for (std::size_t y = first(block.row); y < block.rows; y += skip_) {
      for (std::size_t x = first(block.column); x < block.columns; x += skip_) {
        heights_[((block.row + y) / skip_ * file_.columns) + ((block.column + x) / skip_)] =
            values[(y * block.columns) + x];
      }
    }
  }

  void finish() override {
    double low = INFINITY;
    double high = -INFINITY;
    double slopes = 0;
    double count = 0;
    for (std::size_t i = 0; i < heights_.size(); ++i) {
      if (std::isfinite(heights_[i])) {
        low = std::min(low, heights_[i]);
        high = std::max(high, heights_[i]);
        slopes += std::fabs(slope_at(i).x) + std::fabs(slope_at(i).y);
        ++count;
      }
    }
    // Values need not be lengths, so a typical slope is lit as one of a third.
    const double steepness = slopes > 0 ? count / slopes / 3 : 0;
    std::vector<std::uint8_t> pixels(4 * heights_.size());
    for (std::size_t i = 0; i < heights_.size(); ++i) {
      if (std::isfinite(heights_[i])) {
        const point2<double> slope = slope_at(i);
        const double light = (std::numbers::sqrt2 + (steepness * (slope.x + slope.y))) /
                             std::hypot(steepness * slope.x, steepness * slope.y, 1.0) / 2;
        paint((heights_[i] - low) / (high - low), light, std::span{pixels}.subspan(4 * i, 4));
      }
    }
    gdal("PNG").write_picture(file_, pixels);
  }

 private:
  static constexpr std::size_t most_pixels = 2048;

  /// To the east and the south, for a step of one pixel.
  [[nodiscard]] point2<double> slope_at(std::size_t i) const {
    const auto rise = [&](bool exists, std::size_t next) {
      return exists && std::isfinite(heights_[next] - heights_[i]) ? heights_[next] - heights_[i]
                                                                   : 0;
    };
    return {rise((i + 1) % file_.columns != 0, i + 1),
            rise(i + file_.columns < heights_.size(), i + file_.columns)};
  }

  static void paint(double share, double light, std::span<std::uint8_t> pixel) {
    constexpr std::array<std::array<double, 3>, 4> ramp{
        {{96, 160, 112}, {216, 212, 140}, {190, 140, 100}, {255, 255, 255}}};
    const double place = std::fmin(std::fmax(share, 0), 0.999) * 3;
    const auto from = static_cast<std::size_t>(place);
    for (std::size_t k = 0; k < 3; ++k) {
      const double colour =
          std::lerp(ramp.at(from).at(k), ramp.at(from + 1).at(k), std::fmod(place, 1));
      pixel[k] =
          static_cast<std::uint8_t>(colour * std::fmin(0.25 + (0.9 * std::fmax(light, 0)), 1));
    }
    pixel[3] = 255;
  }

  raster_request file_;
  std::size_t skip_;
  std::vector<double> heights_;
};

}  // namespace

raster_file::raster_file(const std::string& path, std::string format)
    : out_{path}, format_{std::move(format)} {
  if (const std::string extension = extension_of(path); format_.empty() && !extension.empty()) {
    format_ = extension == ".tiff" ? "tif" : extension.substr(1);
  }
  if (std::ranges::count(raster_formats, format_) == 0) {
    throw file_error{path, "a raster is written as .tif, .npy or .png"};
  }
  if (format_ != "npy") {
    static_cast<void>(gdal(path + ": this format"));
  }
  require_writable(path);
}

void raster_file::start(const raster& whole, const coordinate_system* system) {
  whole_ = whole;
  raster_request file{out_.handed_path(),
                      whole.columns,
                      whole.rows,
                      static_cast<double>(whole.left) * whole.step,
                      static_cast<double>(whole.top) * whole.step,
                      whole.step};
  in_module(out_.name(), [&] {
    if (format_ == "npy") {
      writer_ = std::make_unique<array_writer>(file);
    } else if (format_ == "png") {
      writer_ = std::make_unique<relief_writer>(file);
    } else {
      file.system =
          system == nullptr ? "" : proj(out_.name() + ": a coordinate system").as_wkt(*system);
      writer_ = gdal("GeoTIFF").create_geotiff(file);
    }
  });
}

void raster_file::put(const raster& window, std::span<const double> values) {
  in_module(out_.name(), [&] {
    writer_->put({static_cast<std::size_t>(window.left - whole_.left),
                  static_cast<std::size_t>(whole_.top - window.top), window.columns, window.rows},
                 values);
  });
}

void raster_file::commit() {
  in_module(out_.name(), [&] { writer_->finish(); });
  // GDAL would take an earlier file's statistics and overviews for this one's.
  const std::string own = std::filesystem::path{out_.name()}.extension().string();
  out_.outdates({own + ".aux.xml", own + ".ovr"});
  out_.commit();
}

}  // namespace taut::io
