// A picture of the points and each group's hull; with all measures, its rectangle too.
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/group_writers.hpp"
#include "io/write/svg_plot.hpp"

namespace taut::io {

void write_svg(output_file& out, const group_report& report) {
  /// Told apart with any colour vision, after Okabe and Ito.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  const auto box_of = [&](std::size_t g) {
    const std::span corners{report.measures[g].min_rectangle.corners};
    const bool boxed = report.all_measures && std::ranges::all_of(corners, [](point2<double> p) {
                         return std::isfinite(p.x) && std::isfinite(p.y);
                       });
    return corners.first(boxed ? 4 : 0);
  };
  std::vector<point2<double>> outermost;
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    for (const std::uint64_t index : report.hulls.ring(g)) {
      outermost.push_back(report.points[index]);
    }
    outermost.insert(outermost.end(), box_of(g).begin(), box_of(g).end());
  }
  svg_plot plot{out, outermost};
  plot.draw_points(*report.density);
  const std::size_t drawn = std::min(report.hulls.size(), svg_plot::most_groups);
  for (std::size_t g = 0, first = 0; g < drawn; ++g) {
    const char* const colour = colours.at(g % colours.size());
    const std::string name =
        report.grouped() ? xml_text(fmt::format("{}: ", joined(report.read->groups.keys[g], ", ")))
                         : "";
    const std::string members =
        report.count(g) == 0 ? "" : fmt::format("{} points, ", report.count(g));
    const std::size_t vertices = report.hulls.ring(g).size();
    out.print(R"(<polygon fill="{0}" fill-opacity="0.25" stroke="{0}" stroke-linejoin="round" )"
              R"(points="{1}"><title>{2}{3}area {4:.6g}, perimeter {5:.6g}</title></polygon>)"
              "\n",
              colour, plot.outline(std::span{outermost}.subspan(first, vertices)), name, members,
              report.measures[g].area, report.measures[g].perimeter);
    if (!box_of(g).empty()) {
      out.print(R"(<polygon fill="none" stroke="{}" stroke-dasharray="4 2" points="{}"/>)"
                "\n",
                colour, plot.outline(box_of(g)));
    }
    first += vertices + box_of(g).size();
  }
  plot.draw_scale();
  plot.finish(fmt::format("Points: {}. Hulls: {}{}. Their vertices: {}.", report.read->count,
                          report.hulls.size(),
                          drawn < report.hulls.size() ? fmt::format(", {} drawn", drawn) : "",
                          report.hulls.indices.size()),
              report.all_measures ? "Dashed: the smallest rectangle." : "");
}

}  // namespace taut::io
