// A 2D diagram's cells as valid polygons.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>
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

/// A diagram with its vertices as points.
class rounded_cells {
 public:
  rounded_cells(any_executor executor, const voronoi_diagram& cells)
      : executor_{executor}, cells_{&cells}, points_(cells.vertices.size() / 2) {
    for (std::size_t v = 0; v < points_.size(); ++v) {
      points_[v] = {cells.vertices[2 * v], cells.vertices[(2 * v) + 1]};
    }
  }

  [[nodiscard]] region_map clipped(const polygon_set& clip) const {
    std::vector<std::int32_t> all(cells_->size());
    std::iota(all.begin(), all.end(), 0);
    return regions_of(all, &clip);
  }

  /// All rings together go once round the box, so they tile it if each is simple and turns the
  /// right way. The few that may not are mended with their neighbours, within a rim that must stay
  /// as it is.
  [[nodiscard]] region_map whole() && {
    std::vector<std::uint8_t> is_chosen(cells_->size());
    detail::host_of(executor_).for_each(
        cells_->size(), [&](std::size_t site) { is_chosen[site] = is_plainly_valid(site) ? 0 : 1; },
        16);
    std::vector<std::int32_t> chosen;
    for (std::int32_t site = 0; std::cmp_less(site, cells_->size()); ++site) {
      chosen.insert(chosen.end(), is_chosen[site], site);
    }
    region_map mended;
    for (int round = 0; !chosen.empty() && (round == 0 || !has_own_rim(chosen, mended)); ++round) {
      const std::size_t before = chosen.size();
      for (std::size_t k = 0; k < chosen.size() && (k < before || round >= local_rounds); ++k) {
        for_each_face(*cells_, chosen[k], [&](std::size_t f, std::int32_t /*end*/) {
          if (const std::int32_t next = cells_->neighbours[f];
              next >= 0 && std::exchange(is_chosen[next], 1) == 0) {
            chosen.push_back(next);
          }
        });
      }
      std::ranges::sort(chosen);
      mended = regions_of(chosen, nullptr);
    }
    return joined(chosen, mended);
  }

 private:
  /// After so many rings of neighbours, all cells are taken.
  static constexpr int local_rounds = 3;

  /// As for_each_face, but without those that have rounded to a point.
  template <class Use>
  void for_each_edge(std::size_t site, Use use) const {
    for_each_face(*cells_, site, [&](std::size_t f, std::int32_t end) {
      if (points_[cells_->corners[f]] != points_[end]) {
        use(f, end);
      }
    });
  }

  /// Whether the ring goes once round its centroid and never back, or has fewer than three edges.
  [[nodiscard]] bool is_plainly_valid(std::size_t site) const {
    const point2<double> middle{cells_->centroids[2 * site], cells_->centroids[(2 * site) + 1]};
    int edges = 0;
    int laps = 0;
    bool turns = true;
    for_each_edge(site, [&](std::size_t f, std::int32_t end) {
      const point2<double> from = points_[cells_->corners[f]];
      ++edges;
      laps += from.y < middle.y && points_[end].y >= middle.y ? 1 : 0;
      turns = turns && detail::orientation(middle, from, points_[end]) == sign::positive;
    });
    return edges < 3 || (turns && laps == 1);
  }

  /// Among the ascending `chosen`, or else -1.
  [[nodiscard]] std::int32_t place_of(std::span<const std::int32_t> chosen,
                                      std::int32_t site) const {
    if (site < 0 || chosen.size() == cells_->size()) {
      return std::max(site, -1);
    }
    const auto found = std::ranges::lower_bound(chosen, site);
    return found != chosen.end() && *found == site
               ? static_cast<std::int32_t>(found - chosen.begin())
               : -1;
  }

  /// A region for each of the chosen, by its place among them.
  [[nodiscard]] region_map regions_of(std::span<const std::int32_t> chosen,
                                      const polygon_set* clip) const {
    std::vector<std::int32_t> places(points_.size(), -1);
    std::vector<point2<double>> used;
    const auto place = [&](std::int32_t v) {
      if (places[v] < 0) {
        places[v] = static_cast<std::int32_t>(used.size());
        used.push_back(points_[v]);
      }
      return places[v];
    };
    std::vector<border> borders;
    for (std::int32_t k = 0; k < std::ssize(chosen); ++k) {
      for_each_face(*cells_, chosen[k], [&](std::size_t f, std::int32_t end) {
        if (const std::int32_t other = place_of(chosen, cells_->neighbours[f]); other < k) {
          borders.push_back({place(cells_->corners[f]), place(end), k, other});
        }
      });
    }
    return regions_between(executor_, std::move(used), borders, {chosen.size(), clip});
  }

  /// Whether the edges between the chosen and the other cells are still there. If so, the regions
  /// across all edges become sites.
  bool has_own_rim(std::span<const std::int32_t> chosen, region_map& mended) const {
    const auto key = [](point2<double> from, point2<double> to) {
      return std::array{from.x, from.y, to.x, to.y};
    };
    std::multimap<std::array<double, 4>, std::int32_t> rim;
    for (const std::int32_t site : chosen) {
      for_each_edge(site, [&](std::size_t f, std::int32_t end) {
        if (const std::int32_t other = cells_->neighbours[f];
            other >= 0 && place_of(chosen, other) < 0) {
          rim.emplace(key(points_[cells_->corners[f]], points_[end]), other);
        }
      });
    }
    const bool has_others = !rim.empty();
    for (std::size_t r = 0; r + 1 < mended.ring_offsets.size(); ++r) {
      for (std::size_t k = mended.ring_offsets[r]; k < mended.ring_offsets[r + 1]; ++k) {
        const point2<double> from = mended.points[mended.indices[k]];
        const point2<double> to = mended.points[mended.indices[k + 1 < mended.ring_offsets[r + 1]
                                                                   ? k + 1
                                                                   : mended.ring_offsets[r]]];
        if (std::int32_t& across = mended.across[k]; across >= 0) {
          across = chosen[across];
        } else if (const auto found = rim.extract(key(from, to))) {
          across = found.mapped();
        } else if (has_others && !is_on_box(from, to)) {
          return false;
        }
      }
    }
    return rim.empty();
  }

  [[nodiscard]] bool is_on_box(point2<double> from, point2<double> to) const {
    const auto [low, high] = cells_->box;
    return (from.x == to.x && (to.x == low[0] || to.x == high[0])) ||
           (from.y == to.y && (to.y == low[1] || to.y == high[1]));
  }

  void add_ring(region_map& map, std::size_t site) const {
    for_each_edge(site, [&](std::size_t f, std::int32_t /*end*/) {
      map.indices.push_back(cells_->corners[f]);
      map.across.push_back(std::max(cells_->neighbours[f], -1));
    });
    if (map.indices.size() > map.ring_offsets.back() + 2) {
      map.polygon_offsets.push_back(map.ring_offsets.size());
      map.ring_offsets.push_back(map.indices.size());
    }
    map.indices.resize(map.ring_offsets.back());
    map.across.resize(map.ring_offsets.back());
  }

  /// The mended regions, and the other cells' own rings.
  region_map joined(std::span<const std::int32_t> chosen, const region_map& mended) {
    region_map map{
        .points = {}, .areas = cells_->sizes, .is_cut = std::vector<bool>(cells_->size())};
    for (std::size_t site = 0, k = 0; site < cells_->size(); ++site) {
      if (k < chosen.size() && std::cmp_equal(chosen[k], site)) {
        add_region(map, mended, k++, static_cast<std::int32_t>(points_.size()));
      } else {
        add_ring(map, site);
      }
      map.offsets.push_back(map.polygon_offsets.size() - 1);
    }
    map.points = std::move(points_);
    map.points.insert(map.points.end(), mended.points.begin(), mended.points.end());
    return map;
  }

  /// Region k of another map, whose points come after so many.
  static void add_region(region_map& map, const region_map& other, std::size_t k,
                         std::int32_t points) {
    for (std::size_t p = other.offsets[k]; p < other.offsets[k + 1]; ++p) {
      for (std::size_t r = other.polygon_offsets[p]; r < other.polygon_offsets[p + 1]; ++r) {
        for (std::size_t e = other.ring_offsets[r]; e < other.ring_offsets[r + 1]; ++e) {
          map.indices.push_back(points + other.indices[e]);
          map.across.push_back(other.across[e]);
        }
        map.ring_offsets.push_back(map.indices.size());
      }
      map.polygon_offsets.push_back(map.ring_offsets.size() - 1);
    }
  }

  any_executor executor_;
  const voronoi_diagram* cells_;
  std::vector<point2<double>> points_;
};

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
    cell_map map{clip != nullptr ? rounded_cells{executor, cells}.clipped(*clip)
                                 : rounded_cells{executor, cells}.whole(),
                 cells.sizes,
                 cells.centroids,
                 {0},
                 {},
                 {}};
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
