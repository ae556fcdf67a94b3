#include "formats/svg_plot.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace taut::formats {
namespace {

constexpr int plot_pixels = 720;
constexpr int margin = 24;
constexpr int caption_pixels = 44;
constexpr int least_width = 420;  ///< Room for the caption.
constexpr int dot_pixels = 2;     ///< Points in one cell of this size share a dot.

}  // namespace

svg_plot::svg_plot(output_file& out, std::span<const point2<double>> outermost) : out_{&out} {
  if (!outermost.empty()) {
    low_ = high_ = outermost.front();
  }
  for (const point2<double> p : outermost) {
    low_ = {std::min(low_.x, p.x), std::min(low_.y, p.y)};
    high_ = {std::max(high_.x, p.x), std::max(high_.y, p.y)};
  }
  shrink_ = std::isfinite(high_.x - low_.x) && std::isfinite(high_.y - low_.y) ? 1 : 0.5;
  span_ = std::max(gap(low_.x, high_.x), gap(low_.y, high_.y));

  const point2<double> size = map({high_.x, low_.y});
  const int plot_width = static_cast<int>(std::ceil(size.x));
  const int width = std::max(plot_width, least_width) + (2 * margin);
  caption_top_ = static_cast<int>(std::ceil(size.y)) + (2 * margin);
  out.print(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
      "<g transform=\"translate({2} {3})\">\n",
      width, caption_top_ + caption_pixels, (width - plot_width) / 2, margin);
}

point2<double> svg_plot::map(point2<double> p) const {
  if (span_ == 0) {
    return {0, 0};
  }
  return {gap(low_.x, p.x) / span_ * plot_pixels, gap(p.y, high_.y) / span_ * plot_pixels};
}

// One stroke for each run of occupied cells in a row.
void svg_plot::draw_points(std::span<const point2<double>> points) const {
  constexpr std::size_t side = (plot_pixels / dot_pixels) + 2;  // The last of a row stays empty.
  std::vector<bool> occupied(side * side);
  for (const point2<double> p : points) {
    const point2<double> at = map(p);
    occupied[(std::lround(at.y / dot_pixels) * side) + std::lround(at.x / dot_pixels)] = true;
  }
  out_->print(
      R"(<path stroke="#475569" stroke-width="2.2" stroke-linecap="round" fill="none" d=")");
  for (std::size_t cell = 0; cell < occupied.size(); ++cell) {
    const std::size_t first = cell;
    while (occupied[cell]) {
      ++cell;
    }
    if (cell != first) {
      out_->print("M{} {}h{}", first % side * dot_pixels, first / side * dot_pixels,
                  (cell - first - 1) * dot_pixels);
    }
  }
  out_->print("\"/>\n");
}

std::string svg_plot::outline(std::span<const point2<double>> ring) const {
  std::string text;
  point2<double> last{-1, -1};
  for (const point2<double> p : ring) {
    const point2<double> at = map(p);
    if (ring.size() <= most_marks || std::hypot(at.x - last.x, at.y - last.y) >= 0.5) {
      text += fmt::format("{:.2f},{:.2f} ", at.x, at.y);
      last = at;
    }
  }
  return text;
}

void svg_plot::finish(std::string_view first, std::string_view second) const {
  out_->print("</g>\n<g font-family=\"sans-serif\" font-size=\"13\" fill=\"#0f172a\">\n");
  out_->print("<text x=\"{}\" y=\"{}\">{}</text>\n", margin, caption_top_ + 8, first);
  out_->print("<text x=\"{}\" y=\"{}\">{}</text>\n", margin, caption_top_ + 28, second);
  out_->print("</g>\n</svg>\n");
}

}  // namespace taut::formats
