// A picture of the points and their hull.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/write/hull_writers.hpp"
#include "io/write/svg_plot.hpp"

namespace taut::io {
namespace {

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
  const auto& indices = report.hull.indices;
  std::vector<point2<double>> ring(indices.size());
  std::ranges::transform(indices, ring.begin(), [&](std::uint64_t i) { return report.points[i]; });
  svg_plot plot{out, ring};
  plot.draw_points(*report.density);
  out.print(R"(<polygon fill="#2563eb" fill-opacity="0.08" stroke="#2563eb" stroke-width="1.5" )"
            R"(stroke-linejoin="round" points="{}"/>)"
            "\n",
            plot.outline(ring));
  for (std::size_t k = 0; ring.size() <= svg_plot::most_marks && k < ring.size(); ++k) {
    out.print(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3.5" fill="#dc2626">)", plot.map(ring[k]).x,
              plot.map(ring[k]).y);
    out.print("<title>point {}: {}, {}</title></circle>\n", report.read->row(indices[k]),
              report.coordinate(indices[k], 0), report.coordinate(indices[k], 1));
  }
  if (report.exact == nullptr) {
    plot.draw_scale();
  }
  plot.finish(fmt::format("Points: {}. Hull vertices: {}. Area: {:.6g}.", report.read->count,
                          indices.size(), report.hull.area),
              fmt::format("x from {}, y from {}", range_of(report, 0), range_of(report, 1)));
}

}  // namespace taut::io
