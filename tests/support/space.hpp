// The 3D calls on the back end under test, with arrays in host memory.
#pragma once

#include <optional>
#include <vector>

#include <taut/geometry/hull3/detail/tuning.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure_solid.hpp>
#include "support/pipeline.hpp"

namespace taut::testing {

/// Tuning under which a few dozen points already take the paths meant for millions.
constexpr detail::hull3_tuning eager_tuning3{.cull_threshold = 32,
                                             .later_cull = 32,
                                             .sample_ratio = 4,
                                             .small_sample = 64,
                                             .fine_points = 1 << 16,
                                             .serial_points = 0,
                                             .cached_points = 16,
                                             .unthinned_triangles = 64,
                                             .short_points = 0,
                                             .culled_group = 64,
                                             .light_cull = 100,
                                             .batch_points = 2000,
                                             .sorting = {.capacity = 1024, .merged_tiles = 2}};

/// By the public call; with `tuning`, by the Call behind it. A GPU gets the points in its own
/// memory.
hull3 tested_hull3(any_host_points3 points, const std::optional<detail::hull3_tuning>& tuning = {});

hull3_groups tested_hulls3(any_host_points3 points, any_host_integers offsets,
                           const std::optional<detail::hull3_tuning>& tuning = {});
hull3_groups tested_hulls3_by_label(any_host_points3 points, any_host_integers labels);

std::vector<solid_measures> tested_solids(any_host_points3 points, any_host_hulls hulls);
std::vector<enclosing_ball> tested_balls(any_host_points points, any_host_hulls hulls);

/// On the test back end, whatever is under test. `allowed` allocations succeed.
hull3 hull3_with_allowance(any_host_points3 points, std::size_t allowed);

/// The points that the cull keeps, on the CPU.
std::vector<std::uint64_t> survivors3(any_host_points3 points);

/// The most triangles that one point adds when all are inserted in rounds.
std::size_t largest_cone(any_host_points3 points);

}  // namespace taut::testing
