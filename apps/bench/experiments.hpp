// Times against sizes, printed as JSON lines for plot.py to draw.
#pragma once

#include <string>
#include <string_view>

namespace taut::bench {

void print_labels(std::string_view title, std::string_view x_label, std::string_view y_label);

/// One point of a curve. Panels and curves are drawn in the order in which they first appear.
void print_point(std::string_view panel, std::string_view curve, double x, double y);

// Each needs a GPU, which `device` names, and throws if a timed result is wrong.

/// The hull workloads over four sizes, beside CGAL and Qhull.
void hulls_experiment(const std::string& device);

/// One unfiltered orientation template, in both number systems, against their length.
void number_systems_experiment(const std::string& device);

/// Sorts against the number of keys, for a few distributions, beside CUB and std::sort.
void sorting_experiment(const std::string& device);

/// Sorts against the size of the segments: where odd-even transposition stops winning.
void groups_experiment(const std::string& device);

}  // namespace taut::bench
