// 3D hulls by group, on any back end.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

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

/// As if the groups of `later` came next.
inline void append_groups(hull3_groups& all, const hull3_groups& later) {
  const auto shifted = [](hull3_part::range own, std::uint64_t by) {
    return hull3_part::range{own.begin + by, own.end + by};
  };
  for (hull3_part part : later.parts) {
    part.indices = shifted(part.indices, all.indices.size());
    part.facets = shifted(part.facets, all.planes.size());
    part.triangles = shifted(part.triangles, all.triangles.size());
    all.parts.push_back(part);
  }
  for (auto three : later.neighbours) {
    for (std::uint64_t& t : three) {
      t += t == no_neighbour ? 0 : all.triangles.size();
    }
    all.neighbours.push_back(three);
  }
  for (std::size_t f = 1; f < later.facet_offsets.size(); ++f) {
    all.facet_offsets.push_back(all.facet_indices.size() + later.facet_offsets[f]);
  }
  const auto append = [](auto& own, const auto& more) {
    own.insert(own.end(), more.begin(), more.end());
  };
  append(all.indices, later.indices);
  append(all.facet_indices, later.facet_indices);
  append(all.planes, later.planes);
  append(all.triangles, later.triangles);
}

/// Each group starts with a mesh of some hundred bytes, which is far more than a point or two.
template <backend Backend>
hull3_groups build_in_batches(call<Backend>& on, const hulls3_call& asked,
                              const mesh_points& points, segment_list groups) {
  hull3_groups all;
  all.facet_offsets = {0};
  all.parts.reserve(groups.count);
  for (std::size_t first = 0; first < groups.count; first += asked.tuning.batched_groups) {
    const std::size_t count = std::min(asked.tuning.batched_groups, groups.count - first);
    const std::uint64_t begin = groups.begin(first);
    const std::uint64_t size = groups.begin(first + count) - begin;
    const mesh_points some{points.format, allocate<mesh_point>(on.backend, size),
                           allocate<std::uint64_t>(on.backend, size)};
    std::copy_n(points.coordinates.data() + begin, size, some.coordinates.data());
    std::copy_n(points.indices.data() + begin, size, some.indices.data());
    std::vector<std::uint64_t> offsets(count + 1);
    for (std::size_t g = 0; g <= count; ++g) {
      offsets[g] = groups.begin(first + g) - begin;
    }
    append_groups(all,
                  build_hulls(on, some, {offsets.data(), count, size}, asked.tuning, asked.unit));
  }
  return all;
}

template <backend Backend>
basic_hull3_groups<Backend::space> run(call<Backend>& on, const hulls3_call& asked) {
  point_groups<Backend::space> groups = find_groups(on, asked.groups, asked.points.size);
  const mesh_points points =
      gather_mesh_points(on.backend, on.name, asked.points, groups.order.data(), asked.points.size);
  if constexpr (std::same_as<Backend, cpu_backend>) {
    const std::size_t count = groups.segments.count;
    if (count > asked.tuning.batched_groups && points.size() < 8 * count) {
      hull3_groups hulls = build_in_batches(on, asked, points, groups.segments);
      hulls.labels = std::move(groups.labels);
      return hulls;
    }
  }
  auto hulls = build_hulls(on, points, groups.segments, asked.tuning, asked.unit);
  hulls.labels = std::move(groups.labels);
  return hulls;
}

}  // namespace taut::detail
