// 3D hulls by group, on any back end.
#pragma once

#include <utility>

#include <taut/geometry/hull3/detail/hull3_call.hpp>
#include <taut/geometry/points/detail/groups.hpp>

namespace taut::detail {

struct hulls3_call {
  template <memory_space Space>
  using result = basic_hull3_groups<Space>;

  const char* name;
  point_array points;  ///< Wide ones must lie in host memory.
  grouping groups;
  hull3_tuning tuning{};
  length_unit unit{};

  [[nodiscard]] hulls3_call uploaded(uploader& up) const {
    return {name, upload(up, points), groups.uploaded(up), tuning};
  }
};

template <backend Backend>
basic_hull3_groups<Backend::space> run(call<Backend>& on, const hulls3_call& asked) {
  point_groups<Backend::space> groups = find_groups(on, asked.groups, asked.points.size);
  const mesh_points points =
      gather_mesh_points(on.backend, on.name, asked.points, groups.order.data(), asked.points.size);
  auto hulls = build_hulls(on, points, groups.segments, asked.tuning, asked.unit);
  hulls.labels = std::move(groups.labels);
  return hulls;
}

}  // namespace taut::detail
