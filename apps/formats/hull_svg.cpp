// A picture of the points and their hull. Its size is bounded by its pixels, not by the input.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/hull_writers.hpp"

namespace taut::formats {
namespace {

constexpr int plot_pixels = 720;
constexpr int margin = 24;
constexpr int caption_pixels = 44;
constexpr int least_width = 420;         ///< Room for the caption.
constexpr int dot_pixels = 2;            ///< Points in one cell of this size share a dot.
constexpr std::size_t most_marks = 200;  ///< More vertices than this would hide the outline.

/// Maps the hull's bounding box into the plot, with equal scales and y upwards.
class viewport {
 public:
  explicit viewport(const hull_report& report) {
    if (!report.points.empty()) {
      low_ = high_ = report.points.front();
    }
    for (const std::uint64_t index : report.hull.indices) {
      const point2<double> p = report.points[index];
      low_ = {std::min(low_.x, p.x), std::min(low_.y, p.y)};
      high_ = {std::max(high_.x, p.x), std::max(high_.y, p.y)};
    }
    shrink_ = std::isfinite(high_.x - low_.x) && std::isfinite(high_.y - low_.y) ? 1 : 0.5;
    span_ = std::max(gap(low_.x, high_.x), gap(low_.y, high_.y));
  }

  /// In [0, plot_pixels] on both axes.
  [[nodiscard]] point2<double> map(point2<double> p) const {
    if (span_ == 0) {
      return {0, 0};
    }
    return {gap(low_.x, p.x) / span_ * plot_pixels, gap(p.y, high_.y) / span_ * plot_pixels};
  }

  [[nodiscard]] point2<double> size() const { return map({high_.x, low_.y}); }

 private:
  [[nodiscard]] double gap(double from, double to) const {
    return (to * shrink_) - (from * shrink_);
  }

  point2<double> low_{};
  point2<double> high_{};
  double shrink_ = 1;  ///< Keeps the widest range finite.
  double span_ = 0;
};

/// One stroke for each run of occupied cells in a row.
void draw_points(output_file& out, const hull_report& report, const viewport& view) {
  constexpr std::size_t side = (plot_pixels / dot_pixels) + 2;  // The last of a row stays empty.
  std::vector<bool> occupied(side * side);
  for (const point2<double> p : report.points) {
    const point2<double> at = view.map(p);
    occupied[(std::lround(at.y / dot_pixels) * side) + std::lround(at.x / dot_pixels)] = true;
  }
  out.print(R"(<path stroke="#475569" stroke-width="2.2" stroke-linecap="round" fill="none" d=")");
  for (std::size_t cell = 0; cell < occupied.size(); ++cell) {
    const std::size_t first = cell;
    while (occupied[cell]) {
      ++cell;
    }
    if (cell != first) {
      out.print("M{} {}h{}", first % side * dot_pixels, first / side * dot_pixels,
                (cell - first - 1) * dot_pixels);
    }
  }
  out.print("\"/>\n");
}

void draw_hull(output_file& out, const hull_report& report, const viewport& view) {
  const auto& indices = report.hull.indices;
  out.print(R"(<polygon fill="#2563eb" fill-opacity="0.08" stroke="#2563eb" stroke-width="1.5" )"
            R"(stroke-linejoin="round" points=")");
  point2<double> last{-1, -1};
  for (const std::uint64_t index : indices) {
    const point2<double> at = view.map(report.points[index]);
    if (indices.size() <= most_marks || std::hypot(at.x - last.x, at.y - last.y) >= 0.5) {
      out.print("{:.2f},{:.2f} ", at.x, at.y);
      last = at;
    }
  }
  out.print("\"/>\n");
  if (indices.size() <= most_marks) {
    for (const std::uint64_t index : indices) {
      const point2<double> p = report.points[index];
      out.print(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3.5" fill="#dc2626">)", view.map(p).x,
                view.map(p).y);
      out.print("<title>point {}: {}, {}</title></circle>\n", index, report.coordinate(index, 0),
                report.coordinate(index, 1));
    }
  }
}

/// The least and the greatest coordinate of the hull on an axis, short enough for the caption.
std::string range_of(const hull_report& report, int axis) {
  if (report.hull.indices.empty()) {
    return "0 to 0";
  }
  const auto value = [&](std::uint64_t index) {
    return axis == 0 ? report.points[index].x : report.points[index].y;
  };
  const auto brief = [&](std::uint64_t index) {
    const std::string full = report.coordinate(index, axis);
    if (report.exact == nullptr) {
      return fmt::format("{:.7g}", value(index));
    }
    return full.size() <= 12 ? full : full.substr(0, 5) + "…" + full.substr(full.size() - 5);
  };
  const auto [low, high] = std::ranges::minmax(report.hull.indices, {}, value);
  return brief(low) + " to " + brief(high);
}

}  // namespace

void write_svg(output_file& out, const hull_report& report) {
  const viewport view{report};
  const int plot_width = static_cast<int>(std::ceil(view.size().x));
  const int width = std::max(plot_width, least_width) + (2 * margin);
  const int caption_top = static_cast<int>(std::ceil(view.size().y)) + (2 * margin);
  out.print(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
      "<g transform=\"translate({2} {3})\">\n",
      width, caption_top + caption_pixels, (width - plot_width) / 2, margin);
  draw_points(out, report, view);
  draw_hull(out, report, view);
  out.print("</g>\n<g font-family=\"sans-serif\" font-size=\"13\" fill=\"#0f172a\">\n");
  out.print("<text x=\"{}\" y=\"{}\">Points: {}. Hull vertices: {}. Area: {:.6g}.</text>\n", margin,
            caption_top + 8, report.points.size(), report.hull.indices.size(), report.hull.area);
  out.print("<text x=\"{}\" y=\"{}\">x from {}, y from {}</text>\n", margin, caption_top + 28,
            range_of(report, 0), range_of(report, 1));
  out.print("</g>\n</svg>\n");
}

}  // namespace taut::formats
