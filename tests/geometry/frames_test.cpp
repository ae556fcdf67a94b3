// Every call on points in a frame gives what it gives on the exact coordinates.
#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

#include <boost/multiprecision/cpp_bin_float.hpp>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/kit/verify.hpp>
#include <taut/geometry/kit/verify_delaunay.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/predicates.hpp>
#include <taut/geometry/unique.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

using fine_float = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<1200>,
                                                 boost::multiprecision::et_off>;

/// Frames in which doubles hold every coordinate of small integers, so that plain calls are the
/// oracle.
const std::array<coordinate_frame, 4> dyadic_frames{{{{0.375, 5, 0.5}, {1024.5, -3, 77}},
                                                     {{-3, 0.125, 7}, {0, 0.25, 0}},
                                                     {{-1, -2, -0.75}, {9, 9, 9}, -3},
                                                     {.twos = 5}}};

point_buffer stored_points(int dimension, std::size_t count, int reach,
                           const coordinate_frame& frame, unsigned seed) {
  std::mt19937 random{seed};
  std::vector<std::int32_t> values(count * dimension);
  std::ranges::generate(values, [&] { return static_cast<int>(random() % (2UL * reach)) - reach; });
  return {dimension, frame, values};
}

fine_float exact_coordinate(const point_buffer& points, std::size_t k) {
  const std::size_t axis = k % points.dimension;
  const fine_float stored =
      std::visit([k](const auto& values) { return fine_float{values[k]}; }, points.values);
  return ldexp((stored * points.frame.scale[axis]) + points.frame.offset[axis], points.frame.twos);
}

point_buffer as_doubles(const point_buffer& points) {
  std::vector<double> values(points.size() * points.dimension);
  for (std::size_t k = 0; k < values.size(); ++k) {
    values[k] = static_cast<double>(exact_coordinate(points, k));
  }
  return {.dimension = points.dimension, .values = values};
}

any_executor tested_executor() {
  static cpu host;
  return subject::current().kind() == backend_kind::gpu ? any_executor{subject::current().device()}
                                                        : any_executor{host};
}

/// check(executor, view of a point_buffer, array of a vector), for host arrays and on a GPU also
/// device ones.
template <class Check>
void in_both_memories(Check check) {
  check(
      tested_executor(), [](const point_buffer& points) { return points.view(); },
      [](auto values) { return values; });
  if (gpu* const device = tested_executor().device()) {
    std::deque<device_point_buffer> copies;
    const auto view = [&](const point_buffer& points) {
      device_point_buffer& copy = copies.emplace_back(
          device_point_buffer{points.dimension, points.frame, {}, points.limbs});
      std::visit([&](const auto& values) { copy.values = device_buffer{*device, values}; },
                 points.values);
      return copy.view();
    };
    check(*device, view, [&](const auto& values) { return device_buffer{*device, values}; });
  }
}

template <int Dimension, memory_space Space>
any_points<Space, Dimension> sized(const any_points<Space>& points) {
  return any_points<Space, Dimension>{points};
}

void require_close(double got, double want) {
  REQUIRE(std::fabs(got - want) <= 1e-14 * std::max(std::fabs(want), 1e3));
}

template <class Hull>
void require_same_solid(const Hull& got, const Hull& want) {
  REQUIRE(got.indices == want.indices);
  REQUIRE(got.triangles == want.triangles);
  REQUIRE(got.facet_indices == want.facet_indices);
  for (std::size_t f = 0; f < want.planes.size(); ++f) {
    REQUIRE(std::fabs(got.planes[f].x - want.planes[f].x) < 1e-15);
    require_close(got.planes[f].offset, want.planes[f].offset);
  }
}

std::vector<std::int32_t> labels_of(std::size_t count, int groups) {
  std::vector<std::int32_t> labels(count);
  std::ranges::generate(labels, [groups, i = 0]() mutable { return i++ * 7 % groups; });
  return labels;
}

TEST_CASE("hulls of points in a frame are those of their coordinates", "[points][executor]") {
  cpu host;
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const std::size_t count = std::array{0, 1, 9, 700}[seed / 3];
    const point_buffer flat = stored_points(2, count, 40, dyadic_frames[seed % 4], seed);
    const point_buffer solid = stored_points(3, count, 9, dyadic_frames[seed % 4], seed);
    const point_buffer plain_flat = as_doubles(flat);
    const point_buffer plain_solid = as_doubles(solid);
    const auto labels = labels_of(count, 5);
    in_both_memories([&](auto&& on, auto view, auto array) {
      const hull2 ring = detail::on_host(convex_hull(on, sized<2>(view(flat))));
      const hull2 plain_ring = convex_hull(host, sized<2>(plain_flat.view()));
      REQUIRE(ring.indices == plain_ring.indices);
      require_close(ring.area, plain_ring.area);
      require_close(ring.perimeter, plain_ring.perimeter);
      REQUIRE(detail::on_host(convex_hulls_by_label(on, sized<2>(view(flat)), array(labels))) ==
              convex_hulls_by_label(host, sized<2>(plain_flat.view()), labels));

      const hull3 hull = detail::on_host(convex_hull(on, sized<3>(view(solid))));
      const hull3 plain_hull = convex_hull(host, sized<3>(plain_solid.view()));
      require_same_solid(hull, plain_hull);
      require_close(hull.volume, plain_hull.volume);
      const hull3_groups hulls =
          detail::on_host(convex_hulls_by_label(on, sized<3>(view(solid)), array(labels)));
      const hull3_groups plain_hulls =
          convex_hulls_by_label(host, sized<3>(plain_solid.view()), labels);
      require_same_solid(hulls, plain_hulls);
      REQUIRE(hulls.labels == plain_hulls.labels);
      for (std::size_t g = 0; g < hulls.size(); ++g) {
        require_close(hulls.parts[g].area, plain_hulls.parts[g].area);
      }
    });
  }
}

TEST_CASE("the measures of points in a frame follow each axis's own scale", "[points][executor]") {
  cpu host;
  for (unsigned seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    const point_buffer points =
        stored_points(2, 300, seed < 4 ? 2 : 5000, dyadic_frames[seed % 4], seed);
    const point_buffer plain = as_doubles(points);
    const auto labels = labels_of(300, seed % 2 == 0 ? 3 : 200);
    const hull2_groups rings = convex_hulls_by_label(host, sized<2>(plain.view()), labels);
    const auto want = measure(host, sized<2>(plain.view()), rings);
    in_both_memories([&](auto&& on, auto view, auto array) {
      const auto own = sized<2>(view(points));
      const auto got =
          detail::on_host(measure(on, own, convex_hulls_by_label(on, own, array(labels))));
      for (std::size_t g = 0; g < want.size(); ++g) {
        CAPTURE(g);
        REQUIRE(std::ranges::equal(got[g].diameter_pair, want[g].diameter_pair));
        require_close(got[g].area, want[g].area);
        require_close(got[g].width, want[g].width);
        require_close(got[g].centroid.y, want[g].centroid.y);
        require_close(got[g].min_rectangle.area, want[g].min_rectangle.area);
        const point2<double>* const corners = got[g].min_rectangle.corners;
        for (int k = 0; k < 4; ++k) {
          REQUIRE(std::fabs(corners[k].x - want[g].min_rectangle.corners[k].x) < 1e-9);
          for (const std::uint64_t i : rings.ring(g)) {
            const auto& xy = std::get<std::vector<double>>(plain.values);
            REQUIRE(orient2d(corners[k], corners[(k + 1) % 4],
                             point2{xy[2 * i], xy[(2 * i) + 1]}) != sign::negative);
          }
        }
      }
    });
  }
}

TEST_CASE("orders, places and predicates take exact coordinates in any mix of frames",
          "[points][executor]") {
  cpu host;
  for (unsigned seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    const int dimension = 2 + static_cast<int>(seed / 8);
    const point_buffer points = stored_points(dimension, 60, 6, dyadic_frames[seed % 4], seed);
    // Queries in the same frame, or in a finer one that has the points' lattice within it.
    coordinate_frame finer = points.frame;
    std::ranges::transform(finer.scale, finer.scale.begin(),
                           [](double scale) { return -scale / 2; });
    const point_buffer queries = stored_points(dimension, 400, seed / 4 % 2 == 0 ? 7 : 14,
                                               seed / 4 % 2 == 0 ? points.frame : finer, ~seed);
    const point_buffer both = concatenate(host, std::array{points.view(), queries.view()});
    const point_buffer plain_both =
        concatenate(host, std::array{as_doubles(points).view(), as_doubles(queries).view()});
    REQUIRE(nearest_doubles(host, both) == std::get<std::vector<double>>(plain_both.values));

    const auto check = [&]<int Dimension>(auto&& on, auto view, auto array) {
      REQUIRE(detail::on_host(unique(on, view(both))) == unique(host, plain_both));
      REQUIRE(detail::on_host(sorted_indices(on, view(both))) == sorted_indices(host, plain_both));
      const auto labels = labels_of(both.size(), 4);
      REQUIRE(
          detail::on_host(convex_hulls_by_label(on, sized<Dimension>(view(both)), array(labels)))
              .indices ==
          convex_hulls_by_label(host, sized<Dimension>(plain_both.view()), labels).indices);

      const auto plain_points = sized<Dimension>(plain_both.view().slice(0, 60));
      const auto plain_queries = sized<Dimension>(plain_both.view().slice(60, 400));
      std::vector<sign> want(400);
      locate(host, plain_points, convex_hull(host, plain_points), plain_queries, want);
      REQUIRE(std::ranges::count(want, sign::zero) != 0);
      auto got = array(std::vector<sign>(400));
      locate(on, view(points), convex_hull(on, sized<Dimension>(view(points))), view(queries), got);
      const auto places = detail::on_host(std::move(got));
      REQUIRE(places == want);

      // Distances change with each axis's scale, which no image of the points would show.
      const auto some = [](const auto& all, std::size_t first) {
        return sized<Dimension>(all.slice(first, 60));
      };
      want.resize(60);
      compare_distances(host, plain_points, some(plain_both.view(), 60), plain_points,
                        some(plain_both.view(), 120), want);
      auto signs = array(std::vector<sign>(60));
      compare_distances(on, some(view(points), 0), some(view(queries), 0), some(view(points), 0),
                        some(view(queries), 60), signs);
      const auto compared = detail::on_host(std::move(signs));
      REQUIRE(compared == want);
    };
    in_both_memories([&](auto&& on, auto view, auto array) {
      dimension == 2 ? check.template operator()<2>(on, view, array)
                     : check.template operator()<3>(on, view, array);
    });
  }
}

TEST_CASE("doubles meet integers that no double holds", "[points][executor]") {
  constexpr std::int64_t far = std::int64_t{1} << 60;
  const std::vector<point2<double>> points{{0, 0}, {0x1p60, 0}, {0x1p60, 0x1p60}};
  const std::vector<point2<std::int64_t>> queries{{far - 1, 5}, {far, 5}, {far + 1, 5}};
  std::vector<sign> places(queries.size());
  const any_executor on = tested_executor();
  locate(on, points, convex_hull(on, points), queries, places);
  CHECK(places == std::vector{sign::positive, sign::zero, sign::negative});
}

TEST_CASE("nearest doubles are rounded once", "[points][host]") {
  cpu host;
  std::mt19937_64 random{5};
  for (const coordinate_frame& frame : {coordinate_frame{{0.01, 1e-7}, {637012.25, -1e9}},
                                        coordinate_frame{{1, 1}, {0x1p63, 0x1p63}},
                                        coordinate_frame{{0.1, -3}, {1e-30, 0}, -1040}}) {
    std::vector<std::int64_t> values(2000);
    std::ranges::generate(values,
                          [&] { return static_cast<std::int64_t>(random()) >> (random() % 64); });
    values[0] = 0x400;  // Beside 2^63, a tie.
    const point_buffer points{2, frame, values};
    const std::vector<double> got = nearest_doubles(host, points);
    for (std::size_t k = 0; k < got.size(); ++k) {
      const auto error = [&](double near) { return abs(exact_coordinate(points, k) - near); };
      REQUIRE(error(got[k]) <= std::min(error(std::nextafter(got[k], HUGE_VAL)),
                                        error(std::nextafter(got[k], -HUGE_VAL))));
    }
  }
}

TEST_CASE("a survey's rounded vertices verify, and its enclosure holds the exact points",
          "[points][executor]") {
  cpu host;
  for (unsigned seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    // A lattice has many coplanar facets, which rounding dents.
    const point_buffer points =
        stored_points(3, 900, 7, {{0.01, 0.001, 0.1}, {637012.24, 5.1e6, -17.3}}, seed);
    const hull3 hull = convex_hull(host, sized<3>(points.view()));
    const point_buffer rounded = as_doubles(points);
    REQUIRE(verify_mesh(tested_executor(), sized<3>(points.view()), sized<3>(rounded.view()),
                        hull.triangles)
                .fault == hull_fault::none);
    point_buffer moved = gather(host, rounded, hull.indices);
    moved.values_as<double>()[4] += 1e-7;
    const hull_verdict verdict =
        verify_hull(tested_executor(), sized<3>(points.view()), sized<3>(moved.view()));
    REQUIRE(verdict.fault == hull_fault::not_an_input_point);
    REQUIRE(verdict.vertex == 1);

    const enclosure outer = enclose(host, sized<3>(points.view()), hull, seed % 2 == 0 ? 12 : 1000);
    std::vector<sign> places(points.size());
    locate(host, outer.points, outer.hull, points, places);
    REQUIRE(std::ranges::count(places, sign::negative) == 0);
  }
}

TEST_CASE("an accumulator takes chunks of any types and frames", "[points][executor]") {
  cpu host;
  any_hull_accumulator all;
  std::vector<point_buffer> plain;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const point_buffer chunk =
        stored_points(2, 50UL * (seed % 5), 300, dyadic_frames[seed / 2 % 4], seed);
    plain.push_back(as_doubles(chunk));
    all.add(tested_executor(), seed == 7 ? plain.back() : chunk);
  }
  point_buffer room;
  hull2 got = convex_hull(host, sized<2>(all.held().joined(host, room)));
  std::ranges::transform(got.indices, got.indices.begin(),
                         [&](std::uint64_t place) { return all.held().index(place); });
  const point_buffer whole =
      concatenate(host, std::vector<any_host_points>(plain.begin(), plain.end()));
  REQUIRE(all.held().extent == whole.size());
  REQUIRE(all.held().size() < whole.size() / 4);
  REQUIRE(got.indices == convex_hull(host, sized<2>(whole.view())).indices);
}

TEST_CASE("what is no frame, and points that cannot meet, are refused", "[points][host]") {
  cpu host;
  const std::vector<point2<double>> points{{0, 0}, {1, 0}, {0, 1}};
  CHECK_THROWS_AS(framed(points, {.scale = {1, 0}}), invalid_input);
  CHECK_THROWS_AS(framed(points, {.offset = {HUGE_VAL}}), invalid_input);
  CHECK_THROWS_AS(any_host_points3{any_host_points{points}}, invalid_input);
  CHECK_THROWS_AS(gather(host, points, std::vector{0, 3}), invalid_input);
  CHECK_THROWS_AS(
      concatenate(host, std::array<any_host_points, 2>{points, framed(points, {.tens = 1})}),
      invalid_input);
  CHECK_THROWS_AS(
      concatenate(host, std::array<any_host_points, 2>{points, framed(points, {.twos = 9000})}),
      overflow_error);
  CHECK(convex_hull(host, framed(points, {.tens = -3})).area == 5e-7);
}

TEST_CASE("a claimed vertex means the point that it is, before one that rounds to it", "[points]") {
  constexpr std::int64_t far = std::int64_t{1} << 60;
  const std::vector<point2<std::int64_t>> stored{{far + 4, far}, {far, far + 4}, {far, far}};
  const std::vector<point2<double>> ring{{0, 0}, {4, 0}, {0, 4}};
  cpu host;
  const auto points = framed(stored, {.offset = {-0x1p60, -0x1p60}});
  CHECK(verify_hull(host, points, ring).fault == hull_fault::none);
  CHECK_THROWS_AS(
      verify_delaunay(host, points, std::vector<point3<double>>(3), std::vector{0, 1, 2}),
      invalid_input);
}

}  // namespace
}  // namespace taut::testing
