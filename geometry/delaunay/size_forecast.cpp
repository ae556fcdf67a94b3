#include <taut/geometry/delaunay/detail/size_forecast.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>

namespace taut::detail {
namespace {

/// Inversion about a point turns the empty spheres through it into supporting planes. So its
/// neighbours are the vertices of the inverted points' hull, but for rounding.
std::size_t count_neighbours(std::span<const point3<double>> points, point3<double> centre) {
  std::vector<point3<double>> inverted(1);
  for (const point3<double> p : points) {
    const point3<double> d = p - centre;
    if (const double square = dot(d, d); std::isnormal(square)) {
      inverted.push_back({d.x / square, d.y / square, d.z / square});
    }
  }
  cpu alone{1};
  return convex_hull(alone, inverted).indices.size();
}

}  // namespace

std::size_t forecast_tetrahedra(cpu_backend& host, std::span<const point3<double>> points) {
  std::array<std::size_t, 6> degrees{};
  host.for_each(
      degrees.size(),
      [&](std::size_t k) {
        degrees.at(k) =
            count_neighbours(points, points[((2 * k) + 1) * points.size() / (2 * degrees.size())]);
      },
      points.size());
  std::ranges::sort(degrees);
  // There are about as many tetrahedra as edges, which is half the sum of the degrees. Taking a low
  // degree, and less than half, leaves room for chance.
  return points.size() * degrees[1] * 2 / 5;
}

}  // namespace taut::detail
