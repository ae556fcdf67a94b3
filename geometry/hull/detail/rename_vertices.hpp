// Replaces each index i in a hull by names[i], or by that of a list's point i.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/point_list.hpp>

namespace taut::detail {

template <class Hull>
void rename_vertices(Hull& hull, const std::vector<std::uint64_t>& names) {
  const auto rename = [&](auto& indices) {
    for (std::uint64_t& index : indices) {
      index = names[index];
    }
  };
  rename(hull.indices);
  if constexpr (requires { hull.triangles; }) {
    rename(hull.facet_indices);
    for (auto& corners : hull.triangles) {
      rename(corners);
    }
  }
}

template <class Hull>
void rename_vertices(Hull& hull, const point_list& points) {
  if (!points.indices.empty()) {
    rename_vertices(hull, points.indices);
  }
}

}  // namespace taut::detail
