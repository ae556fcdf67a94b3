// Fewer vertices and fewer faces, within a distance. The points are doubles of about 1.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>

namespace taut::detail {

using vertex_list = std::vector<vector3>;

vertex_list points_at(const vertex_list& points, const std::vector<std::uint64_t>& rows);

/// Requires a point.
box3 box_round(const vertex_list& points);

/// A list for each vertex.
class vertex_lists {
 public:
  /// visit(add) calls add(vertex, item) for each entry.
  template <class Visit>
  vertex_lists(std::size_t vertices, Visit visit) : first_(vertices + 1) {
    visit([&](std::uint64_t v, std::uint64_t /*item*/) { ++first_[v]; });
    std::inclusive_scan(first_.begin(), first_.end(), first_.begin());
    items_.resize(first_.back());
    visit([&](std::uint64_t v, std::uint64_t item) {
      items_[--first_[v]] = static_cast<std::uint32_t>(item);
    });
  }

  std::span<const std::uint32_t> operator[](std::size_t v) const {
    return std::span{items_}.subspan(first_[v], first_[v + 1] - first_[v]);
  }

 private:
  std::vector<std::size_t> first_;
  std::vector<std::uint32_t> items_;
};

/// More than the rounding of any distance below, for points within [0, 1] on each axis that were
/// themselves rounded once.
constexpr double distance_rounding = 0x1p-49;

struct kept_vertices {
  std::vector<std::uint64_t> rows;  ///< Ascending.
  double distance = 0;              ///< Of the furthest point from their hull.
};

kept_vertices drop_vertices(cpu& executor, const vertex_list& points, double tolerance);

/// Joins facets into faces whose corners lie within `tolerance` of the largest one's plane, and
/// returns how far they do. The hull's indices are places among the points, and its planes are
/// those from before each axis was stretched by its `stretch`.
double join_facets(const vertex_list& points, vector3 stretch, double tolerance, hull3& hull);

}  // namespace taut::detail
