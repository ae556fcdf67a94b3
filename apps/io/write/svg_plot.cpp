#include "io/write/svg_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>
#include "io/write/escapes.hpp"

namespace taut::io {
namespace {

constexpr int plot_pixels = svg_plot::side_pixels;
constexpr int margin = 24;
constexpr int line_pixels = 20;
constexpr int caption_lines = 5;
constexpr int legend_columns = 3;
constexpr int least_width = 540;  ///< Room for the caption.
constexpr int dot_pixels = 2;     ///< Points in one cell of this size share a dot.

/// More dots than this run together.
constexpr std::uint64_t most_dots = 20'000;

/// With a blank before it.
std::string symbol_of(std::string_view unit) {
  if (unit == "metre" || unit == "foot") {
    return unit == "metre" ? " m" : " ft";
  }
  return unit.empty() ? "" : ' ' + std::string{unit == "US survey foot" ? "US ft" : unit};
}

bool takes_dots(const density_grid& density) {
  std::uint64_t points = 0;
  for (const density_grid::cell& cell : density.cells()) {
    points += cell.count;
  }
  return points <= most_dots;
}

}  // namespace

void start_svg(output_file& out, int width, int height) {
  out.print(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      width, height);
}

void draw_runs(output_file& out, std::string_view style, int side, int pixels, int overhang,
               const std::function<bool(int column, int row)>& filled) {
  out.print(R"(<path {} d=")", style);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const int first = column;
      while (column < side && filled(column, row)) {
        ++column;
      }
      if (column != first) {
        out.print("M{} {}h{}", first * pixels, row * pixels,
                  (column - first - 1 + overhang) * pixels);
      }
    }
  }
  out.write("\"/>\n");
}

svg_plot::svg_plot(output_file& out, std::span<const point2<double>> outermost, std::size_t entries)
    : out_{&out} {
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
  const int lines =
      caption_lines + ((static_cast<int>(entries) + legend_columns - 1) / legend_columns);
  start_svg(out, width, caption_top_ + (lines * line_pixels) + (margin / 2));
  out.print("<g transform=\"translate({} {})\">\n", (width - plot_width) / 2, margin);
}

point2<double> svg_plot::map(point2<double> p) const {
  if (span_ == 0) {
    return {0, 0};
  }
  return {gap(low_.x, p.x) / span_ * plot_pixels, gap(p.y, high_.y) / span_ * plot_pixels};
}

void svg_plot::draw_dots(const density_grid& density) const {
  if (!takes_dots(density)) {
    return;
  }
  constexpr std::size_t side = (plot_pixels / dot_pixels) + 1;
  std::vector<bool> occupied(side * side);
  const auto place = [](double pixel) {
    return std::lround(std::clamp(pixel, 0.0, double{plot_pixels}) / dot_pixels);
  };
  for (const auto& [column, row, count] : density.cells()) {
    const point2<double> at =
        map(density.point_at(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5));
    occupied[(place(at.y) * side) + place(at.x)] = true;
  }
  draw_runs(
      *out_,
      R"(stroke="#475569" stroke-width="2.2" stroke-linecap="round" fill="none" pointer-events="none")",
      side, dot_pixels, 0, [&](int column, int row) { return occupied[(row * side) + column]; });
}

// One rectangle for each run of like cells in a row, of which there are at most 128 by 128.
void svg_plot::draw_shades(density_grid density) {
  if (takes_dots(density)) {
    return;
  }
  constexpr std::array shades{"#dde3ea", "#c3ccd8", "#a3b0c2", "#7f8fa6", "#5a6b85", "#334155"};
  density.coarsen(3);
  const std::vector<density_grid::cell> cells = density.cells();
  const std::uint64_t most = std::ranges::max(cells, {}, &density_grid::cell::count).count;
  const auto shade_of = [&](std::size_t k) {
    return static_cast<std::size_t>(shades.size() * std::log(static_cast<double>(cells[k].count)) /
                                    std::log(static_cast<double>(most) + 1));
  };
  const auto corner = [&](std::int64_t column, std::int64_t row) {
    const point2<double> at =
        map(density.point_at(static_cast<double>(column), static_cast<double>(row)));
    return point2{std::lround(at.x), std::lround(at.y)};
  };
  std::array<std::string, shades.size()> paths;
  for (std::size_t first = 0, end = 1; first < cells.size(); first = end++) {
    while (end < cells.size() && cells[end].row == cells[first].row &&
           cells[end].column == cells[end - 1].column + 1 && shade_of(end) == shade_of(first)) {
      ++end;
    }
    const auto from = corner(cells[first].column, cells[first].row + 1);
    const auto to = corner(cells[end - 1].column + 1, cells[first].row);
    paths.at(std::min(shade_of(first), shades.size() - 1)) +=
        fmt::format("M{0} {1}h{2}v{3}h-{2}z", from.x, from.y, std::max(to.x - from.x, 1L),
                    std::max(to.y - from.y, 1L));
  }
  for (std::size_t k = 0; k < shades.size(); ++k) {
    out_->print("<path fill=\"{}\" shape-rendering=\"crispEdges\" d=\"{}\"/>\n", shades.at(k),
                paths.at(k));
  }
  shades_ = fmt::format("Shades: 1 to {} points a cell, on a log scale.", most);
}

void svg_plot::draw_scale(std::string_view unit) const {
  const double longest = span_ / 4 / shrink_;
  double length = std::pow(10.0, std::floor(std::log10(longest)));
  if (!std::isnormal(length)) {
    return;
  }
  for (const double step : {2.0, 2.5}) {
    length *= length * step <= longest ? step : 1;
  }
  const bool in_kilometres = unit == "metre" && length >= 1000;
  const double pixels = length / longest * plot_pixels / 4;
  out_->print(R"(<path stroke="#0f172a" fill="none" d="M0 {0}v5h{1:.1f}v-5"/><text x="{2:.1f}" )"
              R"(y="{3}" font-family="sans-serif" font-size="13">{4:g}{5}</text>)"
              "\n",
              caption_top_ - margin - 5, pixels, pixels + 6, caption_top_ - margin + 2,
              in_kilometres ? length / 1000 : length,
              in_kilometres ? " km" : xml_text(symbol_of(unit)));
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

void svg_plot::finish(const std::array<std::string, 4>& caption,
                      std::span<const legend_entry> legend) const {
  out_->print("</g>\n<g font-family=\"sans-serif\" font-size=\"13\" fill=\"#0f172a\">\n");
  int top = caption_top_;
  std::vector<std::string> lines{caption.begin(), caption.end()};
  lines.push_back(shades_);
  for (const std::string& line : lines) {
    if (!line.empty()) {
      out_->print("<text x=\"{}\" y=\"{}\">{}</text>\n", margin, top += line_pixels,
                  xml_text(line));
    }
  }
  for (int k = 0; const auto& [colour, text] : legend) {
    const int left = margin + (k % legend_columns * least_width / legend_columns);
    top += k++ % legend_columns == 0 ? line_pixels : 0;
    out_->print(
        R"(<rect x="{}" y="{}" width="11" height="11" fill="{}"/><text x="{}" y="{}">{}</text>)"
        "\n",
        left, top - 10, colour, left + 16, top, xml_text(text));
  }
  out_->print("</g>\n</svg>\n");
}

}  // namespace taut::io
