// Borders become the walls of a triangulation, whose triangles are labelled and dissolved. So the
// polygons are valid and leave no gaps, whatever the rounding has done.
#include <taut/geometry/regions.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/points/detail/checks.hpp>

namespace taut {
namespace {

using edge_ends = std::array<std::int32_t, 2>;

/// Adds the boundary of each of the clip's polygons, with the polygon on its left.
void add_clip_edges(any_executor executor, const polygon_set& clip,
                    std::vector<point2<double>>& points, std::vector<edge_ends>& edges) {
  const segment_paths rings = split_crossings(executor, clip.points, clip.rings, clip.polygons);
  const std::size_t first = points.size();
  for (const std::size_t k : rings.indices) {
    points.push_back(k < clip.points.size() ? clip.points[k]
                                            : rings.crossings[k - clip.points.size()]);
  }
  const index_rows rim =
      fill_polygons(executor, std::span{points}.subspan(first), rings.offsets, clip.polygons)
          .all.hull;
  for (std::size_t e = 0; e < rim.size(); ++e) {
    edges.push_back({static_cast<std::int32_t>(first + rim[e][0]),
                     static_cast<std::int32_t>(first + rim[e][1])});
  }
}

/// A triangulation with some paths for walls. Edge 3 t + k lies opposite corner k of triangle t.
class walled_plane {
 public:
  triangulation mesh;

  walled_plane(any_executor executor, std::span<const point2<double>> points, segment_paths paths)
      : paths_{std::move(paths)} {
    std::vector<edge_ends> pieces;
    for (std::size_t s = 0; s + 1 < paths_.offsets.size(); ++s) {
      for_each_piece(s, [&](edge_ends ends) { pieces.push_back(ends); });
    }
    mesh = delaunay(executor, points, pieces);
    first_walls_.resize(points.size() + 2);
    for_each_wall([&](std::size_t e) { ++first_walls_[end_of(e, 0) + 2]; });
    std::partial_sum(first_walls_.begin(), first_walls_.end(), first_walls_.begin());
    walls_.resize(first_walls_.back());
    for_each_wall(
        [&](std::size_t e) { walls_[first_walls_[end_of(e, 0) + 1]++] = {end_of(e, 1), e}; });
    for (std::size_t v = 0; v < points.size(); ++v) {
      std::ranges::sort(walls_from(v));
    }
  }

  [[nodiscard]] std::size_t triangles() const {
    return mesh.dimension == 2 ? mesh.simplices.size() : 0;
  }

  [[nodiscard]] std::int32_t end_of(std::size_t e, std::size_t k) const {
    return mesh.simplices[e / 3][(e + 1 + k) % 3];
  }

  template <class Use>
  void for_each_piece(std::size_t path, Use use) const {
    for (std::size_t k = paths_.offsets[path] + 1; k < paths_.offsets[path + 1]; ++k) {
      use(edge_ends{paths_.indices[k - 1], paths_.indices[k]});
    }
  }

  /// use(edge, whether it is on the left), for each side of a piece that has a triangle.
  template <class Use>
  void for_each_side(edge_ends ends, Use use) {
    for (const bool is_left : {true, false}) {
      const std::int32_t to = mesh.vertex_of[ends.at(is_left ? 1 : 0)];
      const auto own = walls_from(mesh.vertex_of[ends.at(is_left ? 0 : 1)]);
      const auto found = std::ranges::lower_bound(own, std::pair{to, std::size_t{0}});
      if (found != own.end() && found->first == to) {
        use(found->second, is_left);
      }
    }
  }

  /// Goes on from the `open` triangles, across each edge e for which enter(e, the triangle beyond).
  template <class Enter>
  void flood(std::vector<std::size_t> open, Enter enter) const {
    while (!open.empty()) {
      const std::size_t t = open.back();
      open.pop_back();
      for (std::size_t e = 3 * t; e < (3 * t) + 3; ++e) {
        if (const std::int32_t next = mesh.neighbours.values[e]; next >= 0 && enter(e, next)) {
          open.push_back(next);
        }
      }
    }
  }

 private:
  template <class Use>
  void for_each_wall(Use use) const {
    for (std::size_t e = 0; e < 3 * triangles(); ++e) {
      if ((mesh.walls[e / 3] >> (e % 3)) % 2 != 0) {
        use(e);
      }
    }
  }

  std::span<std::pair<std::int32_t, std::size_t>> walls_from(std::size_t v) {
    return std::span{walls_}.subspan(first_walls_[v], first_walls_[v + 1] - first_walls_[v]);
  }

  segment_paths paths_;
  std::vector<std::size_t> first_walls_;
  std::vector<std::pair<std::int32_t, std::size_t>> walls_;  ///< Each one's end, and its edge.
};

/// For a region, at an edge or in a piece of the plane.
struct vote {
  std::size_t place;
  std::int32_t region;
  long double weight;
};

/// One for each place and region, unless they cancel.
void add_up(std::vector<vote>& votes) {
  std::ranges::stable_sort(votes, {},
                           [](const vote& own) { return std::pair{own.place, own.region}; });
  std::size_t kept = 0;
  for (const vote& own : votes) {
    if (kept != 0 && votes[kept - 1].place == own.place && votes[kept - 1].region == own.region) {
      votes[kept - 1].weight += own.weight;
    } else {
      votes[kept++] = own;
    }
  }
  votes.resize(kept);
  std::erase_if(votes, [](const vote& own) { return own.weight == 0; });
}

/// A border speaks for the region on each side, and against that beyond. So where a region has
/// rounded to a line, its two borders cancel.
std::vector<std::int32_t> label_triangles(walled_plane& plane,
                                          std::span<const point2<double>> points,
                                          std::span<const border> borders, std::int32_t alone) {
  std::vector<vote> votes;
  std::vector<double> trusts(3 * plane.triangles());
  for (std::size_t s = 0; s < borders.size(); ++s) {
    plane.for_each_piece(s, [&](edge_ends ends) {
      plane.for_each_side(ends, [&](std::size_t e, bool is_left) {
        votes.push_back({e, borders[s].left, is_left ? 1.0L : -1.0L});
        votes.push_back({e, borders[s].right, is_left ? -1.0L : 1.0L});
        trusts[e] = std::max(trusts[e], borders[s].trust);
      });
    });
  }
  add_up(votes);
  std::vector<bool> is_border(3 * plane.triangles());
  for (const vote& own : votes) {
    is_border[own.place] = true;
  }
  const std::size_t none = plane.triangles();
  std::vector<std::size_t> roots(plane.triangles(), none);
  for (std::size_t t = 0; t < roots.size(); ++t) {
    if (roots[t] == none) {
      roots[t] = t;
      plane.flood({t}, [&](std::size_t e, std::size_t next) {
        return !is_border[e] && std::exchange(roots[next], t) == none;
      });
    }
  }
  for (vote& own : votes) {
    const point2<double> from = points[plane.end_of(own.place, 0)];
    const point2<double> to = points[plane.end_of(own.place, 1)];
    own.weight *= trusts[own.place] * (std::fabs(static_cast<long double>(to.x) - from.x) +
                                       std::fabs(static_cast<long double>(to.y) - from.y));
    own.place = roots[own.place / 3];
  }
  add_up(votes);
  std::vector<std::int32_t> labels(roots.size(), alone);
  for (long double most = 0; const vote& own : votes) {
    if (&own == votes.data() || (&own)[-1].place != own.place || own.weight > most) {
      most = own.weight;
      labels[own.place] = own.region;
    }
  }
  for (std::size_t t = 0; t < roots.size(); ++t) {
    labels[t] = labels[roots[t]];
  }
  return labels;
}

/// Whether the paths from `first` up to `last` wind round each triangle.
std::vector<bool> enclosed_triangles(walled_plane& plane, std::size_t first, std::size_t last) {
  std::vector<std::int32_t> steps(3 * plane.triangles());  // On coming in by each edge.
  for (std::size_t s = first; s < last; ++s) {
    plane.for_each_piece(s, [&](edge_ends ends) {
      plane.for_each_side(ends, [&](std::size_t e, bool is_left) { steps[e] += is_left ? 1 : -1; });
    });
  }
  std::vector<std::int32_t> windings(plane.triangles());
  std::vector<bool> is_known(plane.triangles());
  if (!steps.empty()) {
    const std::vector<std::int32_t>& beyond = plane.mesh.neighbours.values;
    const std::size_t outer = std::ranges::find(beyond, -1) - beyond.begin();
    windings[outer / 3] = steps[outer];
    plane.flood({outer / 3}, [&](std::size_t e, std::size_t next) {
      windings[next] = windings[e / 3] - steps[e];
      const bool is_new = !is_known[next];
      is_known[next] = true;
      return is_new;
    });
  }
  std::vector<bool> is_inside(windings.size());
  for (std::size_t t = 0; t < windings.size(); ++t) {
    is_inside[t] = windings[t] > 0;
  }
  return is_inside;
}

/// Takes the labels from the triangles that are not inside, and notes the regions that lose by it.
void apply_clip(const walled_plane& plane, const std::vector<bool>& is_inside,
                std::span<const border> borders, std::vector<std::int32_t>& labels,
                std::vector<bool>& is_cut) {
  const auto note = [&](std::int32_t region) {
    if (region >= 0) {
      is_cut[region] = true;
    }
  };
  std::vector<bool> is_outer(plane.mesh.vertex_of.size());
  for (std::size_t e = 0; e < 3 * labels.size(); ++e) {
    if (!is_inside[e / 3] || plane.mesh.neighbours.values[e] < 0) {
      is_outer[plane.end_of(e, 0)] = true;
    }
    if (!is_inside[e / 3]) {
      note(std::exchange(labels[e / 3], -1));
    }
  }
  for (std::size_t s = 0; s < borders.size(); ++s) {
    plane.for_each_piece(s, [&](edge_ends ends) {
      if (is_outer[plane.mesh.vertex_of[ends[0]]] || is_outer[plane.mesh.vertex_of[ends[1]]]) {
        note(borders[s].left);
        note(borders[s].right);
      }
    });
  }
}

void add_polygon(region_map& map, walled_plane& plane, std::span<const std::int32_t> labels,
                 const outline& parts, std::size_t p) {
  for (std::size_t r = parts.offsets[p]; r < parts.offsets[p + 1]; ++r) {
    const std::span ring = parts.ring(r);
    for (std::size_t k = 0; k < ring.size(); ++k) {
      map.indices.push_back(ring[k]);
      map.across.push_back(-1);
      plane.for_each_side({ring[k], ring[(k + 1) % ring.size()]}, [&](std::size_t e, bool is_left) {
        map.across.back() = is_left ? map.across.back() : labels[e / 3];
      });
    }
    map.ring_offsets.push_back(map.indices.size());
  }
  map.polygon_offsets.push_back(map.ring_offsets.size() - 1);
  map.areas[parts.labels[p]] += parts.sizes[p];
  ++map.offsets[parts.labels[p] + 1];
}

void require_borders(std::span<const border> borders, std::size_t points,
                     const region_options& options) {
  for (std::size_t s = 0; s < borders.size(); ++s) {
    for (const std::int32_t end : {borders[s].from, borders[s].to}) {
      if (end < 0 || std::cmp_greater_equal(end, points)) {
        detail::throw_bad_index("regions_between", "border", s, end, points);
      }
    }
  }
  const auto is_region = [&](std::int32_t own) {
    return own >= -1 && std::cmp_less(own, options.regions);
  };
  for (std::size_t s = 0; s <= borders.size(); ++s) {
    if (s == borders.size() ? !is_region(options.alone)
                            : !is_region(borders[s].left) || !is_region(borders[s].right)) {
      throw invalid_input{"regions_between: a region's number must be -1, or below " +
                              std::to_string(options.regions),
                          s};
    }
  }
}

}  // namespace

region_map regions_between(any_executor executor, std::vector<point2<double>> points,
                           std::span<const border> borders, const region_options& options) {
  return detail::host_call("regions_between", [&] {
    require_borders(borders, points.size(), options);
    std::vector<edge_ends> edges(borders.size());
    std::ranges::transform(borders, edges.begin(),
                           [](const border& own) { return edge_ends{own.from, own.to}; });
    if (options.clip != nullptr) {
      add_clip_edges(executor, *options.clip, points, edges);
    }
    segment_paths paths = split_crossings(executor, points, edges);
    points.insert(points.end(), paths.crossings.begin(), paths.crossings.end());
    walled_plane plane{executor, points, std::move(paths)};
    std::vector<std::int32_t> labels = label_triangles(plane, points, borders, options.alone);

    region_map map{.points = std::move(points),
                   .offsets = std::vector<std::uint64_t>(options.regions + 1),
                   .areas = std::vector<double>(options.regions),
                   .is_cut = std::vector<bool>(options.regions)};
    if (options.clip != nullptr) {
      apply_clip(plane, enclosed_triangles(plane, borders.size(), edges.size()), borders, labels,
                 map.is_cut);
    }
    labels.resize(plane.mesh.simplices.size());
    const outline parts = dissolve(executor, map.points, plane.mesh, labels);
    std::vector<std::size_t> order(parts.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t p) { return parts.labels[p]; });
    for (const std::size_t p : order) {
      add_polygon(map, plane, labels, parts, p);
    }
    std::partial_sum(map.offsets.begin(), map.offsets.end(), map.offsets.begin());
    return map;
  });
}

}  // namespace taut
