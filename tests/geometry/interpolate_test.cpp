#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <taut/geometry/interpolate/detail/interpolate_call.hpp>

#include "support/checks.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"
#include "support/rational_values.hpp"

namespace taut::testing {
namespace {

using enum interpolation;
using numbers = std::vector<double>;

/// NaN equals itself.
bool have_same_bits(const numbers& a, const numbers& b) {
  return std::ranges::equal(
      a, b, [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

numbers heights_for(std::size_t count) {
  numbers heights(count);
  for (std::size_t i = 0; i < count; ++i) {
    heights[i] = 0.1 * static_cast<double>(i * 7919 % 101);
  }
  return heights;
}

detail::interpolate_call call_for(const any_host_points& points, const triangulation& mesh,
                                  const any_host_points& queries) {
  return {.input = detail::mesh_input::of<memory_space::host>("", points, mesh),
          .queries = detail::site_reader::of("", queries, queries.frame),
          .walls = mesh.walls};
}

numbers tested_values(const any_host_points& points, const triangulation& mesh,
                      const numbers& values, const any_host_points& queries,
                      interpolation_options options = {}) {
  detail::interpolate_call asked = call_for(points, mesh, queries);
  asked.values = values;
  asked.options = options;
  const auto by_executor = [&](any_executor on) {
    return locations{.weights = interpolate(on, points, mesh, values, queries, options)};
  };
  const numbers found = on_subject(by_executor, asked).weights;
  cpu host;
  REQUIRE(have_same_bits(found, by_executor(host).weights));
  return found;
}

locations tested_locations(const any_host_points& points, const triangulation& mesh,
                           const any_host_points& queries) {
  detail::interpolate_call asked = call_for(points, mesh, queries);
  asked.wanted = detail::interpolate_call::giving::weights;
  return on_subject([&](any_executor on) { return locate(on, points, mesh, queries); }, asked);
}

/// Sites, the middles of edges, and places in and round simplices.
point_buffer queries_among(std::mt19937_64& random, const point_buffer& points,
                           const triangulation& mesh, std::size_t count) {
  numbers coordinates;
  for (std::size_t i = 0; i < count; ++i) {
    const std::span corners = mesh.simplices[random() % mesh.simplices.size()];
    const auto share = [&] {
      return std::array{0.0, 0.0, 0.5, 0.25, -1.0, std::generate_canonical<double, 53>(random)}.at(
          random() % 6);
    };
    const std::array shares{share(), share(), share()};
    for (int axis = 0; axis < points.dimension; ++axis) {
      const auto at = [&](std::size_t k) {
        return doubles_of(points)[(corners[k] * points.dimension) + axis];
      };
      coordinates.push_back(at(0));
      for (std::size_t k = 1; k < corners.size(); ++k) {
        coordinates.back() += shares.at(k - 1) * (at(k) - at(0));
      }
    }
  }
  return points_of(coordinates, points.dimension);
}

/// The slow oracles take only every `step`-th query.
void check_values(const point_buffer& points, const triangulation& mesh,
                  const point_buffer& queries, std::size_t step) {
  cpu host;
  const numbers& all = doubles_of(points);
  const numbers values = heights_for(points.size());
  const locations where = tested_locations(points, mesh, queries);
  REQUIRE(where.simplices == find_simplices(host, points, mesh, queries));
  const numbers lines = tested_values(points, mesh, values, queries);
  const numbers kept = interpolate(host, where, values);
  const numbers near = tested_values(points, mesh, values, queries, {nearest});
  const numbers smooth =
      points.dimension == 2 ? tested_values(points, mesh, values, queries, {natural}) : lines;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    CAPTURE(i);
    const auto query =
        std::span{doubles_of(queries)}.subspan(i * points.dimension, points.dimension);
    REQUIRE((i % step != 0 || near[i] == values[exact_nearest(all, query)]));
    if (where.simplices[i] < 0) {
      for (std::size_t t = 0; t < mesh.simplices.size() && i % step == 0; ++t) {
        REQUIRE(!exact_linear(all, values, mesh.simplices[t], query));
      }
      REQUIRE((std::isnan(lines[i]) && std::isnan(kept[i]) && std::isnan(smooth[i])));
      continue;
    }
    const exact_mix want = exact_linear(all, values, mesh.simplices[where.simplices[i]], query)
                               .value_or(exact_mix{{}, NAN});
    REQUIRE(lines[i] == want.value);
    REQUIRE(std::ranges::equal(
        std::span{where.weights}.subspan(i * mesh.simplices.width, mesh.simplices.width),
        want.weights));
    REQUIRE(std::fabs(kept[i] - want.value) < 1e-14);
    if (points.dimension == 2 && i % step == 0) {
      const auto sibson = exact_natural(all, values, query);
      REQUIRE(std::fabs(smooth[i] - sibson.value_or(want.value)) <= (sibson ? 1e-10 : 0));
    }
  }
}

TEST_CASE("values between the corners of a square", "[interpolate][executor]") {
  const std::vector<point2<double>> points{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}};
  const numbers values{0, 10, 4, 10, 16, 10, 8, 10, 6, 0};
  const std::vector<point2<float>> queries{{2, 0}, {2, 2}, {5, 4}};
  in_each_memory([&](auto& on, auto place, auto fetch) {
    const auto own = place(points);
    const auto mesh = delaunay(on, own);
    const auto at = [&](interpolation_options options) {
      return fetch(interpolate(on, own, mesh, place(values), place(queries), options));
    };
    CHECK(have_same_bits(at({linear}), {2, 10, 6, 10, NAN, NAN}));
    CHECK(have_same_bits(at({natural}), {2, 10, 7, 10, NAN, NAN}));
    CHECK(at({nearest}) == numbers{0, 10, 0, 10, 16, 10});
    CHECK(have_same_bits(at({nearest, 4}), {0, 10, NAN, NAN, NAN, NAN}));
    CHECK(std::isnan(at({linear, 3.999})[0]));
    CHECK(have_same_bits(
        fetch(interpolate(on, locate(on, own, mesh, place(queries)), place(values))), at({})));
    CHECK(have_same_bits(
        fetch(interpolate(on, own, mesh, place(numbers{0, 4, 8, 4, 0}), raster{2, 0, 2, 3, 2})),
        {4, 6, NAN, 2, 4, NAN}));
    const auto merged = [&](repeat_rule rule) {
      const numbers found = fetch(merge_repeats(on, own, place(values), rule));
      CHECK(found[8] == (rule == repeat_rule::first ? 6 : found[0]));
      return numbers{found[0], found[1], found[2]};
    };
    CHECK(merged(repeat_rule::first) == numbers{0, 10, 4});
    CHECK(merged(repeat_rule::min) == numbers{0, 0, 4});
    CHECK(merged(repeat_rule::max) == numbers{6, 10, 4});
    CHECK(merged(repeat_rule::mean) == numbers{3, 5, 4});

    CHECK_THROWS_WITH(interpolate(on, own, mesh, place(numbers(7)), place(queries)),
                      contains("7 values"));
    CHECK_THROWS_WITH(
        interpolate(on, own, mesh, place(values), raster{1, 0, 0, 1UL << 32, 1UL << 32}),
        contains("cells can be numbered"));
    CHECK_THROWS_WITH(find_simplices(on, place(queries), mesh, own), contains("find_simplices: "));
    CHECK_THROWS_WITH(at({linear, NAN}), contains("longest edge"));
    CHECK_THROWS_WITH(interpolate(on, own, mesh, place(values), raster{0, 0, 0, 1, 1}),
                      contains("step"));
    CHECK(rejected_index([&] {
            return locate(on, own, mesh, place(std::vector<point2<double>>{{0, 0}, {NAN, 0}}));
          }) == 1);
    CHECK(fetch(locate(on, own, mesh, place(std::vector<point2<double>>{}))).weights.empty());
  });
}

TEST_CASE("values among every shape are those that fractions give", "[interpolate][backend]") {
  std::mt19937_64 random{23};
  cpu host;
  for (const std::string name : mesh_shapes) {
    for (const int space : {2, 3}) {
      CAPTURE(name, space);
      const point_buffer points = shape_points(name, space, 120);
      const triangulation mesh = delaunay(host, points);
      check_values(points, mesh, queries_among(random, points, mesh, 700), space == 2 ? 140 : 70);
    }
  }
}

TEST_CASE("values among degenerate points, of any dimension and size", "[interpolate][backend]") {
  std::mt19937_64 random{24};
  cpu host;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const point_buffer points = degenerate_points(random, 2 + (round % 2));
    const triangulation mesh = delaunay(host, points);
    check_values(points, mesh, queries_among(random, points, mesh, 8), 2);
  }
}

TEST_CASE("neither the rows' order nor their frame changes a bit", "[interpolate][backend]") {
  std::mt19937_64 random{25};
  cpu host;
  std::vector<point2<std::int32_t>> stored;
  for (std::int32_t k = 0; k < 900; ++k) {
    stored.push_back(
        {(8 * (k % 30)) + (k < 450 ? 0 : static_cast<std::int32_t>(random() % 8)), 4 * (k / 30)});
  }
  const any_host_points in_frame{
      framed(stored, {.scale = {0.125, 0.25, 1}, .offset = {5e5, 6e6, 0}})};
  const numbers values = heights_for(stored.size());
  std::vector<std::uint64_t> order(stored.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  const point_buffer shuffled = points_of(nearest_doubles(host, gather(host, in_frame, order)), 2);
  numbers moved;
  std::ranges::transform(order, std::back_inserter(moved),
                         [&](std::uint64_t row) { return values[row]; });
  const triangulation mesh = delaunay(host, shuffled);
  const point_buffer queries = queries_among(random, shuffled, mesh, 3000);
  for (const interpolation_options options :
       {interpolation_options{linear}, {natural}, {linear, 1.5}}) {
    CHECK(
        have_same_bits(tested_values(in_frame, delaunay(host, in_frame), values, queries, options),
                       tested_values(shuffled, mesh, moved, queries, options)));
  }
}

TEST_CASE("a raster has the values at its cells' centres", "[interpolate][backend]") {
  cpu host;
  const point_buffer points = shape_points("clusters", 2, 500);
  const triangulation mesh = delaunay(host, points);
  const numbers values = heights_for(points.size());
  const raster cells{0.013, -5, 80, 91, 87};
  std::vector<point2<double>> centres;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    centres.push_back(cells.centre(i % cells.columns, i / cells.columns));
  }
  for (const interpolation method : {linear, nearest, natural}) {
    detail::interpolate_call asked = call_for(points, mesh, {});
    asked.values = values;
    asked.options.method = method;
    asked.cells = cells;
    const auto by_executor = [&](any_executor on) {
      return locations{.weights = interpolate(on, points, mesh, values, cells, {method})};
    };
    const numbers found = on_subject(by_executor, asked).weights;
    CHECK(have_same_bits(found, interpolate(host, points, mesh, values, centres, {method})));
    CHECK(std::ranges::count_if(found, [](double own) { return own > 0; }) > 1000);
  }
}

TEST_CASE("no value crosses a wall, or comes from a corner with no weight",
          "[interpolate][backend]") {
  cpu host;
  const std::vector<point2<double>> points{{0, 0}, {8, 0}, {4, 1}, {4, -1}, {4, 2}};
  const triangulation walled = delaunay(host, points, std::array{0, 1});
  const std::vector<point2<double>> queries{{4, 0.5}, {4, 0}, {4, -0.5}, {4, 1}};
  for (const interpolation method : {linear, natural}) {
    const numbers found =
        tested_values(any_host_points{points}, walled, {3, 3, 3, NAN, 3}, queries, {method});
    CHECK(have_same_bits(found, {3, 3, NAN, 3}));
    CHECK(tested_values(points, walled, {1, 1, 1e308, HUGE_VAL, 1e308}, queries, {method})[2] ==
          HUGE_VAL);
  }
}

TEST_CASE("rows that are no triangulation are refused", "[interpolate][backend]") {
  cpu host;
  const point_buffer points = shape_points("uniform", 2, 50);
  triangulation mesh = delaunay(host, points);
  std::ranges::fill(mesh.neighbours.values, 0);
  CHECK_THROWS_WITH(tested_locations(points, mesh, points), contains("no Delaunay triangulation"));
  std::ranges::fill(mesh.simplices.values, 50);
  CHECK_THROWS_WITH(tested_locations(points, mesh, points), contains("no Delaunay triangulation"));
}

}  // namespace
}  // namespace taut::testing
