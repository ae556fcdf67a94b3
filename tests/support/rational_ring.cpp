#include "support/rational_ring.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>

#include <CGAL/Gmpq.h>
#include <CGAL/Polygon_2_algorithms.h>
#include <CGAL/Simple_cartesian.h>
#include <mpfr.h>

namespace taut::testing {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

using number = CGAL::Gmpq;
using kernel = CGAL::Simple_cartesian<number>;
using point = kernel::Point_2;

point to_cgal(exact_point p) {
  const auto rational = [](long double value) {
    const auto high = static_cast<double>(value);
    return number{high} + number{static_cast<double>(value - high)};
  };
  return {rational(p.x), rational(p.y)};
}

long double rounded(const number& value, bool root = false) {
  MPFR_DECL_INIT(precise, 128);
  mpfr_set_q(precise, value.mpq(), MPFR_RNDN);
  if (root) {
    mpfr_sqrt(precise, precise, MPFR_RNDN);
  }
  return mpfr_get_ld(precise, MPFR_RNDN);
}

double narrowed(long double value) {
  return std::fabs(value) > std::numeric_limits<double>::max()
             ? std::numeric_limits<double>::infinity()
             : static_cast<double>(value);
}

point2<double> narrowed(const point& p) {
  return {narrowed(rounded(p.x())), narrowed(rounded(p.y()))};
}

void try_every_edge(const std::vector<point>& ring, hull_measures& found) {
  std::optional<number> narrowest;
  std::optional<number> smallest;
  for (std::size_t k = 0; ring.size() > 1 && k < ring.size(); ++k) {
    const kernel::Vector_2 edge = ring[(k + 1) % ring.size()] - ring[k];
    const kernel::Vector_2 inwards = edge.perpendicular(CGAL::COUNTERCLOCKWISE);
    const number square = edge.squared_length();
    number back = 0;
    number front = 0;
    number height = 0;
    for (const point& p : ring) {
      back = std::min(back, edge * (p - ring[k]));
      front = std::max(front, edge * (p - ring[k]));
      height = std::max(height, inwards * (p - ring[k]));
    }
    narrowest = std::min(narrowest.value_or(height * height / square), height * height / square);
    if (const number area = (front - back) * height / square; !smallest || area < *smallest) {
      smallest = area;
      const auto corner = [&](const number& along, const number& across) {
        return narrowed(ring[k] + (((edge * along) + (inwards * across)) / square));
      };
      found.min_rectangle = {
          narrowed(rounded(area)),
          {corner(back, 0), corner(front, 0), corner(front, height), corner(back, height)}};
    }
  }
  found.width = narrowed(rounded(narrowest.value_or(0), true));
}

}  // namespace

sign cgal_place(const std::vector<exact_point>& ring, exact_point query) {
  const point q = to_cgal(query);
  std::vector<point> corners(ring.size());
  std::ranges::transform(ring, corners.begin(), to_cgal);
  for (std::size_t k = 0; k < corners.size(); ++k) {
    if (kernel::Segment_2{corners[k], corners[(k + 1) % corners.size()]}.has_on(q)) {
      return sign::zero;
    }
  }
  const bool inside =
      corners.size() >= 3 &&
      CGAL::bounded_side_2(corners.begin(), corners.end(), q, kernel{}) == CGAL::ON_BOUNDED_SIDE;
  return inside ? sign::positive : sign::negative;
}

hull_measures cgal_measures(const std::vector<exact_point>& ring,
                            std::span<const std::uint64_t> indices) {
  std::vector<point> corners(ring.size());
  std::ranges::transform(ring, corners.begin(), to_cgal);
  const point2<double> first = narrowed(corners[0]);
  hull_measures found{0, 0, {}, 0, {}, 0, {0, {first, first, first, first}}};
  number area = 0;
  number longest = 0;
  long double perimeter = 0;
  kernel::Vector_2 moment{0, 0};
  std::pair pair{indices[0], indices[0]};
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const point& next = corners[(k + 1) % corners.size()];
    const number part = CGAL::area(corners[0], corners[k], next);
    area += part;
    moment += (CGAL::centroid(corners[0], corners[k], next) - CGAL::ORIGIN) * part;
    perimeter += rounded(CGAL::squared_distance(corners[k], next), true);
    for (std::size_t other = 0; other < k; ++other) {
      const number square = CGAL::squared_distance(corners[k], corners[other]);
      const std::pair<std::uint64_t, std::uint64_t> ends = std::minmax(indices[k], indices[other]);
      if (square > longest || (square == longest && ends < pair)) {
        longest = square;
        pair = ends;
      }
    }
  }
  found.area = narrowed(rounded(area));
  found.perimeter = narrowed(perimeter);
  found.centroid = narrowed(area == 0 ? CGAL::midpoint(corners.front(), corners.back())
                                      : CGAL::ORIGIN + (moment / area));
  found.diameter = narrowed(rounded(longest, true));
  found.diameter_pair[0] = pair.first;
  found.diameter_pair[1] = pair.second;
  try_every_edge(corners, found);
  return found;
}

}  // namespace taut::testing
