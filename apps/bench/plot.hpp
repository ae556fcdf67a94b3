// Times against sizes, on logarithmic axes.
#pragma once

#include <string>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::bench {

/// Every x and y is positive.
struct curve {
  std::string name;
  std::vector<point2<double>> points;
};

struct panel {
  std::string title;
  std::vector<curve> curves;  ///< The same names, in the same order, in every panel of a plot.
};

struct plot {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<double> x_ticks;  ///< Ascending, at least two, from the least x to the greatest.
  std::vector<panel> panels;

  /// The panels side by side, on one y axis.
  [[nodiscard]] std::string svg() const;

  /// The figures, as a Markdown table for each panel.
  [[nodiscard]] std::string tables() const;
};

}  // namespace taut::bench
