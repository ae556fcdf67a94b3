// The values of a raster's windows, from all of a survey or from as little as proves them.
//
// The fringe is the samples on the hull or at a triangle that is not small: the survey's rim, and
// the shores of its gaps. A cell's value comes from the triangles whose circles hold it, or from
// its nearest sample. A small triangle has its corners within reach of the cell, and any other has
// them in the fringe. A triangle of all samples is also one of any subset that has its corners and
// the breaklines. So the samples within reach, with the fringe, give the whole survey's values.
#pragma once

#include <optional>
#include <vector>

#include <taut/geometry/interpolate.hpp>

#include "dataset/samples.hpp"
#include "places/sphere_values.hpp"

namespace taut::data {

struct surface_options {
  interpolation_options mixing{};
  repeat_rule repeats = repeat_rule::first;
};

/// At least those samples of the fringe that lie in a part. `near` is all within its reach.
sample_list fringe_of(any_executor on, const sample_list& breaklines, const sample_list& near,
                      const map_box& part, double radius);

class surface {
 public:
  /// The breaklines' points come before the others. With a system, all are places on its sphere.
  surface(any_executor on, sample_list breaklines, sample_list others,
          const surface_options& options, const io::coordinate_system* sphere = nullptr);

  [[nodiscard]] std::vector<double> at(any_executor on, const raster& window) const;

 private:
  interpolation_options options_;
  point_buffer points_;
  std::vector<double> values_;
  triangulation mesh_;
  std::optional<places::sphere_values> sphere_;
};

/// `near` is all samples within the window's reach.
std::vector<double> window_values(any_executor on, const sample_list& breaklines,
                                  const sample_list& fringe, sample_list near, const raster& window,
                                  double radius, const surface_options& options);

}  // namespace taut::data
