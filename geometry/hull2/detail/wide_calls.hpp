// The compiled hulls of wide points with their options laid open, for the public calls, the program
// and tests.
#pragma once

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>
#include <taut/geometry/points/detail/length_unit.hpp>

namespace taut::detail {

struct wide_hull_options {
  hull2_tuning tuning;

  /// The measures are those of the points times this, however large the integers are.
  length_unit unit{};
};

hull2 wide_pipeline_on_host(cpu& executor, wide_points points, const wide_hull_options& options);

/// Culls on the host, and uploads the survivors.
hull2 wide_pipeline_from_host(gpu& executor, wide_points points, const wide_hull_options& options);

device_hull2 wide_pipeline_on_device(gpu& executor, wide_points points,
                                     const wide_hull_options& options);

}  // namespace taut::detail
