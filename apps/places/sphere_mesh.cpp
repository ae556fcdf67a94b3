// Stereographic projection keeps circles. So with one of a group's points at infinity, the planar
// triangulation of the others, and a fan from that point to its hull, triangulate the sphere. The
// triangles whose circles hold a hemisphere or more then lie outside the group's hull.
#include "places/sphere_mesh.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include <taut/geometry/single.hpp>

namespace taut::places {
namespace {

using row = std::array<std::int32_t, 3>;

struct triangle {
  row corners;
  row neighbours;
};

/// The points apart from each group's pole, seen from there.
struct stereographic_view {
  std::vector<std::int32_t> poles;  ///< Each group's least point, whatever their order.
  std::vector<std::int32_t> places;
  std::vector<point2<double>> images;
  std::vector<std::uint64_t> offsets;
  std::vector<std::int32_t> image_of;  ///< For each point: -1 at the pole.

  stereographic_view(std::span<const degrees> points, label_list labels, std::size_t groups)
      : poles(groups, -1), offsets(groups + 1), image_of(points.size(), -1) {
    const auto group_of = [&](std::int32_t i) { return labels.empty() ? 0 : labels[i]; };
    const auto key = [&](std::int32_t i) {
      return std::tuple{std::fabs(points[i].y) == 90 ? 0 : wrapped(points[i].x), points[i].y};
    };
    std::vector<std::int32_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    if (!labels.empty()) {
      std::ranges::stable_sort(order, {}, group_of);
    }
    for (const std::int32_t i : order) {
      std::int32_t& pole = poles[group_of(i)];
      pole = pole < 0 || key(i) < key(pole) ? i : pole;
    }
    for (const std::int32_t i : order) {
      if (const bearing seen{points[poles[group_of(i)]], points[i]}; seen.haversine > 0) {
        image_of[i] = static_cast<std::int32_t>(places.size());
        places.push_back(i);
        images.push_back(seen.inverted());
        ++offsets[group_of(i) + 1];
      }
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  }

  /// Whether a triangle's circle holds less than a hemisphere, exactly for the images. So those
  /// that pass cover a convex hull. Image p stands for the direction (4 p, |p|^2 - 4), and the
  /// determinant of three of those is a power test. Only the last corner may be the pole.
  [[nodiscard]] bool is_inner(row corners) const {
    constexpr point2<double> antipode{0, 0};
    const point2<double> a = images[image_of[corners[0]]];
    const point2<double> b = images[image_of[corners[1]]];
    const std::int32_t last = image_of[corners[2]];
    return (last < 0
                ? single::orient2d(a, b, antipode)
                : single::power_test(a, b, images[last], antipode, 0, 0, 0, -4)) == sign::negative;
  }
};

/// Of a group whose images span the plane.
std::vector<triangle> closed_mesh(const triangulation_groups& flat, std::size_t g,
                                  const stereographic_view& view) {
  const auto first = static_cast<std::int32_t>(flat.offsets[g]);
  const auto count = static_cast<std::int32_t>(flat.offsets[g + 1]) - first;
  std::vector<triangle> all(count);
  std::unordered_map<std::int32_t, std::int32_t> fan_from;
  for (std::int32_t t = 0; t < count; ++t) {
    const auto corners = flat.all.simplices[first + t];
    for (int k = 0; k < 3; ++k) {
      all[t].corners.at(k) = view.places[corners[k]];
      all[t].neighbours.at(k) = flat.all.neighbours[first + t][k] - first;
      if (all[t].neighbours.at(k) < 0) {
        const std::int32_t from = view.places[corners[(k + 2) % 3]];
        all[t].neighbours.at(k) = fan_from[from] = static_cast<std::int32_t>(all.size());
        all.push_back({{from, view.places[corners[(k + 1) % 3]], view.poles[g]}, {-1, -1, t}});
      }
    }
  }
  for (std::int32_t t = count; t < std::ssize(all); ++t) {
    all[t].neighbours[0] = fan_from.at(all[t].corners[1]);
    all[all[t].neighbours[0]].neighbours[1] = t;
  }
  return all;
}

/// Of a group on one circle, whose images lie on a line.
std::vector<triangle> open_fan(const triangulation_groups& flat, std::size_t g,
                               const stereographic_view& view) {
  std::vector<triangle> all;
  const auto first = static_cast<std::int32_t>(flat.offsets[g]);
  for (std::uint64_t t = first; t < flat.offsets[g + 1]; ++t) {
    const auto ends = flat.all.simplices[t];
    const auto beside = flat.all.neighbours[t];
    triangle own{{view.places[ends[0]], view.places[ends[1]], view.poles[g]},
                 {std::max(beside[0] - first, -1), std::max(beside[1] - first, -1), -1}};
    if (!view.is_inner(own.corners)) {
      std::swap(own.corners[0], own.corners[1]);
      std::swap(own.neighbours[0], own.neighbours[1]);
    }
    all.push_back(own);
  }
  return all;
}

/// Takes the slivers off the rim: each whose longest edge is there and whose apex is not, so that
/// a disk with all the points stays.
template <class Shape>
void peel_slivers(std::span<const triangle> all, std::vector<std::int32_t>& names, Shape shape_of,
                  double least_breadth) {
  const auto is_gone = [&](std::int32_t t) { return t < 0 || names[t] < 0; };
  std::unordered_set<std::int32_t> rim;
  std::vector<std::int32_t> open;
  for (std::int32_t t = 0; t < std::ssize(all); ++t) {
    for (int k = 0; k < 3; ++k) {
      if (!is_gone(t) && is_gone(all[t].neighbours.at(k))) {
        rim.insert(all[t].corners.at((k + 1) % 3));
        open.push_back(t);
      }
    }
  }
  while (!open.empty()) {
    const std::int32_t t = open.back();
    open.pop_back();
    if (const spherical_triangle own = shape_of(t);
        (own.is_flat() || own.breadth() < least_breadth) &&
        is_gone(all[t].neighbours.at(own.apex)) && rim.insert(all[t].corners.at(own.apex)).second) {
      names[t] = -1;
      std::ranges::remove_copy_if(all[t].neighbours, std::back_inserter(open), is_gone);
    }
  }
}

/// Leaves none if all may be flat. A flat one that goes round its great circle may be either half
/// of the sphere, and counts as outer.
void drop_outer(std::vector<triangle>& all, const stereographic_view& view,
                std::span<const direction> corners, double least_breadth) {
  const auto shape_of = [&](std::size_t t) {
    const auto [a, b, c] = all[t].corners;
    return spherical_triangle{corners[a], corners[b], corners[c]};
  };
  std::vector<std::int32_t> names(all.size());
  bool has_area = false;
  for (std::size_t t = 0; t < all.size(); ++t) {
    const spherical_triangle own = shape_of(t);
    const bool goes_round = own.is_flat() && inner(own[0], sum(own[1], own[2])) < 1e-9;
    names[t] = goes_round || !view.is_inner(all[t].corners) ? -1 : 0;
    has_area = has_area || (names[t] == 0 && !own.is_flat());
  }
  if (!has_area) {
    all.clear();
  }
  peel_slivers(all, names, shape_of, least_breadth);
  std::int32_t kept = 0;
  for (std::size_t t = 0; t < all.size(); ++t) {
    if (names[t] == 0) {
      all[names[t] = kept++] = all[t];
    }
  }
  all.resize(kept);
  for (triangle& own : all) {
    for (std::int32_t& next : own.neighbours) {
      next = next < 0 ? -1 : names[next];
    }
  }
}

/// Along the great circle of these distinct points, from one end of its widest gap to the other.
std::vector<triangle> segments_along(std::vector<std::int32_t> vertices,
                                     std::span<const direction> corners) {
  const direction start = corners[vertices[0]];
  const direction axis = outer(start, corners[std::ranges::max(vertices, {}, [&](std::int32_t v) {
                                 return length(outer(start, corners[v]));
                               })]);
  const auto angle = [&](std::int32_t v) {
    return std::atan2(inner(outer(axis, start), step(start, corners[v])),
                      length(axis) * inner(start, corners[v]));
  };
  std::ranges::stable_sort(vertices, {}, angle);
  std::ptrdiff_t first = 0;
  double widest = angle(vertices[0]) + (2 * std::numbers::pi) - angle(vertices.back());
  for (std::ptrdiff_t k = 1; k < std::ssize(vertices); ++k) {
    const double gap = angle(vertices[k]) - angle(vertices[k - 1]);
    first = gap > widest ? k : first;
    widest = std::fmax(widest, gap);
  }
  std::ranges::rotate(vertices, vertices.begin() + first);
  std::vector<triangle> all;
  for (std::int32_t k = 0; k + 1 < std::ssize(vertices); ++k) {
    all.push_back({{vertices[k], vertices[k + 1], -1},
                   {k + 2 < std::ssize(vertices) ? k + 1 : -1, k - 1, -1}});
  }
  return all;
}

/// Returns the group's dimension too.
std::pair<std::vector<triangle>, int> mesh_of(const triangulation_groups& flat, std::size_t g,
                                              const stereographic_view& view,
                                              std::span<const direction> corners,
                                              double least_breadth) {
  std::vector<triangle> all =
      flat.dimensions[g] == 2 ? closed_mesh(flat, g, view) : std::vector<triangle>{};
  all = flat.dimensions[g] == 1 ? open_fan(flat, g, view) : std::move(all);
  if (drop_outer(all, view, corners, least_breadth); !all.empty() || view.poles[g] < 0) {
    return {std::move(all), view.poles[g] < 0 ? -1 : 2};
  }
  std::vector<std::int32_t> vertices{view.poles[g]};
  for (std::uint64_t k = view.offsets[g]; k < view.offsets[g + 1]; ++k) {
    if (std::cmp_equal(flat.all.vertex_of[k], k)) {
      vertices.push_back(view.places[k]);
    }
  }
  if (vertices.size() == 1) {
    return {{{{vertices[0], -1, -1}, {-1, -1, -1}}}, 0};
  }
  return {segments_along(vertices, corners), 1};
}

void append(triangulation& mesh, std::span<const triangle> all, int dimension) {
  const auto first = static_cast<std::int32_t>(mesh.simplices.size());
  for (const auto& [corners, neighbours] : all) {
    for (int k = 0; k < mesh.simplices.width; ++k) {
      mesh.simplices.values.push_back(corners.at(k));
      mesh.neighbours.values.push_back(neighbours.at(k) < 0 ? -1 : first + neighbours.at(k));
      for (int j = 1; k <= dimension && neighbours.at(k) < 0 && j <= mesh.hull.width; ++j) {
        mesh.hull.values.push_back(j <= dimension ? corners.at((k + j) % (dimension + 1)) : -1);
      }
    }
  }
}

/// That of the circle on whose left the corners turn counter-clockwise.
direction centre_of(degrees a, degrees b, degrees c) {
  const direction normal = outer(bearing{a, b}.chord(), bearing{a, c}.chord());
  return from_frame_of(a,
                       length(normal) > 0 ? times(1 / length(normal), normal) : direction{0, 0, 1});
}

/// Places on one circle have the lunes between its two centres for cells. Their images are on a
/// line.
std::vector<dual_edge> edges_round_circle(std::span<const degrees> points,
                                          const triangulation& line,
                                          const stereographic_view& view) {
  std::vector<std::int32_t> ring;
  for (std::int32_t k = 0; k < std::ssize(line.vertex_of); ++k) {
    if (line.vertex_of[k] == k) {
      ring.push_back(k);
    }
  }
  std::ranges::sort(ring, {},
                    [&](std::int32_t k) { return std::pair{view.images[k].x, view.images[k].y}; });
  std::ranges::transform(ring, ring.begin(), [&](std::int32_t k) { return view.places[k]; });
  ring.push_back(view.poles[0]);
  const degrees first = points[ring[0]];
  direction centre = centre_of(first, points[ring[ring.size() / 2]], points[ring.back()]);
  if (const bearing other{first, points[ring.back()]}; ring.size() == 2) {
    const double azimuth = std::atan2(other.east, other.north);
    centre = from_frame_of(first, {-std::cos(azimuth), std::sin(azimuth), 0});
  }
  std::vector<dual_edge> edges(ring.size());
  for (std::size_t k = 0; k < ring.size(); ++k) {
    edges[k] = {ring[k], ring[(k + 1) % ring.size()], times(-1, centre), centre};
  }
  return edges;
}

std::vector<std::int32_t> vertices_of(const stereographic_view& view, const triangulation& flat,
                                      label_list labels, std::size_t count) {
  std::vector<std::int32_t> vertex_of(count);
  for (std::size_t i = 0; i < count; ++i) {
    vertex_of[i] = view.poles[labels.empty() ? 0 : labels[i]];
  }
  for (std::size_t k = 0; k < view.places.size(); ++k) {
    vertex_of[view.places[k]] = view.places[flat.vertex_of[k]];
  }
  return vertex_of;
}

}  // namespace

sphere_dual dual_on_sphere(any_executor on, std::span<const degrees> points) {
  const stereographic_view view{points, {}, 1};
  const triangulation_groups flat = delaunay_groups(on, view.images, view.offsets);
  sphere_dual found{vertices_of(view, flat.all, {}, points.size()), {}};
  if (flat.dimensions[0] < 2) {
    found.edges = view.images.empty() ? found.edges : edges_round_circle(points, flat.all, view);
    return found;
  }
  const std::vector<triangle> all = closed_mesh(flat, 0, view);
  std::vector<direction> centres(all.size());
  std::ranges::transform(all, centres.begin(), [&](const triangle& own) {
    return centre_of(points[own.corners[0]], points[own.corners[1]], points[own.corners[2]]);
  });
  for (std::int32_t t = 0; t < std::ssize(all); ++t) {
    for (int k = 0; k < 3; ++k) {
      if (const std::int32_t next = all[t].neighbours.at(k); next < t) {
        found.edges.push_back({all[t].corners.at((k + 1) % 3), all[t].corners.at((k + 2) % 3),
                               centres[next], centres[t]});
      }
    }
  }
  return found;
}

triangulation_groups sphere_meshes(any_executor on, std::span<const double> coordinates,
                                   int dimension, label_list labels, std::size_t groups,
                                   const delaunay_options& options, double least_breadth) {
  const std::vector<degrees> points = all_degrees(coordinates, dimension);
  const std::vector<direction> corners = directions_to(points);
  const stereographic_view view{points, labels, groups};
  const triangulation_groups flat = delaunay_groups(on, view.images, view.offsets, options);

  triangulation_groups found{.offsets = {0}};
  found.all.vertex_of = vertices_of(view, flat.all, labels, points.size());
  std::vector<std::vector<triangle>> meshes(groups);
  found.dimensions.resize(groups);
  for (std::size_t g = 0; g < groups; ++g) {
    std::tie(meshes[g], found.dimensions[g]) = mesh_of(flat, g, view, corners, least_breadth);
    found.offsets.push_back(found.offsets.back() + meshes[g].size());
    found.all.dimension = std::max(found.all.dimension, found.dimensions[g]);
  }
  found.all.simplices.width = found.all.neighbours.width = found.all.dimension + 1;
  found.all.hull.width = std::max(found.all.dimension, 0);
  for (std::size_t g = 0; g < groups; ++g) {
    append(found.all, std::exchange(meshes[g], {}), found.dimensions[g]);
  }
  return found;
}

}  // namespace taut::places
