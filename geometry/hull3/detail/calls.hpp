// The compiled 3D hulls with their options laid open, for the public calls, the program and tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <taut/core/sign.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>
#include <taut/geometry/points/detail/any_points.hpp>
#include <taut/geometry/points/detail/length_unit.hpp>

namespace taut::detail {

/// For wide points, the measures and planes are those of the points times `unit`.
hull3 hull3_on_host(cpu& executor, const point_layout& points, const hull3_tuning& tuning,
                    length_unit unit = {});
hull3 hull3_from_host(gpu& executor, const point_layout& points, const hull3_tuning& tuning);
device_hull3 hull3_on_device(gpu& executor, const point_layout& points, const hull3_tuning& tuning);

struct mesh_points;

/// The hull of some points in host memory.
hull3 finish_on_host(cpu& executor, const mesh_points& points, const hull3_tuning& tuning,
                     length_unit unit = {});
device_hull3 finish_on_device(gpu& executor, const mesh_points& points, std::size_t first,
                              std::size_t count, const hull3_tuning& tuning);

/// The arguments of a call of `locate`, all in one memory. The hulls are given by their vertices.
struct locate3_job {
  point_layout points;
  std::span<const std::uint64_t> indices;
  std::optional<std::span<const hull3_part>> parts;  ///< Without them, there is one hull.
  point_layout queries;
  std::optional<integer_layout> groups;
  sign* places;
  std::size_t place_count;

  /// Whether the last three lie in host memory although the back end is a GPU.
  bool streams = false;
};

void locate_on_device(gpu& executor, const locate3_job& job);

}  // namespace taut::detail
