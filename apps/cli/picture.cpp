// The orientation of (p, (12, 12), (24, 24)) for 256 by 256 neighbouring doubles p, after Kettner,
// Mehlhorn, Pion, Schirra and Yap (2008).
#include <array>
#include <functional>

#include <taut/geometry/predicates.hpp>

#include "cli/commands.hpp"
#include "io/bytes/output_file.hpp"
#include "io/write/svg_plot.hpp"

namespace taut::cli {
namespace {

constexpr int side = 256;
constexpr point2<double> near{12, 12};
constexpr point2<double> far{24, 24};

/// Of the negative, zero and positive signs.
constexpr std::array colours{"#0072b2", "#f0e442", "#d55e00"};

void draw_panel(io::output_file& out, int left, const char* title,
                const std::function<sign(point2<double>)>& test) {
  out.print(R"svg(<text x="{0}" y="16">{1}</text><g transform="translate({0} 24.5)">)svg"
            "\n",
            left, title);
  for (int wanted = -1; wanted <= 1; ++wanted) {
    io::draw_runs(out, fmt::format(R"(stroke="{}")", colours.at(wanted + 1)), side, 1, 1,
                  [&](int column, int row) {
                    return static_cast<int>(test({0.5 + (column * 0x1p-53),
                                                  0.5 + ((side - 1 - row) * 0x1p-53)})) == wanted;
                  });
  }
  out.print("</g>\n");
}

}  // namespace

void draw_orientations(const std::string& output) {
  if (const std::string extension = io::extension_of(output);
      !extension.empty() && extension != ".svg") {
    throw usage_error{"the picture is SVG, not " + extension};
  }
  io::output_file out{output};
  io::start_svg(out, 552, 308);
  out.write(R"(<g font-family="sans-serif" font-size="12" shape-rendering="crispEdges">)"
            "\n");
  draw_panel(out, 12, "Plain doubles", [](point2<double> p) {
    const double value = orientation_determinant(p, near, far);
    return static_cast<sign>(int{value > 0} - int{value < 0});
  });
  draw_panel(out, 284, "taut::orient2d", [](point2<double> p) { return orient2d(p, near, far); });
  out.print(R"(<text x="12" y="298">A pixel per double from (0.5, 0.5). Red: left of y = x; )"
            "yellow: on; blue: right.</text>\n</g>\n</svg>\n");
  out.commit();
}

}  // namespace taut::cli
