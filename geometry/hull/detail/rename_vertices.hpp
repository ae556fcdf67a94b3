// Replaces each index i in a hull by names[i].
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

namespace taut::detail {

template <class Indices>
void rename_indices(Indices& indices, const std::vector<std::uint64_t>& names) {
  std::ranges::transform(indices, indices.begin(), [&](std::uint64_t i) { return names[i]; });
}

inline void rename_vertices(hull2& hull, const std::vector<std::uint64_t>& names) {
  rename_indices(hull.indices, names);
}

inline void rename_vertices(hull3& hull, const std::vector<std::uint64_t>& names) {
  rename_indices(hull.indices, names);
  rename_indices(hull.facet_indices, names);
  for (auto& corners : hull.triangles) {
    rename_indices(corners, names);
  }
}

}  // namespace taut::detail
