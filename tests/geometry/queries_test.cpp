// What is asked of a hull: where points lie, and its measures.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <random>
#include <vector>

#include <taut/geometry/measure/detail/rectangle.hpp>
#include <taut/geometry/point_buffer.hpp>

#include "support/checks.hpp"
#include "support/hard_inputs.hpp"
#include "support/integers.hpp"
#include "support/pipeline.hpp"
#include "support/rational_ring.hpp"

namespace taut::testing {
namespace {

using indices = std::vector<std::uint64_t>;

/// Groups of every family and of these sizes. They share no seed, and so no shape.
template <class T>
struct hard_groups {
  explicit hard_groups(std::initializer_list<std::size_t> sizes) {
    for (const auto family : hard_families) {
      for (const std::size_t size : sizes) {
        if (!subject::current().skips(5)) {
          const auto group = hard_points<T>(family, size, offsets.size());
          points.insert(points.end(), group.begin(), group.end());
          offsets.push_back(points.size());
        }
      }
    }
    cpu host;
    hulls = convex_hulls(host, points, offsets);
  }

  std::vector<point2<T>> points;
  indices offsets{0};
  hull2_groups hulls;
};

TEMPLATE_TEST_CASE("queries lie where CGAL says, in their own group's hull", "[pipeline][backend]",
                   TAUT_COORDINATE_TYPES) {
  const hard_groups<TestType> input{0, 1, 2, 3, 12};
  std::vector<point2<TestType>> queries;
  indices groups;
  std::vector<sign> want;
  for (std::size_t g = 0; g < input.hulls.size(); ++g) {
    const auto family = hard_families.at(g / 5);
    // With the group's own seed they start with its points, and go on in the same shape.
    for (const auto q : hard_points<TestType>(family, 25, g + 1)) {
      queries.push_back(q);
      groups.push_back(g);
      want.push_back(cgal_place(ring_of(input.points, input.hulls.ring(g)), exactly(q)));
    }
  }
  CHECK(tested_places(input.points, input.hulls, queries, groups) == want);
}

TEMPLATE_TEST_CASE("the table of slabs agrees with the search, and every vertex is on",
                   "[pipeline][backend]", TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    if (subject::current().skips(6)) {
      continue;
    }
    CAPTURE(family);
    const auto queries = hard_points<TestType>(family, family == "disk" ? 70'000 : 9000, 2);
    const std::vector points(queries.begin(), queries.begin() + (family == "circle" ? 4000 : 40));
    cpu host;
    const hull2_groups hull = convex_hulls(host, points, indices{0, points.size()});
    std::vector<sign> want(queries.size());
    locate(host, points, hull, queries, indices(queries.size()), want);
    const std::vector<sign> got = tested_places(points, hull, queries);
    CHECK(got == want);
    CHECK(std::ranges::all_of(hull.indices, [&](std::uint64_t i) { return got[i] == sign::zero; }));
  }
}

/// Whether two points differ by at most so many ulps of `largest` on each axis.
bool near(point2<double> got, point2<double> want, double largest, double ulps) {
  const double room = ulps * std::max(largest * 0x1p-52, 5e-324);
  return std::fabs(got.x - want.x) <= room && std::fabs(got.y - want.y) <= room;
}

void require_measures(const hull_measures& got, const std::vector<exact_point>& ring,
                      std::span<const std::uint64_t> vertices) {
  const hull_measures want = cgal_measures(ring, vertices);
  for (const auto member : {&hull_measures::area, &hull_measures::perimeter,
                            &hull_measures::diameter, &hull_measures::width}) {
    CAPTURE(got.*member, want.*member);
    REQUIRE(within_ulps(got.*member, want.*member));
  }
  REQUIRE(std::ranges::equal(got.diameter_pair, want.diameter_pair));
  REQUIRE(within_ulps(got.min_rectangle.area, want.min_rectangle.area));
  double largest = 0;
  for (const point2<double> p : want.min_rectangle.corners) {
    largest = std::max({largest, std::fabs(p.x), std::fabs(p.y)});
  }
  REQUIRE(near(got.centroid, want.centroid, largest, 1));
  if (largest > 0x1.fffffp1023) {
    return;
  }
  std::vector<exact_point> corners;
  for (int k = 0; k < 4; ++k) {
    CAPTURE(k, got.min_rectangle.corners[k], want.min_rectangle.corners[k]);
    REQUIRE(near(got.min_rectangle.corners[k], want.min_rectangle.corners[k], largest, 8));
    corners.push_back(exactly(got.min_rectangle.corners[k]));
  }
  REQUIRE(std::ranges::none_of(
      ring, [&](exact_point p) { return cgal_place(corners, p) == sign::negative; }));
}

TEMPLATE_TEST_CASE("the measures are those of exact rationals, and the same bits everywhere",
                   "[pipeline][backend]", TAUT_COORDINATE_TYPES) {
  const hard_groups<TestType> input{1, 2, 3, 4, 9, 33, 70};
  const std::vector<hull_measures> got = tested_measures(input.points, input.hulls);
  REQUIRE(got.size() == input.hulls.size());
  for (std::size_t g = 0; g < got.size(); ++g) {
    CAPTURE(g, hard_families.at(g / 7));
    require_measures(got[g], ring_of(input.points, input.hulls.ring(g)), input.hulls.ring(g));
  }
  cpu host;
  const auto on_cpu = measure(host, input.points, input.hulls);
  CHECK(std::ranges::equal(std::as_bytes(std::span{got}), std::as_bytes(std::span{on_cpu})));
}

/// In units of 2^-1074, which divides every coordinate that `measure` takes.
using fixed_point = point2<integer>;

template <coordinate T>
integer fixed(T value) {
  const detail::dyadic parts = detail::decode(detail::widened(value));
  return parts.mantissa * power_of_two(parts.exponent - detail::least_exponent);
}

template <coordinate T>
fixed_point fixed(point2<T> p) {
  return {fixed(p.x), fixed(p.y)};
}

integer twice_area(const fixed_point& a, const fixed_point& b, const fixed_point& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

/// A ring's smallest rectangle, by trying every edge. Its corners are these over `square`.
struct fixed_rectangle {
  explicit fixed_rectangle(const std::vector<fixed_point>& ring) {
    corners.fill(ring[0]);
    std::optional<integer> least;
    for (std::size_t k = 0; ring.size() > 1 && k < ring.size(); ++k) {
      const fixed_point& a = ring[k];
      const fixed_point& b = ring[(k + 1) % ring.size()];
      const fixed_point edge{b.x - a.x, b.y - a.y};
      integer back = 0;
      integer front = 0;
      integer height = 0;
      for (const fixed_point& p : ring) {
        const integer along = (edge.x * (p.x - a.x)) + (edge.y * (p.y - a.y));
        back = std::min(back, along);
        front = std::max(front, along);
        height = std::max(height, twice_area(a, b, p));
      }
      const integer own_square = (edge.x * edge.x) + (edge.y * edge.y);
      if (const integer area = (front - back) * height;
          !least || area * square < *least * own_square) {
        least = area;
        square = own_square;
        const auto corner = [&](const integer& along, const integer& across) {
          return fixed_point{(a.x * square) + (edge.x * along) - (edge.y * across),
                             (a.y * square) + (edge.y * along) + (edge.x * across)};
        };
        corners = {corner(back, 0), corner(front, 0), corner(front, height), corner(back, height)};
      }
    }
  }

  std::array<fixed_point, 4> corners;
  integer square = 1;
};

/// The corners are convex, enclose the ring and lie within 8 ulps of the true ones. Only those that
/// may then be too large for a double may be infinite.
void require_corners(const rectangle& got, const std::vector<fixed_point>& ring) {
  CAPTURE(got.corners[0], got.corners[1], got.corners[2], got.corners[3]);
  const fixed_rectangle want{ring};
  integer largest = 0;
  for (const fixed_point& p : want.corners) {
    largest = std::max({largest, abs(p.x), abs(p.y)});
  }
  const integer room = 8 * std::max(largest >> 52, want.square);
  const auto is_near = [&](double value, const integer& exact) {
    if (std::isfinite(value)) {
      return abs((fixed(value) * want.square) - exact) <= room;
    }
    const integer limit = fixed(std::numeric_limits<double>::max()) * want.square;
    return std::isinf(value) && (value > 0 ? exact : -exact) + room > limit;
  };
  std::vector<fixed_point> corners;
  for (int k = 0; k < 4; ++k) {
    REQUIRE(is_near(got.corners[k].x, want.corners.at(k).x));
    REQUIRE(is_near(got.corners[k].y, want.corners.at(k).y));
    if (detail::is_finite(got.corners[k])) {
      corners.push_back(fixed(got.corners[k]));
    }
  }
  for (std::size_t k = 0; corners.size() == 4 && k < 4; ++k) {
    const auto is_left = [&](const fixed_point& p) {
      return twice_area(corners[k], corners[(k + 1) % 4], p) >= 0;
    };
    REQUIRE(is_left(corners[(k + 2) % 4]));
    REQUIRE(std::ranges::all_of(ring, is_left));
  }
  // Flat corners have all of their line to the left.
  for (const auto axis : {&fixed_point::x, &fixed_point::y}) {
    if (corners.size() == 4) {
      REQUIRE(std::ranges::min(corners, {}, axis).*axis <= std::ranges::min(ring, {}, axis).*axis);
      REQUIRE(std::ranges::max(corners, {}, axis).*axis >= std::ranges::max(ring, {}, axis).*axis);
    }
  }
}

/// Checks the corners that a ring gets from `measure`, and those of the margin that no predicate
/// confirms. vertex(i) is point i as the measures read it, and exact(i) its exact value.
template <class Vertex, class Exact>
void require_both_corners(const rectangle& got, std::span<const std::uint64_t> hull, Vertex vertex,
                          Exact exact) {
  using number = decltype(vertex(0).x);
  std::vector<detail::ring_vertex<number>> vertices;
  std::vector<fixed_point> ring;
  for (const std::uint64_t i : hull) {
    vertices.push_back({vertex(i)});
    ring.push_back(exact(i));
  }
  require_corners(got, ring);

  const detail::ring_calipers<number> calipers{{vertices.data(), hull.size()}, hull.data()};
  const std::size_t last = hull.size() - 1;
  const detail::caliper_rectangle<number> smallest{
      calipers.ring,
      last < 2 ? detail::caliper{0, last, last, 0, 0} : calipers.choose(0, hull.size()).smallest};
  require_corners(smallest.rounded(smallest.safe_margin), ring);
}

template <coordinate T>
void require_both_corners(const std::vector<point2<T>>& points, const hull2_groups& hulls) {
  const std::vector<hull_measures> got = tested_measures(points, hulls);
  for (std::size_t g = 0; g < got.size(); ++g) {
    CAPTURE(g);
    require_both_corners(
        got[g].min_rectangle, hulls.ring(g), [&](std::size_t i) { return points[i]; },
        [&](std::size_t i) { return fixed(points[i]); });
  }
  cpu host;
  const auto on_cpu = measure(host, points, hulls);
  CHECK(std::ranges::equal(std::as_bytes(std::span{got}), std::as_bytes(std::span{on_cpu})));
}

/// One to five points of at most `bits` bits, within a few units of a line. The line is of any
/// length, and often at a power of two, where rounding is coarsest.
std::vector<point2<integer>> thin_group(std::mt19937_64& random, int bits) {
  const auto few = [&](int most) { return static_cast<int>(random() % (most + 1)); };
  const int length = few(1) == 0 ? few(3) : few(bits - 3);
  const point2 start{awkward(random, bits), awkward(random, bits)};
  const point2 step{awkward(random, length), awkward(random, few(1) == 0 ? length : few(length))};
  const integer limit = power_of_two(bits) - 1;
  std::vector<point2<integer>> points(1 + few(4));
  for (point2<integer>& p : points) {
    const int along = few(8) - 4;
    p = {std::clamp(start.x + (along * step.x) + few(2) - 1, -limit, limit),
         std::clamp(start.y + (along * step.y) + few(2) - 1, -limit, limit)};
  }
  return points;
}

TEMPLATE_TEST_CASE("a rectangle's corners enclose thin hulls at the ends of the range",
                   "[pipeline][backend]", double, std::int64_t) {
  const hard_groups<TestType> hard{1, 2, 3, 5};
  require_both_corners(hard.points, hard.hulls);

  std::mt19937_64 random{1};
  std::vector<point2<TestType>> points;
  indices offsets{0};
  for (int g = 0; g < (subject::current().brief() ? 30 : 600); ++g) {
    const auto narrow = [&](const integer& value) {
      if constexpr (std::integral<TestType>) {
        return static_cast<TestType>(value);
      } else {
        constexpr std::array exponents{-1074, -1074, -1073, -1022, 0, 971};
        return std::ldexp(static_cast<double>(value), exponents.at(g % exponents.size()));
      }
    };
    const int bits = std::numeric_limits<TestType>::digits - (g % 6 == 0 ? g / 6 % 50 : 0);
    for (const point2<integer>& p : thin_group(random, bits)) {
      points.push_back({narrow(p.x), narrow(p.y)});
    }
    offsets.push_back(points.size());
  }
  cpu host;
  require_both_corners(points, convex_hulls(host, points, offsets));
}

TEST_CASE("a rectangle with a side at the largest double has finite corners",
          "[pipeline][backend]") {
  constexpr double most = std::numeric_limits<double>::max();
  const std::vector<point2<double>> points{{-1, -1}, {most, -1},     {most, 1},  {-1, 1},
                                           {1, 1},   {-most, -most}, {1, -most}, {-most, 1}};
  const hull2_groups hulls = tested_hulls(points, indices{0, 4, 8});
  require_both_corners(points, hulls);
  for (const hull_measures& got : tested_measures(points, hulls)) {
    CHECK(std::ranges::all_of(got.min_rectangle.corners,
                              [](point2<double> p) { return detail::is_finite(p); }));
  }
}

TEST_CASE("a rectangle's corners enclose thin hulls of wide points", "[pipeline][host]") {
  cpu host;
  std::mt19937_64 random{2};
  // Subnormal, ordinary, up to the largest double, all of the range, and beyond it.
  for (const auto& [bits, twos] : {std::pair{20, -1074},
                                   {55, -1074},
                                   {54, 0},
                                   {127, -60},
                                   {120, 904},
                                   {2098, -1074},
                                   {2111, -1074},
                                   {100, 3000}}) {
    const int limbs = (bits / 64) + 1;
    for (int trial = 0; trial < (limbs > 2 ? 15 : 60); ++trial) {
      CAPTURE(bits, twos, trial);
      const std::vector<point2<integer>> group = thin_group(random, bits);
      std::vector<std::uint64_t> words;
      for (const point2<integer>& p : group) {
        append_limbs(words, p.x, limbs);
        append_limbs(words, p.y, limbs);
      }
      const point_buffer stored{2, {.twos = twos}, words, limbs};
      const any_host_points2 points{stored.view()};
      const hull2 hull = convex_hull(host, points);
      const detail::wide_dyadic_reader reader{detail::point_reader<detail::limb_span>{points},
                                              twos};
      const integer unit = power_of_two(twos - detail::least_exponent);
      require_both_corners(
          measure(host, points, hull).min_rectangle, hull.indices,
          [&](std::size_t i) { return reader[i]; },
          [&](std::size_t i) { return fixed_point{group[i].x * unit, group[i].y * unit}; });
    }
  }
}

TEST_CASE("a rectangle's corners enclose thin hulls of points in a frame", "[pipeline][host]") {
  cpu host;
  std::mt19937_64 random{3};
  for (const coordinate_frame& frame : {coordinate_frame{{0.001, -0.01, 1}, {5e5, 4e6, 0}},
                                        {{5e-324, 1.5e-323, 1}, {0, -0x1p-1022, 0}},
                                        {{1e-300, 1e-300, 1}, {0x1p1000, -0x1p1000, 0}},
                                        {{-1e289, 1e-300, 1}, {1e-300, 1, 0}}}) {
    for (int trial = 0; trial < 40; ++trial) {
      CAPTURE(frame.scale[0], trial);
      std::vector<point2<std::int64_t>> stored;
      for (const point2<integer>& p : thin_group(random, trial % 2 == 0 ? 63 : 8)) {
        stored.push_back({static_cast<std::int64_t>(p.x), static_cast<std::int64_t>(p.y)});
      }
      const any_host_points2 points = framed(stored, frame);
      const hull2 hull = convex_hull(host, points);
      std::vector<fixed_point> ring;
      for (const std::uint64_t i : hull.indices) {
        ring.push_back({(stored[i].x * fixed(frame.scale[0])) + fixed(frame.offset[0]),
                        (stored[i].y * fixed(frame.scale[1])) + fixed(frame.offset[1])});
      }
      require_corners(measure(host, points, hull).min_rectangle, ring);
    }
  }
}

TEST_CASE("a ring of many chunks is measured, and ties go to the first edge and lowest pair",
          "[pipeline][backend]") {
  // A parabola and its mirror image: every edge has a parallel one.
  constexpr int half = 700;
  std::vector<point2<std::int32_t>> points;
  for (int x = -half; x <= half; ++x) {
    points.push_back({x, (x * x) - (half * half)});
    points.push_back({-x, (half * half) - (x * x)});
  }
  const hull2_groups hull = tested_hulls(points, indices{0, points.size()});
  const hull_measures got = tested_measures(points, hull).front();
  cpu host;
  CHECK(got.area == convex_hull(host, points).area);
  CHECK(got.centroid == point2<double>{0, 0});
  CHECK(got.diameter == 2.0 * half * half);
  CHECK(within_ulps(got.width, 2.0 * half * ((2 * half) - 1) / std::hypot(1, (2 * half) - 1)));

  const std::vector<point2<double>> square{{1, 1}, {0, 1}, {1, 0}, {0, 0}};
  const auto tied = tested_measures(square, {{0, 4, 4}, {3, 2, 0, 1}, {}});
  CHECK(std::ranges::equal(tied[0].diameter_pair, indices{0, 3}));
  CHECK(std::ranges::equal(tied[0].min_rectangle.corners,
                           std::vector<point2<double>>{{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
  CHECK((tied[1].area == 0 && std::isnan(tied[1].centroid.x)));
}

TEST_CASE("bad hulls and queries are errors that name the place", "[pipeline][backend]") {
  std::vector<point2<double>> points{{0, 0}, {1, 0}, {0, 1}};
  const hull2_groups hull{{0, 3}, {0, 1, 2}, {}};
  CHECK(rejected_index([&] { tested_measures(points, {{0, 3}, {0, 3, 2}, {}}); }) == 1);
  CHECK(rejected_index([&] { tested_measures(points, {{0, 2, 1, 3}, {0, 1, 2}, {}}); }) == 2);
  CHECK(rejected_index([&] { tested_places(points, hull, points, std::vector{0, 0, -1}); }) == 2);
  if (subject::current().kind() != backend_kind::test) {  // Only the public call checks lengths.
    CHECK_THROWS_AS(tested_places(points, hull, points, std::vector{0, 0}), invalid_input);
  }

  CHECK(tested_places(points, hull, std::vector<point2<std::int32_t>>(1)) ==
        std::vector{sign::zero});
  std::vector<point2<double>> queries(20'000);
  queries[12'345].x = std::numeric_limits<double>::infinity();
  CHECK(rejected_index([&] { tested_places(points, hull, queries); }) == 12'345);
  points[2].y = std::numeric_limits<double>::quiet_NaN();
  CHECK(rejected_index([&] { tested_measures(points, hull); }) == 2);
}

}  // namespace
}  // namespace taut::testing
