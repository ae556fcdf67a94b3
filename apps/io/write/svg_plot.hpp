// The frame of a picture of points. Its size is bounded by its pixels, not by the input.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <taut/geometry/point.hpp>

#include "io/bytes/output_file.hpp"
#include "io/write/density_grid.hpp"

namespace taut::io {

/// Starts a picture of this many pixels, on white.
void start_svg(output_file& out, int width, int height);

/// A path with one stroke for each run of cells in a row that are `filled`. Cells are `pixels`
/// apart, and a stroke reaches `overhang` of them beyond its last one.
void draw_runs(output_file& out, std::string_view style, int side, int pixels, int overhang,
               const std::function<bool(int column, int row)>& filled);

struct legend_entry {
  std::string colour;
  std::string text;
};

class svg_plot {
 public:
  /// The longer side of the points' box.
  static constexpr int side_pixels = 720;

  /// More vertices than this are not drawn one by one.
  static constexpr std::size_t most_marks = 200;

  /// More groups than this would neither show nor load.
  static constexpr std::size_t most_groups = 5000;

  /// Starts the picture, with equal scales and y upwards, round the box of `outermost`. It leaves
  /// room for a legend of so many entries.
  svg_plot(output_file& out, std::span<const point2<double>> outermost, std::size_t entries);

  /// In pixels.
  [[nodiscard]] point2<double> map(point2<double> p) const;

  /// A dot for each point; or if they are too many for that, nothing.
  void draw_dots(const density_grid& density) const;

  /// Shades for the density of points that are too many for dots.
  void draw_shades(density_grid density);

  /// A bar of round length, below the points.
  void draw_scale(std::string_view unit) const;

  /// The `points` attribute of a polygon.
  [[nodiscard]] std::string outline(std::span<const point2<double>> ring) const;

  /// Ends the picture with its caption, what its shades mean, and its legend.
  void finish(const std::array<std::string, 4>& caption,
              std::span<const legend_entry> legend) const;

 private:
  [[nodiscard]] double gap(double from, double to) const {
    return (to * shrink_) - (from * shrink_);
  }

  output_file* out_;
  point2<double> low_{};
  point2<double> high_{};
  double shrink_ = 1;  ///< Keeps the widest range finite.
  double span_ = 0;
  int caption_top_ = 0;
  std::string shades_;
};

}  // namespace taut::io
