#include "bench/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>

#include <fmt/format.h>

namespace taut::bench {
namespace {

constexpr int panel_width = 380;
constexpr int panel_height = 300;
constexpr int panel_gap = 30;
constexpr int left_margin = 72;
constexpr int top_margin = 60;
constexpr int legend_row = 20;
constexpr int legend_column = 400;

/// Told apart with any colour vision, after Okabe and Ito.
constexpr std::array colours{"#0072b2", "#d55e00", "#56b4e9", "#e69f00", "#444444", "#009e73"};

class canvas {
 public:
  explicit canvas(const plot& source) : source_{&source} {
    double least = std::numeric_limits<double>::infinity();
    double greatest = 0;
    for (const panel& part : source.panels) {
      for (const curve& line : part.curves) {
        for (const point2<double> p : line.points) {
          least = std::min(least, p.y);
          greatest = std::max(greatest, p.y);
        }
      }
    }
    lowest_decade_ = static_cast<int>(std::floor(std::log10(least)));
    highest_decade_ = static_cast<int>(std::floor(std::log10(greatest))) + 1;
  }

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  void label(double x, double y, const char* anchor, const std::string& words) {
    print(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, words);
  }

  void draw_axes(bool labelled) {
    for (int decade = lowest_decade_; decade <= highest_decade_; ++decade) {
      const double value = std::pow(10.0, decade);
      print(R"(<path d="M0 {:.1f}h{}" stroke="#ddd"/>)", y_of(value), panel_width);
      if (labelled) {
        label(-8, y_of(value) + 4, "end", fmt::format("{:g}", value));
      }
    }
    for (const double tick : source_->x_ticks) {
      print(R"(<path d="M{:.1f} 0v{}" stroke="#eee"/>)", x_of(tick), panel_height);
      const double power = std::log10(tick);
      const std::string words = tick < 1000 || power != std::round(power)
                                    ? fmt::format("{}", tick)
                                    : fmt::format("1e{}", power);
      label(x_of(tick), panel_height + 17, "middle", words);
    }
    label(panel_width / 2.0, panel_height + 37, "middle", source_->x_label);
  }

  void draw_curve(const curve& line, const char* colour) {
    std::string path;
    for (const point2<double> p : line.points) {
      path += fmt::format("{:.1f},{:.1f} ", x_of(p.x), y_of(p.y));
      print(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5" fill="{}"/>)", x_of(p.x), y_of(p.y), colour);
    }
    print(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", path, colour);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] double x_of(double x) const {
    const std::vector<double>& ticks = source_->x_ticks;
    return panel_width * std::log(x / ticks.front()) / std::log(ticks.back() / ticks.front());
  }

  [[nodiscard]] double y_of(double y) const {
    return panel_height * (highest_decade_ - std::log10(y)) / (highest_decade_ - lowest_decade_);
  }

  const plot* source_;
  int lowest_decade_;
  int highest_decade_;
  std::string text_;
};

}  // namespace

std::string plot::svg() const {
  const std::vector<curve>& named = panels.front().curves;
  const int width = left_margin + (static_cast<int>(panels.size()) * (panel_width + panel_gap));
  const int columns = (width - left_margin) / legend_column;
  const int legend_top = top_margin + panel_height + 62;
  const int height =
      legend_top + ((((static_cast<int>(named.size()) - 1) / columns) + 1) * legend_row);

  canvas out{*this};
  out.print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
            R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" fill="#222">)",
            width, height);
  out.print(R"(<rect width="100%" height="100%" fill="white"/>)");
  out.print(R"(<text x="{}" y="22" font-size="14" font-weight="bold">{}</text>)", left_margin,
            title);
  out.print(R"svg(<g transform="translate(16 {}) rotate(-90)">)svg",
            top_margin + (panel_height / 2));
  out.label(0, 0, "middle", y_label);
  out.print("</g>");
  for (int left = left_margin; const panel& part : panels) {
    out.print(R"svg(<g transform="translate({} {})">)svg", left, top_margin);
    out.label(0, -10, "start", part.title);
    out.draw_axes(left == left_margin);
    for (std::size_t k = 0; k < part.curves.size(); ++k) {
      out.draw_curve(part.curves[k], colours.at(k));
    }
    out.print("</g>");
    left += panel_width + panel_gap;
  }
  for (int k = 0; const curve& line : named) {
    const int x = left_margin + (k % columns * legend_column);
    const int y = legend_top + (k / columns * legend_row);
    out.print(R"(<path d="M{} {}h22" stroke="{}" stroke-width="3"/>)", x, y, colours.at(k++));
    out.label(x + 28, y + 4, "start", line.name);
  }
  out.print("</svg>");
  return out.text();
}

std::string plot::tables() const {
  std::string text;
  for (const panel& part : panels) {
    text += fmt::format("{}: {}\n\n| {} |", part.title, y_label, x_label);
    std::string rule = "\n|---|";
    for (const double tick : x_ticks) {
      text += fmt::format(" {:g} |", tick);
      rule += "--:|";
    }
    text += rule;
    for (const curve& line : part.curves) {
      text += fmt::format("\n| {} |", line.name);
      for (const double tick : x_ticks) {
        const auto found = std::ranges::find(line.points, tick, &point2<double>::x);
        text += found == line.points.end() ? " |" : fmt::format(" {:.3g} |", found->y);
      }
    }
    text += "\n\n";
  }
  return text;
}

}  // namespace taut::bench
