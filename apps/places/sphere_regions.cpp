#include "places/sphere_regions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "places/arc_map.hpp"
#include "places/ground.hpp"
#include "places/outlines.hpp"
#include "places/sphere_mesh.hpp"

namespace taut::places {
namespace {

/// With a twentieth of its longest side added all round, as far as the globe goes.
clip_box box_round(std::span<const degrees> sites) {
  if (sites.empty()) {
    return {{-180, -90}, {180, 90}};
  }
  const chart own = chart::of(sites, false);
  const auto unwound = [&](degrees at) { return own.unwound(at.x); };
  const auto [west, east] = std::ranges::minmax(sites, {}, unwound);
  const auto [south, north] = std::ranges::minmax(sites, {}, &degrees::y);
  const double narrowing = std::fabs(unit_at((south.y + north.y) / 2).x);  // Not -0 at a pole.
  const double longest = std::max((unwound(east) - unwound(west)) * narrowing, north.y - south.y);
  const double margin = longest == 0 ? 1 : std::max(longest / 20, 1e-9);
  clip_box box{{unwound(west) - (margin / narrowing), std::max(south.y - margin, -90.0)},
               {unwound(east) + (margin / narrowing), std::min(north.y + margin, 90.0)}};
  const bool goes_round = box.high[0] - box.low[0] >= 360 || own.type != chart::kind::narrow;
  box.low[0] = goes_round ? -180 : wrapped(box.low[0]);
  box.high[0] = goes_round ? 180 : -wrapped(-box.high[0]);
  return box;
}

polygon_set polygons_of(const clip_box& box) {
  const double width = box.high[0] - box.low[0];
  const bool is_box = width != 0 && std::fabs(width) <= 360 && box.low[1] < box.high[1] &&
                      box.low[1] >= -90 && box.high[1] <= 90;
  if (!is_box) {
    throw invalid_input{"the box of longitudes and latitudes must be west, south, east, north"};
  }
  const degrees low{box.low[0], box.low[1]};
  const degrees high{box.high[0] + (width < 0 ? 360 : 0), box.high[1]};
  return {{low, {high.x, low.y}, high, {low.x, high.y}}, {0, 4}, {0, 1}};
}

/// Leaves what lies on one side of a meridian: west of it if it is 180, and else east.
std::vector<degrees> cut_at(std::span<const degrees> ring, double meridian) {
  std::vector<degrees> kept;
  for (std::size_t k = 0; k < ring.size(); ++k) {
    if ((meridian - ring[k].x) * meridian >= 0) {
      kept.push_back(ring[k]);
    }
    const auto [west, east] =
        std::ranges::minmax(ring[k], ring[(k + 1) % ring.size()], {}, &degrees::x);
    if (west.x < meridian && meridian < east.x) {
      kept.push_back(
          {meridian, std::lerp(west.y, east.y, (meridian - west.x) / (east.x - west.x))});
    }
  }
  return kept;
}

/// What lies beyond one edge of the map comes in at the other.
polygon_set on_the_map(const polygon_set& clip) {
  polygon_set shown;
  for (const double turn : {0.0, -360.0, 360.0}) {
    for (std::size_t p = 0; p + 1 < clip.polygons.size(); ++p) {
      for (std::size_t r = clip.polygons[p]; r < clip.polygons[p + 1]; ++r) {
        std::vector<degrees> ring;
        for (const degrees at :
             std::span{clip.points}.subspan(clip.rings[r], clip.rings[r + 1] - clip.rings[r])) {
          ring.push_back({snapped(at).x + turn, std::clamp(at.y, -90.0, 90.0)});
        }
        ring = cut_at(cut_at(ring, 180), -180);
        if (std::ranges::any_of(ring, [&](degrees at) { return at.x != ring[0].x; })) {
          shown.points.insert(shown.points.end(), ring.begin(), ring.end());
          shown.rings.push_back(shown.points.size());
        }
      }
      shown.polygons.push_back(shown.rings.size() - 1);
    }
  }
  return shown;
}

/// In pieces no longer than they are far from the sites, so that the lines which draw each stray by
/// a small share of that distance. Far off, those of near sites may cross, and are trusted less.
class bisector {
 public:
  bisector(const dual_edge& edge, std::span<const degrees> sites)
      : edge_{edge}, site_{direction_of(sites[edge.left])} {
    const direction axis =
        from_frame_of(sites[edge.left], bearing{sites[edge.left], sites[edge.right]}.chord());
    ahead_ = outer(edge.from, axis);
    start_ = outer(axis, ahead_);
    ahead_ = times(1 / length(ahead_), ahead_);
    start_ = times(1 / length(start_), start_);
  }

  void draw(arc_map& map) const {
    const double angle = std::atan2(inner(edge_.to, ahead_), inner(edge_.to, start_));
    draw(map, 0, angle < -std::numbers::pi / 2 ? angle + (2 * std::numbers::pi) : angle,
         degrees_of(edge_.from), degrees_of(edge_.to));
  }

 private:
  void draw(arc_map& map, double first, double last, degrees from, degrees to) const {
    const double half = (first + last) / 2;
    const direction middle = sum(times(std::cos(half), start_), times(std::sin(half), ahead_));
    if (const double reach = std::max(length(step(site_, middle)), 1e-6); last - first > reach) {
      draw(map, first, half, from, degrees_of(middle));
      draw(map, half, last, degrees_of(middle), to);
    } else {
      map.add(from, to, edge_.left, edge_.right, 1 / (reach * reach));
    }
  }

  dual_edge edge_;
  direction site_;
  direction start_;
  direction ahead_;
};

/// An edge that is shorter than this share of its cells' widths is taken for the rounding of a
/// corner that several share.
constexpr double least_edge = 1e-7;

cell_map measured(const io::coordinate_system& system, region_map regions) {
  cell_map found{std::move(regions), {}, {}, {0}, {}, {}};
  std::vector<region_measures> all(found.regions.size());
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k] = ground_region(system, found.regions, k);
  }
  for (const region_measures& own : all) {
    found.sizes.push_back(own.area);
    found.centroids.insert(found.centroids.end(), {own.centroid.x, own.centroid.y});
    for (const auto& [other, metres] : own.borders) {
      if (other < 0 ||
          metres * metres > least_edge * least_edge * std::min(own.area, all[other].area)) {
        found.neighbours.push_back(other);
        found.face_sizes.push_back(metres);
      }
    }
    found.offsets.push_back(found.neighbours.size());
  }
  return found;
}

/// In metres, on the sphere of the ellipsoid's mean radius.
std::vector<double> circumradii(const io::coordinate_system& system,
                                std::span<const degrees> points, const index_rows& triangles) {
  std::vector<double> radii(triangles.width == 3 ? triangles.size() : 0);
  for (std::size_t t = 0; t < radii.size(); ++t) {
    const auto chord = [&](int k) {
      return bearing{points[triangles[t][0]], points[triangles[t][k]]}.chord();
    };
    const direction normal = outer(chord(1), chord(2));
    radii[t] = std::atan2(std::hypot(normal.x, normal.y), normal.z) * mean_radius(system);
  }
  return radii;
}

/// By the rule of alpha_shape.
double default_radius(std::span<const double> radii, const triangulation& mesh) {
  std::vector<double> least(mesh.vertex_of.size());
  double logarithms = 0;
  for (std::size_t k = 0; k < 3 * radii.size(); ++k) {
    double& own = least[mesh.simplices.values[k]];
    own = own == 0 ? radii[k / 3] : std::min(own, radii[k / 3]);
    logarithms += std::log(radii[k / 3]) / static_cast<double>(3 * radii.size());
  }
  return radii.empty()
             ? 0
             : std::stod(fmt::format(
                   "{:.2e}", 1.0051 * std::max(4 * std::exp(logarithms), std::ranges::max(least))));
}

/// From the points' mean direction, along its east, north and up.
std::vector<direction> chords_of(std::span<const degrees> points) {
  std::vector<direction> chords(points.size());
  std::ranges::transform(points, chords.begin(), [middle = mean_place(points)](degrees at) {
    return bearing{middle, at}.chord();
  });
  return chords;
}

}  // namespace

ground_cells sphere_cells(any_executor on, const io::coordinate_system& system,
                          std::span<const degrees> sites, std::optional<clip_box> box,
                          const polygon_set* clip) {
  const clip_box own = box ? *box : box_round(sites);
  const polygon_set kept = on_the_map(clip != nullptr ? *clip : polygons_of(own));
  degrees low{180, 90};
  degrees high{-180, -90};
  for (const degrees at : kept.points) {
    low = {std::clamp(at.x, -180.0, low.x), std::clamp(at.y, -90.0, low.y)};
    high = {std::clamp(at.x, high.x, 180.0), std::clamp(at.y, high.y, 90.0)};
  }
  sphere_dual dual = dual_on_sphere(on, sites);
  arc_map map{low, high};
  for (const dual_edge& edge : dual.edges) {
    bisector{edge, sites}.draw(map);
  }
  const auto region_at = [&](double longitude) {
    const auto nearest = std::ranges::min_element(sites, {}, [&](degrees at) {
      return bearing{{longitude, (low.y + high.y) / 2}, at}.haversine;
    });
    return sites.empty() ? -1 : dual.vertex_of[nearest - sites.begin()];
  };
  map.add_antimeridian(region_at(180));
  const std::int32_t alone = region_at((low.x + high.x) / 2);
  return {measured(system, std::move(map).regions(on, {sites.size(), &kept, alone})),
          std::move(dual.vertex_of), own};
}

ground_outline sphere_outline(any_executor on, const io::coordinate_system& system,
                              std::span<const degrees> points, std::optional<double> radius,
                              std::optional<double> ratio) {
  // A sliver along the hull may be drawn as nothing, so no point is to hang on one.
  const triangulation mesh = sphere_mesh(on, points, ratio ? 4 * mesh_stray : 0);
  ground_outline found;
  std::vector<std::int32_t> labels(mesh.simplices.size());
  if (ratio) {
    found.rings = concave_hull(on, chords_of(points), mesh, *ratio);
  } else {
    const std::vector<double> radii = circumradii(system, points, mesh.simplices);
    const double reach = radius ? *radius : default_radius(radii, mesh);
    if (std::isnan(reach) || reach < 0) {
      throw invalid_input{"alpha_shape: the radius must be 0 or more"};
    }
    std::ranges::transform(radii, labels.begin(),
                           [reach](double own) { return own <= reach ? 0 : -1; });
    found.rings = dissolve(on, chords_of(points), mesh, labels);
    found.rings.radius = reach;
  }
  arc_map map;
  const std::array poles{degrees{0, -90}, degrees{0, 90}};
  for (std::size_t k = 0; const std::int32_t t : find_on_sphere(points, mesh, poles)) {
    if (const double latitude = poles.at(k++).y; t < 0) {
      map.add_outer_pole(latitude, 0);
    }
  }
  for (std::size_t r = 0; r + 1 < found.rings.ring_offsets.size(); ++r) {
    const std::span ring = found.rings.ring(r);
    for (std::size_t k = 0; k < ring.size(); ++k) {
      map.add(points[ring[k]], points[ring[(k + 1) % ring.size()]], 0, -1);
    }
  }
  const bool is_whole = mesh.dimension == 2 && found.rings.size() == 0 && labels[0] == 0;
  found.drawn = std::move(map).regions(on, {.regions = 1, .alone = is_whole ? 0 : -1});
  found.area = ground_region(system, found.drawn, 0).area;
  return found;
}

}  // namespace taut::places
