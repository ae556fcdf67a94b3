#include "places/ground.hpp"

#include <algorithm>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

#include "io/modules/modules.hpp"
#include "places/outlines.hpp"

namespace taut::places {
namespace {

using position = io::projections::position;

/// The metres in a degree of longitude, and in one of latitude. A map has one scale.
point2<double> scale_at(const io::coordinate_system& system, double latitude) {
  if (!system.geographic) {
    return {1, 1};
  }
  const double eccentricity2 = system.flattening * (2 - system.flattening);
  const auto [cosine, sine] = unit_at(latitude);
  const double squeeze = 1 - (eccentricity2 * sine * sine);
  const double across = system.semi_major * radians_per_degree / std::sqrt(squeeze);
  return {across * cosine, across * (1 - eccentricity2) / squeeze};
}

/// The equal steps of at most `longest` degrees that an edge takes.
int steps_along(degrees from, degrees to, double longest) {
  return 1 +
         static_cast<int>(std::fmax(std::fabs(to.x - from.x), std::fabs(to.y - from.y)) / longest);
}

degrees partway(degrees from, degrees to, double share) {
  return {from.x + (share * (to.x - from.x)), from.y + (share * (to.y - from.y))};
}

/// add(position, its share of the path's change), by Gauss's rule of three nodes. On steps of a
/// degree, that is right to 12 digits.
template <class Add>
void integrate(const path& points, Add add) {
  const double aside = std::sqrt(0.15);
  const std::array<point2<double>, 3> nodes{
      {{0.5 - aside, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + aside, 5.0 / 18}}};
  for (std::size_t k = 1; k < points.size(); ++k) {
    const degrees from = points[k - 1];
    const degrees to = points[k];
    const int steps = steps_along(from, to, 1);
    for (int done = 0; done < 3 * steps; ++done) {
      const auto [share, weight] = nodes.at(done % 3);
      const int whole_steps = done / 3;
      add(partway(from, to, (whole_steps + share) / steps),
          degrees{(to.x - from.x) * weight / steps, (to.y - from.y) * weight / steps});
    }
  }
}

/// Signed, by Green's theorem.
double area_within(const io::coordinate_system& system, const path& ring) {
  double area = 0;
  integrate(ring, [&](degrees at, degrees change) {
    const auto [east, north] = scale_at(system, at.y);
    area += (at.x - ring[0].x) * east * north * change.y;
  });
  return area;
}

double length_along(const io::coordinate_system& system, const path& line) {
  double metres = 0;
  integrate(line, [&](degrees at, degrees change) {
    const auto [east, north] = scale_at(system, at.y);
    metres += std::hypot(east * change.x, north * change.y);
  });
  return metres;
}

/// The sum of the directions within a ring, or along a segment, with longitudes counted from
/// `first`.
direction moment_of(const io::coordinate_system& system, const path& region, double first,
                    bool has_area) {
  direction total{};
  integrate(region, [&](degrees at, degrees change) {
    const auto [east, north] = scale_at(system, at.y);
    const auto [half_cos, half_sin] = unit_at((at.x - first) / 2);
    const auto [radius, z] = unit_at(at.y);
    const direction own =
        has_area ? direction{2 * radius * half_sin * half_cos, 2 * radius * half_sin * half_sin,
                             z * (at.x - first) * radians_per_degree}
                 : direction_of({at.x - first, at.y});
    const double weight =
        has_area ? east * north * change.y : std::hypot(east * change.x, north * change.y);
    total = sum(total, {weight * own.x, weight * own.y, weight * own.z});
  });
  return total;
}

/// The mean direction.
degrees centroid_of(const io::coordinate_system& system, const path& region, bool has_area) {
  const double first = region[0].x;
  const direction total = moment_of(system, region, first, has_area);
  const degrees found = degrees_of(total);
  return length(total) == 0 ? region[0] : degrees{found.x + first, found.y};
}

/// Starts from every vertex of a small ring, and of a large one from evenly spread ones.
void find_diameter(const io::projections& earth, const io::coordinate_system& system,
                   std::span<const degrees> ring, hull_measures& found) {
  constexpr std::size_t most_starts = 64;
  for (std::size_t start = 0; start < ring.size(); start += (ring.size() / most_starts) + 1) {
    double reached = -1;
    for (std::size_t from = start, far = start, left = ring.size() < most_starts ? 1 : 4; left > 0;
         from = far, --left) {
      for (std::size_t k = ring.size() < most_starts ? start : 0; k < ring.size(); ++k) {
        const double metres =
            earth.way(system, {ring[from].x, ring[from].y}, {ring[k].x, ring[k].y}).metres;
        far = metres > reached ? k : far;
        reached = std::fmax(reached, metres);
      }
      if (reached > found.diameter) {
        found.diameter = reached;
        found.diameter_pair[0] = std::min(from, far);
        found.diameter_pair[1] = std::max(from, far);
      }
    }
  }
}

/// The boundary with its true distances and azimuths from a centre. Its edges curve there.
std::vector<point2<double>> seen_from(const io::projections& earth,
                                      const io::coordinate_system& system, position centre,
                                      const path& boundary) {
  std::vector<point2<double>> plane;
  for (std::size_t k = 1; k < boundary.size(); ++k) {
    const int steps = std::min(steps_along(boundary[k - 1], boundary[k], 0.02), 32);
    for (int done = 0; done < steps; ++done) {
      const degrees at = partway(boundary[k - 1], boundary[k], static_cast<double>(done) / steps);
      const auto [metres, azimuth] = earth.way(system, centre, {at.x, at.y});
      plane.push_back({metres * unit_at(azimuth).y, metres * unit_at(azimuth).x});
    }
  }
  return plane;
}

/// Over a triangle of degrees and metres, by the middles of the edges of pieces of it.
void add_triangle(const io::coordinate_system& system, const std::array<direction, 3>& corners,
                  solid_size& total) {
  constexpr double longest = 4;
  const auto& [a, b, c] = corners;
  const auto middle = [](direction p, direction q) {
    return direction{(p.x + q.x) / 2, (p.y + q.y) / 2, (p.z + q.z) / 2};
  };
  const std::array middles{middle(a, b), middle(b, c), middle(c, a)};
  if (system.geographic && std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}) > longest) {
    const auto& [ab, bc, ca] = middles;
    for (const auto& piece : {std::array{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, middles}) {
      add_triangle(system, piece, total);
    }
    return;
  }
  const direction normal = outer(step(a, b), step(a, c));
  for (const direction at : middles) {
    const auto [east, north] = scale_at(system, at.y);
    total.area += length({north * normal.x, east * normal.y, east * north * normal.z}) / 6;
    total.volume += at.z * east * north * normal.z / 6;
  }
}

}  // namespace

hull_measures ground_size(const io::coordinate_system& system, const chart& own,
                          std::span<const degrees> ring) {
  hull_measures found{};
  found.area = std::fabs(area_within(system, ring.size() > 2 ? region_of(own, ring) : path{}));
  found.perimeter = length_along(system, boundary_of(own, ring));
  return found;
}

region_measures ground_region(const io::coordinate_system& system, const region_map& map,
                              std::size_t k) {
  region_measures found;
  direction total{};
  for (std::size_t r = map.polygon_offsets[map.offsets[k]];
       r < map.polygon_offsets[map.offsets[k + 1]]; ++r) {
    const std::size_t first = map.ring_offsets[r];
    const std::size_t last = map.ring_offsets[r + 1];
    path ring{map.points[map.indices[first]]};
    for (std::size_t e = first; e < last; ++e) {
      ring.push_back(map.points[map.indices[e + 1 < last ? e + 1 : first]]);
      found.borders[map.across[e]] += length_along(system, {ring.end()[-2], ring.back()});
    }
    found.area += area_within(system, ring);
    const direction own = moment_of(system, ring, ring[0].x, true);
    total = sum(total, from_frame_of({ring[0].x, 0}, {own.y, own.z, own.x}));
    found.centroid = length(total) == 0 ? ring[0] : degrees_of(total);
  }
  return found;
}

hull_measures ground_measures(const io::coordinate_system& system, const chart& own,
                              std::span<const degrees> ring) {
  const io::projections& earth =
      io::proj(io::has_proj() ? io::message{}
                              : io::message::of("without {}, measuring longitudes and latitudes",
                                                io::option{"planar"}));
  hull_measures found = ground_size(system, own, ring);
  if (ring.empty()) {
    found.centroid = {NAN, NAN};
    std::ranges::fill(found.min_rectangle.corners, found.centroid);
    return found;
  }
  // Longitudes come back from 0 to 360 if they came so.
  const bool is_positive = std::ranges::max(ring, {}, &degrees::x).x > 180 + degree_slack;
  const auto as_given = [is_positive](degrees at) {
    const double x = std::remainder(at.x, 360.0);
    return degrees{is_positive && x < 0 ? x + 360 : x, at.y};
  };
  // A sliver's area is mostly rounding.
  const bool has_area = found.area > 1e-7 * found.perimeter * found.perimeter;
  found.centroid = as_given(
      centroid_of(system, has_area ? region_of(own, ring) : boundary_of(own, ring), has_area));
  find_diameter(earth, system, ring, found);

  if (own.type == chart::kind::globe) {  // No local map shows it.
    found.width = found.min_rectangle.area = NAN;
    std::ranges::fill(found.min_rectangle.corners, degrees{NAN, NAN});
    return found;
  }
  if (ring.size() < 3) {
    std::ranges::copy(std::array{ring.front(), ring.back(), ring.back(), ring.front()},
                      std::begin(found.min_rectangle.corners));
    return found;
  }
  const position centre{found.centroid.x, found.centroid.y};
  const std::vector<point2<double>> plane =
      seen_from(earth, system, centre, boundary_of(own, ring));
  thread_local cpu alone{1};
  const hull_measures flat = measure(alone, plane, convex_hull(alone, plane));
  found.width = flat.width;
  found.min_rectangle = flat.min_rectangle;
  for (point2<double>& corner : found.min_rectangle.corners) {
    const position end = earth.end_of(
        system, centre,
        {std::hypot(corner.x, corner.y), std::atan2(corner.x, corner.y) / radians_per_degree});
    corner = as_given({end.longitude, end.latitude});
  }
  return found;
}

solid_size ground_solid(const io::coordinate_system& system, const chart& own,
                        std::span<const double> coordinates,
                        std::span<const std::array<std::uint64_t, 3>> triangles, bool is_flat) {
  solid_size total;
  for (const std::array<std::uint64_t, 3>& triangle : triangles) {
    std::array<direction, 3> corners{};
    std::ranges::transform(triangle, corners.begin(), [&](std::uint64_t place) {
      const std::span at = coordinates.subspan(3 * place, 3);
      const double base = coordinates[(3 * triangles[0][0]) + 2];
      return direction{system.geographic ? own.unwound(at[0]) : at[0], at[1],
                       (at[2] - base) * system.height_unit};
    });
    add_triangle(system, corners, total);
  }
  return {total.area, is_flat ? 0 : std::fabs(total.volume)};
}

}  // namespace taut::places
