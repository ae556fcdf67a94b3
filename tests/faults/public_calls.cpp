#include "faults/public_calls.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <random>
#include <utility>

#include <taut/arith/batch.hpp>
#include <taut/geometry/bounds.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/enclose.hpp>
#include <taut/geometry/halfspaces.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/interpolate.hpp>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/kit/verify.hpp>
#include <taut/geometry/kit/verify_delaunay.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/predicates.hpp>
#include <taut/geometry/simplify.hpp>
#include <taut/geometry/unique.hpp>
#include <taut/geometry/voronoi.hpp>
#include <taut/sort/sort.hpp>

namespace taut::testing {
namespace {

template <class Point>
std::vector<Point> sample(const char* family, std::size_t count) {
  const std::vector<double> values = generate(find_family(family, sizeof(Point) / 8), count);
  std::vector<Point> points(count);
  std::memcpy(points.data(), values.data(), count * sizeof(Point));
  return points;
}

/// Enough points for the cull and for several threads, and enough vertices for parallel rounds.
struct inputs {
  std::vector<point2<double>> disk = sample<point2<double>>("disk", 40'000);
  std::vector<point2<double>> circle = sample<point2<double>>("circle", 40'000);
  std::vector<point3<double>> cube = sample<point3<double>>("cube", 40'000);
  std::vector<point3<double>> sphere = sample<point3<double>>("sphere", 3000);
  std::vector<point3<double>> few{cube.begin(), cube.begin() + 40};
  std::vector<std::uint64_t> offsets{0, 0, 1, 20, 60, 20'000, 40'000};
  std::vector<std::uint64_t> labels;
  std::vector<point2<wide_int<128>>> wide;

  inputs() {
    for (std::mt19937_64 random{1}; labels.size() < disk.size();) {
      labels.push_back(random() % 6);
      wide.push_back({detail::int128{1'000'003} * (random() >> 1), random() % 9});
    }
    wide.resize(12'000);
  }
};

template <class Result>
auto host_copy(const Result& result) {
  if constexpr (requires { result.to_host(); }) {
    return host_copy(result.to_host());
  } else if constexpr (requires { result.data(); }) {
    const auto* const first = reinterpret_cast<const std::byte*>(result.data());
    return std::vector(first, first + (result.size() * sizeof(*result.data())));
  } else {
    return result;
  }
}

template <class T>
bool same_as(const std::any& a, const std::any& b) {
  return std::any_cast<const T&>(a) == std::any_cast<const T&>(b);
}

/// `Place` moves a vector to the memory under test.
template <class Executor, class Place>
class call_list {
 public:
  call_list(Executor& executor, Place place) : on_{&executor}, place_{place} {}

  /// f(executor, arguments...), with the arguments in that memory.
  template <class F, class... Arguments>
  void add(const char* name, F f, Arguments... arguments) {
    auto call = [on = on_, f, ... kept = std::make_shared<Arguments>(std::move(arguments))] {
      return f(*on, *kept...);
    };
    const auto found = std::make_shared<std::optional<decltype(call())>>();
    calls.push_back({name, [call, found] { found->emplace(call()); },
                     [found] { return std::any{host_copy(std::exchange(*found, {}).value())}; },
                     same_as<decltype(host_copy(call()))>});
  }

  /// f(executor, target, arguments...), where the target starts as a copy of `start`.
  template <class T, class F, class... Arguments>
  public_call& add_into(const char* name, const std::vector<T>& start, F f,
                        Arguments... arguments) {
    const auto target = std::make_shared<decltype(place_(start))>(place_(start));
    const auto run = [on = on_, f, target,
                      ... kept = std::make_shared<Arguments>(std::move(arguments))] {
      f(*on, *target, *kept...);
    };
    const auto take = [target, start, place = place_] {
      return std::any{host_copy(std::exchange(*target, place(start)))};
    };
    calls.push_back({name, run, take, same_as<std::vector<std::byte>>});
    if constexpr (sizeof...(Arguments) == 0) {
      calls.back().is_intact = [target, start] { return host_copy(*target) == host_copy(start); };
    }
    return calls.back();
  }

  std::vector<public_call> calls;

 private:
  Executor* on_;
  Place place_;
};

const inputs& shared_inputs() {
  static const inputs made;
  return made;
}

template <class Executor, class Place>
call_list<Executor, Place> calls_in_any_memory(Executor& executor, Place place) {
  const inputs& in = shared_inputs();
  const std::vector<sign> signs(in.disk.size());
  const auto hull = [](auto& on, auto& points) { return convex_hull(on, points); };
  const auto by_offsets = [](auto& on, auto& p, auto& at) { return convex_hulls(on, p, at); };
  const auto by_label = [](auto& on, auto& p, auto& l) { return convex_hulls_by_label(on, p, l); };
  const auto find = [](auto& on, auto& places, auto& points, auto& found, auto&... asked) {
    locate(on, points, found, asked..., places);
  };

  call_list list{executor, place};
  list.add("hull of a disk", hull, place(in.disk));
  list.add("hull of a circle", hull, place(in.circle));
  list.add("hull of wide points", hull, place(in.wide));
  list.add("hull of a cube", hull, place(in.cube));
  list.add("hull of a sphere", hull, place(in.sphere));
  list.add("hulls by offsets", by_offsets, place(in.disk), place(in.offsets));
  list.add("hulls by label", by_label, place(in.disk), place(in.labels));
  list.add("solids by offsets", by_offsets, place(in.cube), place(in.offsets));
  list.add("solids by label", by_label, place(in.cube), place(in.labels));
  list.add(
      "boxes by label", [](auto& on, auto& p, auto& l) { return bounds_by_label(on, p, l); },
      place(in.cube), place(in.labels));
  list.add(
      "hull in a frame",
      [](auto& on, auto& points) { return convex_hull(on, framed(points, {.scale = {-3, 1, 1}})); },
      place(std::vector<point2<std::int32_t>>{{0, 0}, {4, 1}, {1, 5}, {1, 1}}));
  const auto mesh = [](auto& on, auto& points) { return delaunay(on, points); };
  const auto some = [](const auto& all, std::ptrdiff_t count) {
    return std::vector(all.begin(), all.begin() + count);
  };
  list.add("triangles", mesh, place(some(in.disk, 3000)));
  list.add("triangles of stars", mesh, place(sample<point2<double>>("uniform", 50'000)));
  list.add(
      "tetrahedra by label", [](auto& on, auto& p, auto& l) { return delaunay_by_label(on, p, l); },
      place(some(in.cube, 600)), place(some(in.labels, 600)));
  list.add("a mesh that outgrows its pool", mesh, place(sample<point3<double>>("two-lines", 200)));
  list.add(
      "edges", [](auto& on, auto& found) { return graph_of(on, found); },
      delaunay(executor, place(in.few)));
  list.add(
      "simplices at queries",
      [](auto& on, auto& p, auto& found, auto& q) { return find_simplices(on, p, found, q); },
      place(in.few), delaunay(executor, place(in.few)), place(in.sphere));
  const std::vector flat = some(in.disk, 1500);
  const std::vector<double> weights(flat.size(), 0.001);
  cpu host;
  // The edges of another triangulation never cross.
  const std::vector walls = graph_of(host, delaunay(host, some(flat, 400))).edges.values;
  list.add(
      "walls", [](auto& on, auto& p, auto& s) { return delaunay(on, p, s); }, place(flat),
      place(walls));
  list.add(
      "polygons", [](auto& on, auto& p, auto& r, auto& g) { return fill_polygons(on, p, r, g); },
      place(std::vector<point2<double>>{
          {0, 0}, {1, 0}, {0, 1}, {0, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}, {1, 1}}),
      place(std::vector{0, 3, 9}), place(std::vector{0, 1, 2}));
  list.add(
      "weights", [](auto& on, auto& p, auto& w) { return weighted_delaunay(on, p, w); },
      place(in.few), place(std::vector<double>(&in.disk[0].x, &in.disk[0].x + in.few.size())));
  list.add(
      "power tests",
      [](auto& on, auto& p, auto& w, auto& t) { return power_test.indexed(on, p, w, t); },
      place(flat), place(weights), place(some(walls, 400)));
  const auto cells = [](auto& on, auto& p, auto& found) { return voronoi(on, p, found); };
  list.add("cells", cells, place(flat), delaunay(executor, place(flat)));
  list.add("solid cells", cells, place(in.few), delaunay(executor, place(in.few)));
  list.add(
      "alpha shape", [](auto& on, auto& p, auto& found) { return alpha_shape(on, p, found); },
      place(in.few), delaunay(executor, place(in.few)));
  list.add(
      "concave hull",
      [](auto& on, auto& p, auto& found) { return concave_hull(on, p, found, 0.1); }, place(flat),
      delaunay(executor, place(flat)));
  const std::vector<double> heights(&in.disk[0].x, &in.disk[0].x + flat.size());
  std::vector inner = some(flat, 400);
  std::ranges::for_each(inner, [](point2<double>& own) { own = {own.x / 2, own.y / 2}; });
  const auto values_by = [&](const char* name, interpolation method) {
    list.add(
        name,
        [method](auto& on, auto& p, auto& found, auto& v, auto& q) {
          return interpolate(on, p, found, v, q,
                             {method, method == interpolation::nearest ? INFINITY : 9});
        },
        place(flat), delaunay(executor, place(flat)), place(heights), place(inner));
  };
  values_by("linear values", interpolation::linear);
  values_by("nearest values", interpolation::nearest);
  values_by("natural values", interpolation::natural);
  list.add(
      "kept weights",
      [](auto& on, auto& p, auto& found, auto& v) {
        return interpolate(on, locate(on, p, found, p), merge_repeats(on, p, v, repeat_rule::mean));
      },
      place(flat), delaunay(executor, place(flat)), place(heights));
  list.add("unique", [](auto& on, auto& points) { return unique(on, points); }, place(in.cube));
  list.add(
      "accumulator",
      [](auto& on, auto& points) {
        hull_accumulator<double> all;
        all.add(on, points);
        all.add(on, points);
        return all.vertices();
      },
      place(in.disk));

  const auto rings = [&] { return convex_hulls(executor, place(in.disk), place(in.offsets)); };
  list.add(
      "measure", [](auto& on, auto& points, auto& found) { return measure(on, points, found); },
      place(in.disk), rings());
  list.add(
      "circles", [](auto& on, auto& points, auto& found) { return min_balls(on, points, found); },
      place(in.disk), convex_hull(executor, place(in.disk)));
  for (const auto& solid : {in.few, some(in.sphere, 260)}) {
    list.add(
        solid.size() == in.few.size() ? "measure in space" : "measure a large solid",
        [](auto& on, auto& points, auto& found) { return measure(on, points, found); },
        place(solid), convex_hull(executor, place(solid)));
  }
  list.add_into("locate", signs, find, place(in.disk), convex_hull(executor, place(in.disk)),
                place(in.circle));
  list.add_into("locate by group", signs, find, place(in.disk), rings(), place(in.disk),
                place(in.labels));
  list.add_into("locate in space", signs, find, place(in.few), convex_hull(executor, place(in.few)),
                place(in.cube));
  list.add_into(
      "predicate", std::vector<segment_relation>(signs.size()),
      [](auto& on, auto& out, auto& a, auto& b) { intersect_segments(on, a, b, b, a, out); },
      place(in.disk), place(in.circle));
  list.add_into(
      "perturbed predicate", std::vector<sign>(10'000),
      [](auto& on, auto& out, auto& all, auto& rows) { incircle.perturbed(on, all, rows, out); },
      place(in.circle), place(in.labels));
  list.add_into("sort", in.disk, [](auto& on, auto& keys) { sort(on, keys); });
  list.add_into(
      "argsort", in.labels, [](auto& on, auto& order, auto& keys) { argsort(on, keys, order); },
      place(in.cube));
  return list;
}

template <class List>
void add_kit(List& list) {
  const inputs& in = shared_inputs();
  cpu host;
  list.add(
      "verify a ring",
      [](auto& on, auto& points, auto& ring) { return verify_hull(on, points, ring).fault; },
      in.disk, convex_hull(host, in.disk).indices);
  list.add(
      "split crossings",
      [](auto& on, auto& points, auto& ends) { return split_crossings(on, points, ends); },
      std::vector(in.disk.begin(), in.disk.begin() + 8), std::vector{0, 1, 2, 3, 4, 5, 6, 7, 0, 4});
  const std::vector sites(in.disk.begin(), in.disk.begin() + 6);
  list.add(
      "cells in a polygon",
      [](auto& on, auto& found, auto& clip) { return cell_polygons(on, found, &clip).sizes; },
      voronoi(host, sites, delaunay(host, sites)), polygon_set{sites, {0, 6}, {0, 1}});
  list.add(
      "verify a triangulation",
      [](auto& on, auto& points, auto& corners) {
        return verify_delaunay(on, points, corners).fault;
      },
      in.few, delaunay(host, in.few).simplices.values);
  list.add(
      "verify a mesh",
      [](auto& on, auto& points, auto& mesh) { return verify_mesh(on, points, mesh).fault; },
      in.few, convex_hull(host, in.few).triangles);
}

template <class List, class Place>
void add_numbers(List& list, Place place) {
  const std::vector<multi_modulus<8>> numbers(3000, 7);
  list.add_into(
      "multiply", numbers, [](auto& on, auto& out, auto& a) { multiply(on, a, a, out); },
      place(numbers));
}

/// A CPU has no such calls, and gives the same arrays by those that wait.
template <class Executor, class Place>
void add_queued_hulls(call_list<Executor, Place>& list, Place place) {
  const inputs& in = shared_inputs();
  list.add_into(
      "queued hull", std::vector<std::uint64_t>(in.disk.size()),
      [](auto& on, auto& out, auto& points, [[maybe_unused]] auto& status) {
        if constexpr (std::same_as<Executor, gpu>) {
          convex_hull_async(on, points, out, status);
        } else {
          std::ranges::copy(convex_hull(on, points).indices, out.begin());
        }
      },
      place(in.disk), place(std::vector<hull_status>(1)));
  list.add_into(
      "queued hull in space", std::vector<std::array<std::uint64_t, 3>>(2 * in.sphere.size()),
      [](auto& on, auto& out, auto& points, [[maybe_unused]] auto& status) {
        if constexpr (std::same_as<Executor, gpu>) {
          convex_hull_async(on, points, {}, out, status);
        } else {
          std::ranges::copy(convex_hull(on, points).triangles, out.begin());
        }
      },
      place(in.sphere), place(std::vector<hull3_status>(1)));
}

constexpr auto in_place = [](const auto& values) { return values; };

}  // namespace

std::vector<public_call> calls_on_host(cpu& executor) {
  auto list = calls_in_any_memory(executor, in_place);
  add_kit(list);
  add_numbers(list, in_place);
  add_queued_hulls(list, in_place);
  const std::vector<point3<double>>& few = shared_inputs().few;
  list.add(
      "enclose",
      [](cpu& on, auto& points, auto& hull) { return enclose(on, points, hull, 8).hull; }, few,
      convex_hull(executor, few));
  list.add(
      "simplify", [](cpu& on, auto& points, auto& hull) { return simplify(on, points, hull, 0.1); },
      few, convex_hull(executor, few));
  list.add(
      "half-spaces", [](cpu& on, auto& rows) { return intersect_halfspaces(on, rows); },
      std::vector<std::array<double, 4>>{
          {1, 1, 1, -1}, {-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}});
  return std::move(list.calls);
}

std::vector<public_call> calls_from_host(gpu& executor) {
  auto list = calls_in_any_memory(executor, in_place);
  add_kit(list);
  return std::move(list.calls);
}

std::vector<public_call> calls_on_device(gpu& executor) {
  const auto place = [&executor](const auto& values) { return device_buffer{executor, values}; };
  auto list = calls_in_any_memory(executor, place);
  add_numbers(list, place);
  add_queued_hulls(list, place);
  return std::move(list.calls);
}

}  // namespace taut::testing
