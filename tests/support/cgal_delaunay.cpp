#include "support/cgal_delaunay.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Delaunay_triangulation_3.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <tbb/parallel_for.h>

#include <taut/core/detail/hash.hpp>
#include <taut/geometry/cgal.hpp>
#include <taut/geometry/kit/verify.hpp>

namespace taut::testing {
namespace {

using plane_mesh = CGAL::Delaunay_triangulation_2<CGAL::Epick>;
using space_mesh = CGAL::Delaunay_triangulation_3<CGAL::Epick>;
using parallel_mesh = CGAL::Delaunay_triangulation_3<
    CGAL::Epick, CGAL::Triangulation_data_structure_3<
                     CGAL::Triangulation_vertex_base_3<CGAL::Epick>,
                     CGAL::Delaunay_triangulation_cell_base_3<CGAL::Epick>, CGAL::Parallel_tag>>;

template <class Point>
std::span<const Point> as_cgal(std::span<const double> coordinates) {
  return {reinterpret_cast<const Point*>(coordinates.data()),
          coordinates.size_bytes() / sizeof(Point)};
}

void put_in_order(std::array<std::int32_t, 4>& corners, int count, int space) {
  bool odd = false;
  for (int pass = 0; pass < count; ++pass) {
    for (int k = 1; k < count; ++k) {
      if (corners.at(k) < corners.at(k - 1)) {
        std::swap(corners.at(k), corners.at(k - 1));
        odd = !odd;
      }
    }
  }
  if (odd && count == space + 1) {
    std::swap(corners.at(space), corners.at(space - 1));
  }
}

/// In a lower dimension too, these are the simplices of that dimension.
template <class Mesh>
const auto& all_simplices(const Mesh& mesh) {
  if constexpr (Mesh::Point::Ambient_dimension::value == 2) {
    return mesh.tds().faces();
  } else {
    return mesh.tds().cells();
  }
}

double ms_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
      .count();
}

template <class Mesh>
timed_mesh timed_mesh_of(std::span<const double> coordinates) {
  const auto points = as_cgal<typename Mesh::Point>(coordinates);
  const auto start = std::chrono::steady_clock::now();
  const Mesh mesh{points.begin(), points.end()};
  timed_mesh found{.ms = ms_since(start)};
  for (const auto& simplex : all_simplices(mesh)) {
    std::uint64_t corners = 0;
    for (int k = 0; k <= mesh.dimension(); ++k) {
      const auto& p = simplex.vertex(k)->point();
      std::uint64_t corner = 0;
      for (int axis = 0; axis < p.dimension() && !mesh.is_infinite(simplex.vertex(k)); ++axis) {
        corner = detail::hash(corner + std::bit_cast<std::uint64_t>(p[axis] + 0.0));
      }
      corners += corner;
    }
    found.fingerprint += detail::hash(corners);
  }
  return found;
}

template <class Mesh>
simplex_set simplices_of(std::span<const typename Mesh::Point> points, int space) {
  std::vector<std::int32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  const auto point_of = [&](std::int32_t i) { return points[i]; };
  std::ranges::stable_sort(order, std::less{}, point_of);
  const Mesh mesh{points.begin(), points.end()};
  simplex_set found;
  const auto add = [&](auto simplex) {
    std::array<std::int32_t, 4> corners{-1, -1, -1, -1};
    for (int k = 0; k <= mesh.dimension(); ++k) {
      if (mesh.is_infinite(simplex->vertex(k))) {
        return;
      }
      corners.at(k) =
          *std::ranges::lower_bound(order, simplex->vertex(k)->point(), std::less{}, point_of);
    }
    put_in_order(corners, mesh.dimension() + 1, space);
    found.push_back(corners);
  };
  const auto& all = all_simplices(mesh);
  for (auto simplex = all.begin(); simplex != all.end() && !points.empty(); ++simplex) {
    add(simplex);
  }
  std::ranges::sort(found);
  return found;
}

/// Whether simplex t is positive, and meets each neighbour in a facet, beyond which lies a corner
/// that is not within its sphere, unless the facet is a wall.
template <int D, class Point>
bool is_locally_right(const triangulation& mesh, std::span<const Point> points, std::size_t t) {
  const auto own = mesh.simplices[t];
  const auto orientation = [&](int place, std::int32_t corner) {
    const auto at = [&](int k) { return points[k == place ? corner : own[k]]; };
    if constexpr (D == 2) {
      return CGAL::orientation(at(0), at(1), at(2));
    } else {
      return CGAL::orientation(at(0), at(1), at(2), at(3));
    }
  };
  const auto is_inside = [&](std::int32_t corner) {
    if constexpr (D == 2) {
      return CGAL::side_of_oriented_circle(points[own[0]], points[own[1]], points[own[2]],
                                           points[corner]) == CGAL::ON_POSITIVE_SIDE;
    } else {
      return CGAL::side_of_oriented_sphere(points[own[0]], points[own[1]], points[own[2]],
                                           points[own[3]],
                                           points[corner]) == CGAL::ON_POSITIVE_SIDE;
    }
  };
  bool right = orientation(0, own[0]) == CGAL::POSITIVE;
  for (int k = 0; k <= D && right; ++k) {
    if (const std::int32_t next = mesh.neighbours[t][k]; next >= 0) {
      const auto other = mesh.simplices[next];
      const auto back = std::ranges::find(mesh.neighbours[next], t) - mesh.neighbours[next].begin();
      right =
          back <= D &&
          std::ranges::all_of(own,
                              [&](std::int32_t v) {
                                return (v == own[k]) == (std::ranges::count(other, v) == 0) &&
                                       v != other[back];
                              }) &&
          (std::cmp_less(next, t) ||
           (orientation(k, other[back]) == CGAL::NEGATIVE &&
            ((!mesh.walls.empty() && (mesh.walls[t] >> k) % 2 != 0) || !is_inside(other[back]))));
    }
  }
  return right;
}

template <int D>
std::vector<std::int32_t> open_facets(const triangulation& mesh) {
  std::vector<std::int32_t> boundary;
  for (std::size_t f = 0; f < mesh.neighbours.values.size(); ++f) {
    for (std::size_t k = 0; mesh.neighbours.values[f] < 0 && k < D; ++k) {
      const std::size_t place = k < 2 ? k ^ (f % (D + 1) % 2) : k;
      boundary.push_back(mesh.simplices[f / (D + 1)][place + (place >= f % (D + 1) ? 1 : 0)]);
    }
  }
  return boundary;
}

template <int D, class Point>
std::string objection_in(const triangulation& mesh, std::span<const Point> points) {
  std::vector<std::atomic<bool>> is_corner(points.size());
  std::atomic<bool> wrong = false;
  tbb::parallel_for(std::size_t{0}, mesh.simplices.size(), [&](std::size_t t) {
    std::ranges::for_each(mesh.simplices[t], [&](std::int32_t v) {
      is_corner.at(v).store(true, std::memory_order_relaxed);
    });
    if (!is_locally_right<D>(mesh, points, t)) {
      wrong = true;
    }
  });
  if (wrong) {
    return "a simplex is not positive, or does not suit its neighbours";
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto vertex = static_cast<std::size_t>(mesh.vertex_of[i]);
    if (vertex > i || points[vertex] != points[i] || !is_corner[vertex] ||
        is_corner[i] != (vertex == i)) {
      return "point " + std::to_string(i) + " has the wrong vertex";
    }
  }
  // Simplices that meet in pairs cover each place as often as the other facets wind round it.
  const std::vector<std::int32_t> boundary = open_facets<D>(mesh);
  if (boundary != mesh.hull.values) {
    return "the hull's facets are not those with no neighbour";
  }
  cpu host;
  hull_verdict verdict;
  if constexpr (D == 2) {
    std::map<std::int32_t, std::int32_t> edges;
    for (std::size_t k = 0; k < mesh.hull.size(); ++k) {
      edges[mesh.hull[k][0]] = mesh.hull[k][1];
    }
    std::vector ring{boundary[0]};
    while (ring.size() <= mesh.hull.size() && edges[ring.back()] != ring[0]) {
      ring.push_back(edges[ring.back()]);
    }
    verdict = verify_hull(
        host, std::span{reinterpret_cast<const point2<double>*>(points.data()), points.size()},
        ring);
    verdict.mixed = ring.size() != mesh.hull.size();
  } else {
    verdict = verify_mesh(
        host, std::span{reinterpret_cast<const point3<double>*>(points.data()), points.size()},
        std::span{reinterpret_cast<const std::array<std::int32_t, 3>*>(boundary.data()),
                  mesh.hull.size()});
  }
  return verdict.fault == hull_fault::none && !verdict.mixed && !verdict.clockwise
             ? ""
             : "the boundary is not the hull's";
}

}  // namespace

simplex_set set_of(const index_rows& simplices, int space) {
  simplex_set found(simplices.size(), {-1, -1, -1, -1});
  for (std::size_t t = 0; t < found.size(); ++t) {
    std::ranges::copy(simplices[t], found[t].begin());
    put_in_order(found[t], 4 - static_cast<int>(std::ranges::count(found[t], -1)), space);
  }
  std::ranges::sort(found);
  return found;
}

simplex_set cgal_simplices(std::span<const double> coordinates, int space) {
  return space == 2 ? simplices_of<plane_mesh>(as_cgal<plane_mesh::Point>(coordinates), space)
                    : simplices_of<space_mesh>(as_cgal<space_mesh::Point>(coordinates), space);
}

std::string objection_to(const triangulation& mesh, std::span<const double> coordinates,
                         int space) {
  if (mesh.dimension != space || mesh.vertex_of.size() * space != coordinates.size()) {
    return "it has another dimension, or other points";
  }
  return space == 2 ? objection_in<2>(mesh, as_cgal<plane_mesh::Point>(coordinates))
                    : objection_in<3>(mesh, as_cgal<space_mesh::Point>(coordinates));
}

std::vector<double> cgal_linear_values(std::span<const double> coordinates,
                                       std::span<const double> values,
                                       std::span<const double> queries) {
  using point = CGAL::Epick::Point_2;
  using valued_mesh = CGAL::Delaunay_triangulation_2<
      CGAL::Epick, CGAL::Triangulation_data_structure_2<
                       CGAL::Triangulation_vertex_base_with_info_2<double, CGAL::Epick>>>;
  std::vector<std::pair<point, double>> sites(values.size());
  std::ranges::transform(as_cgal<point>(coordinates), values, sites.begin(),
                         [](point at, double value) { return std::pair{at, value}; });
  const valued_mesh mesh{sites.begin(), sites.end()};

  using numbered = std::pair<point, std::size_t>;
  std::vector<numbered> sought;
  for (const point at : as_cgal<point>(queries)) {
    sought.emplace_back(at, sought.size());
  }
  CGAL::spatial_sort(
      sought.begin(), sought.end(),
      CGAL::Spatial_sort_traits_adapter_2<CGAL::Epick,
                                          CGAL::First_of_pair_property_map<numbered>>{});
  std::vector<double> found(sought.size(), NAN);
  valued_mesh::Face_handle face;
  for (const auto& [at, row] : sought) {
    if (face = mesh.locate(at, face); !mesh.is_infinite(face)) {
      double sum = 0;
      double whole = 0;
      for (int k = 0; k < 3; ++k) {
        const double share =
            CGAL::area(at, face->vertex((k + 1) % 3)->point(), face->vertex((k + 2) % 3)->point());
        sum += share * face->vertex(k)->info();
        whole += share;
      }
      found[row] = sum / whole;
    }
  }
  return found;
}

timed_mesh cgal_mesh(std::span<const double> coordinates, int space, bool with_taut) {
  using traits = cgal_traits<CGAL::Simple_cartesian<double>>;
  if (with_taut) {
    return space == 2 ? timed_mesh_of<CGAL::Delaunay_triangulation_2<traits>>(coordinates)
                      : timed_mesh_of<CGAL::Delaunay_triangulation_3<traits>>(coordinates);
  }
  return space == 2 ? timed_mesh_of<plane_mesh>(coordinates)
                    : timed_mesh_of<space_mesh>(coordinates);
}

double cgal_delaunay_ms(std::span<const double> coordinates, int space, bool all_threads) {
  const auto start = std::chrono::steady_clock::now();
  const auto time_of = [start](const auto& /*mesh*/) { return ms_since(start); };
  if (space == 2) {
    const auto points = as_cgal<plane_mesh::Point>(coordinates);
    return time_of(plane_mesh{points.begin(), points.end()});
  }
  const auto points = as_cgal<space_mesh::Point>(coordinates);
  if (!all_threads) {
    return time_of(space_mesh{points.begin(), points.end()});
  }
  parallel_mesh::Lock_data_structure locks{CGAL::bbox_3(points.begin(), points.end()), 50};
  return time_of(parallel_mesh{points.begin(), points.end(), &locks});
}

}  // namespace taut::testing
