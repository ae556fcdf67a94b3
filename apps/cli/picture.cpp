// The orientation of (p, (12, 12), (24, 24)) for 256 by 256 neighbouring doubles p, after Kettner,
// Mehlhorn, Pion, Schirra and Yap (2008).
#include <array>
#include <functional>

#include <taut/geometry/predicates.hpp>

#include "cli/commands.hpp"
#include "io/bytes/output_file.hpp"

namespace taut::cli {
namespace {

constexpr int side = 256;
constexpr point2<double> near{12, 12};
constexpr point2<double> far{24, 24};

/// Of the negative, zero and positive signs.
constexpr std::array colours{"#0072b2", "#f0e442", "#d55e00"};

/// One stroke for each run of like signs in a row.
void draw_panel(io::output_file& out, int left, const char* title,
                const std::function<sign(point2<double>)>& test) {
  out.print(R"svg(<text x="{0}" y="16">{1}</text><g transform="translate({0} 24.5)">)svg"
            "\n",
            left, title);
  for (int wanted = -1; wanted <= 1; ++wanted) {
    out.print(R"(<path stroke="{}" d=")", colours.at(wanted + 1));
    for (int row = 0; row < side; ++row) {
      const auto matches = [&](int column) {
        const point2 p{0.5 + (column * 0x1p-53), 0.5 + ((side - 1 - row) * 0x1p-53)};
        return column < side && static_cast<int>(test(p)) == wanted;
      };
      for (int column = 0; column < side; ++column) {
        const int first = column;
        while (matches(column)) {
          ++column;
        }
        if (column != first) {
          out.print("M{} {}h{}", first, row, column - first);
        }
      }
    }
    out.print("\"/>\n");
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
  out.print(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="552" height="308" viewBox="0 0 552 308" )"
      R"(font-family="sans-serif" font-size="12" shape-rendering="crispEdges">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n");
  draw_panel(out, 12, "Plain doubles", [](point2<double> p) {
    return detail::sign_of(orientation_determinant(p, near, far));
  });
  draw_panel(out, 284, "taut::orient2d", [](point2<double> p) { return orient2d(p, near, far); });
  out.print(R"(<text x="12" y="298">A pixel per double from (0.5, 0.5). Red: left of y = x; )"
            "yellow: on; blue: right.</text>\n</svg>\n");
  out.commit();
}

}  // namespace taut::cli
