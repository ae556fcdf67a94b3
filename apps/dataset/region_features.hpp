// A dataset's Voronoi cells and concave outlines, described for the writers. The features refer to
// the dataset. Geographic points are taken on the sphere, whatever their z.
#pragma once

#include <cstdint>
#include <optional>

#include <taut/geometry/voronoi.hpp>

#include "dataset/dataset.hpp"

namespace taut::data {

/// What a format has of a solid or a polygon.
enum class detail_level : std::uint8_t {
  measures,  ///< And a polygon's geometry.
  lists,     ///< Vertices and neighbours too.
  surfaces,  ///< A solid's triangles, as a mesh.
};

struct cell_request {
  std::optional<clip_box> box{};
  std::optional<polygon_set> clip{};  ///< In 2D.
  detail_level level = detail_level::measures;
};

/// One for each distinct point, with its kept fields. The dataset's `values` are their weights.
io::feature_set cell_features(const dataset& read, any_executor on, const cell_request& request);

struct outline_request {
  std::optional<double> radius{};
  std::optional<double> ratio{};
  detail_level level = detail_level::measures;
};

/// One for each group.
io::feature_set outline_features(const dataset& read, any_executor on,
                                 const outline_request& request);

/// For points that are none of the input's.
inline io::vertex_table table_of_doubles(const region_map& map) {
  return io::vertex_table::of(
      {reinterpret_cast<const double*>(map.points.data()), 2 * map.points.size()}, 2);
}

/// In JSON: for each polygon its rings, with name(k) for the region's index k.
io::long_list polygon_list(io::region_view region, std::function<std::uint64_t(std::size_t)> name);

}  // namespace taut::data
