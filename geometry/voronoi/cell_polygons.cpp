// A 2D diagram's cells as valid polygons.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>
#include <taut/geometry/voronoi.hpp>

namespace taut {
namespace {

/// use(face, the vertex that it ends at), for each of a cell's.
template <class Use>
void for_each_face(const voronoi_diagram& cells, std::size_t site, Use use) {
  for (std::size_t f = cells.offsets[site]; f < cells.offsets[site + 1]; ++f) {
    use(f, cells.corners[f + 1 < cells.offsets[site + 1] ? f + 1 : cells.offsets[site]]);
  }
}

/// Whether each cell's rounded ring goes once round its centroid and never back, or else has fewer
/// than three edges. All rings together go once round the box, so they then tile it.
bool are_plainly_valid(any_executor executor, const voronoi_diagram& cells,
                       std::span<const point2<double>> points) {
  std::atomic<bool> all = true;
  const auto check = [&](std::size_t site) {
    const point2<double> middle{cells.centroids[2 * site], cells.centroids[(2 * site) + 1]};
    int edges = 0;
    int laps = 0;
    bool turns = true;
    for_each_face(cells, site, [&](std::size_t f, std::int32_t end) {
      if (const point2<double> from = points[cells.corners[f]]; from != points[end]) {
        ++edges;
        laps += from.y < middle.y && points[end].y >= middle.y ? 1 : 0;
        turns = turns && detail::orientation(middle, from, points[end]) == sign::positive;
      }
    });
    if (edges > 2 && (!turns || laps != 1)) {
      all = false;
    }
  };
  detail::host_of(executor).for_each(cells.size(), check, 16);
  return all;
}

region_map plain_regions(const voronoi_diagram& cells, std::vector<point2<double>> points) {
  region_map map{
      .points = std::move(points), .areas = cells.sizes, .is_cut = std::vector<bool>(cells.size())};
  for (std::size_t site = 0; site < cells.size(); ++site) {
    for_each_face(cells, site, [&](std::size_t f, std::int32_t end) {
      if (map.points[cells.corners[f]] != map.points[end]) {
        map.indices.push_back(cells.corners[f]);
        map.across.push_back(std::max(cells.neighbours[f], -1));
      }
    });
    if (map.indices.size() > map.ring_offsets.back() + 2) {
      map.polygon_offsets.push_back(map.ring_offsets.size());
      map.ring_offsets.push_back(map.indices.size());
    }
    map.indices.resize(map.ring_offsets.back());
    map.across.resize(map.ring_offsets.back());
    map.offsets.push_back(map.polygon_offsets.size() - 1);
  }
  return map;
}

region_map regions_of(any_executor executor, const voronoi_diagram& cells,
                      const polygon_set* clip) {
  std::vector<point2<double>> points(cells.vertices.size() / 2);
  for (std::size_t v = 0; v < points.size(); ++v) {
    points[v] = {cells.vertices[2 * v], cells.vertices[(2 * v) + 1]};
  }
  if (clip == nullptr && are_plainly_valid(executor, cells, points)) {
    return plain_regions(cells, std::move(points));
  }
  std::vector<border> borders;
  for (std::int32_t site = 0; std::cmp_less(site, cells.size()); ++site) {
    for_each_face(cells, site, [&](std::size_t f, std::int32_t end) {
      if (cells.neighbours[f] < site) {
        borders.push_back({cells.corners[f], end, site, std::max(cells.neighbours[f], -1)});
      }
    });
  }
  return regions_between(executor, std::move(points), borders, {cells.size(), clip});
}

/// By its polygons, but for its faces with cells that are whole.
void add_cut_cell(cell_map& map, const voronoi_diagram& cells, std::size_t site) {
  const region_map& drawn = map.regions;
  const auto is_whole = [&](std::int32_t other) { return other >= 0 && !drawn.is_cut[other]; };
  std::map<std::int32_t, long double> faces;
  for_each_face(cells, site, [&](std::size_t f, std::int32_t /*end*/) {
    if (is_whole(cells.neighbours[f])) {
      faces[cells.neighbours[f]] = cells.face_sizes[f];
    }
  });
  const std::size_t first_ring = drawn.polygon_offsets[drawn.offsets[site]];
  const std::size_t last_ring = drawn.polygon_offsets[drawn.offsets[site + 1]];
  const point2<double> origin = first_ring == last_ring
                                    ? point2<double>{NAN, NAN}
                                    : drawn.points[drawn.indices[drawn.ring_offsets[first_ring]]];
  const auto arm = [&](std::size_t k) {
    const point2<double> at = drawn.points[drawn.indices[k]];
    return point2{static_cast<long double>(at.x) - origin.x,
                  static_cast<long double>(at.y) - origin.y};
  };
  long double twice = 0;
  point2<long double> moment{};
  for (std::size_t r = first_ring; r < last_ring; ++r) {
    for (std::size_t k = drawn.ring_offsets[r]; k < drawn.ring_offsets[r + 1]; ++k) {
      const point2<long double> from = arm(k);
      const point2<long double> to =
          arm(k + 1 < drawn.ring_offsets[r + 1] ? k + 1 : drawn.ring_offsets[r]);
      const long double cone = detail::cross(from, to);
      twice += cone;
      moment = {moment.x + (cone * (from.x + to.x)), moment.y + (cone * (from.y + to.y))};
      if (!is_whole(drawn.across[k])) {
        faces[drawn.across[k]] += std::hypot(to.x - from.x, to.y - from.y);
      }
    }
  }
  map.sizes[site] = drawn.areas[site];
  map.centroids[2 * site] =
      static_cast<double>(origin.x + (twice > 0 ? moment.x / (3 * twice) : 0));
  map.centroids[(2 * site) + 1] =
      static_cast<double>(origin.y + (twice > 0 ? moment.y / (3 * twice) : 0));
  for (const auto& [other, length] : faces) {
    map.neighbours.push_back(other);
    map.face_sizes.push_back(static_cast<double>(length));
  }
}

}  // namespace

cell_map cell_polygons(any_executor executor, const voronoi_diagram& cells,
                       const polygon_set* clip) {
  return detail::host_call("cell_polygons", [&] {
    if (cells.dimension != 2) {
      throw invalid_input{"cell_polygons: the diagram must be 2D"};
    }
    cell_map map{regions_of(executor, cells, clip), cells.sizes, cells.centroids, {0}, {}, {}};
    for (std::size_t site = 0; site < cells.size(); ++site) {
      if (map.regions.is_cut[site]) {
        add_cut_cell(map, cells, site);
      } else {
        for_each_face(cells, site, [&](std::size_t f, std::int32_t /*end*/) {
          map.neighbours.push_back(std::max(cells.neighbours[f], -1));
          map.face_sizes.push_back(cells.face_sizes[f]);
        });
      }
      map.offsets.push_back(map.neighbours.size());
    }
    return map;
  });
}

}  // namespace taut
