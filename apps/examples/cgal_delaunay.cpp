// CGAL's Delaunay triangulation and hull on taut's predicates, beside CGAL's own.
#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <iostream>
#include <iterator>
#include <vector>

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/ch_eddy.h>
#include <CGAL/convex_hull_2.h>

#include <taut/geometry/cgal.hpp>
#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/kit/generate.hpp>

namespace {

using kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using point = kernel::Point_2;

template <class Traits>
std::vector<std::array<point, 3>> triangles_of(const std::vector<point>& points) {
  const CGAL::Delaunay_triangulation_2<Traits> mesh{points.begin(), points.end()};
  std::vector<std::array<point, 3>> triangles;
  for (const auto& face : mesh.finite_face_handles()) {
    triangles.push_back(
        {face->vertex(0)->point(), face->vertex(1)->point(), face->vertex(2)->point()});
    std::sort(triangles.back().begin(), triangles.back().end());
  }
  std::ranges::sort(triangles, std::less{});
  return triangles;
}

template <class Traits>
std::vector<point> hull_of(const std::vector<point>& points) {
  std::vector<point> ring;
  CGAL::convex_hull_2(points.begin(), points.end(), std::back_inserter(ring), Traits{});
  return ring;
}

/// By another of CGAL's methods, and from a kernel whose own predicates are not exact.
std::vector<point> hull_over_plain_doubles(const std::vector<point>& points) {
  using traits = taut::cgal_traits<CGAL::Simple_cartesian<double>>;
  std::vector<traits::Point_2> plain;
  std::vector<traits::Point_2> found;
  std::vector<point> ring;
  const auto convert = [](const auto& from, auto& to) {
    for (const auto& p : from) {
      to.emplace_back(p.x(), p.y());
    }
  };
  convert(points, plain);
  CGAL::ch_eddy(plain.begin(), plain.end(), std::back_inserter(found), traits{});
  convert(found, ring);
  return ring;
}

}  // namespace

int main() try {
  taut::cpu cpu;
  bool same = true;
  for (const char* family : {"disk", "circle", "grid", "near-edges", "ulp-grid", "extreme"}) {
    const std::vector<double> xy = taut::generate(taut::find_family(family), 2000);
    std::vector<point> points;
    for (std::size_t i = 0; i < xy.size(); i += 2) {
      points.emplace_back(xy[i], xy[i + 1]);
    }
    const auto triangles = triangles_of<taut::cgal_traits<>>(points);
    const auto ring = hull_of<taut::cgal_traits<>>(points);
    const auto indices = taut::convex_hull(cpu, taut::cgal_view(points)).indices;
    same = same && triangles == triangles_of<kernel>(points) && ring == hull_of<kernel>(points) &&
           ring == hull_over_plain_doubles(points) &&
           std::ranges::equal(ring, indices, {}, {}, [&](auto i) { return points[i]; });
    std::cout << family << ": " << triangles.size() << " triangles, " << ring.size()
              << " on the hull\n";
  }
  const std::vector<kernel::Point_3> corner{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  same = same && taut::convex_hull(cpu, taut::cgal_view(corner)).volume ==
                     CGAL::volume(corner[0], corner[1], corner[2], corner[3]);
  std::cout << (same ? "all equal to CGAL's own\n" : "they differ\n");
  return same ? 0 : 1;
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
} catch (...) {
  return 1;
}
