#include <taut/geometry/kit/generate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>

#include <taut/core/detail/host_call.hpp>
#include <taut/core/detail/scratch.hpp>
#include <taut/geometry/kit/detail/mesh_families.hpp>
#include <taut/geometry/kit/detail/test_families.hpp>

namespace taut {
namespace {

using families::draw;

struct catalogue {
  std::vector<input_family> named;
  std::vector<std::function<void(const draw&, double*)>> makers;

  catalogue() {
    using namespace families;
    add("square", "uniform in the unit square", square);
    add("disk", "uniform in the unit disk", disk);
    add("gaussian", "standard normal", gaussian);
    add("circle", "random angles on the unit circle", circle);
    add("strip", "uniform in a 1 by 1e-6 rectangle turned by 30 degrees", strip);
    add("grid", "an integer grid, shuffled", grid);
    add("near-line", "on a slanted line, but for rounding", near_line);
    add("near-edges", "on the sides of a heptagon, but for rounding", near_edges);
    add("ulp-grid", "within 16 ulps of three collinear points", ulp_grid);
    add("repeats", "20 points of a circle, again and again", repeats);
    add("extreme", "any exponents, from subnormal to the largest", extreme);
    add("cube", "uniform in the unit cube", cube);
    add("ball", "uniform in the unit ball", ball);
    add("sphere", "uniform on the unit sphere", sphere);
    add("gaussian", "standard normal", gaussian3);
    add("grid", "an integer grid, shuffled", grid3);
    for (const mesh_family& family : mesh_families()) {
      for (const int dimension : {2, 3}) {
        named.push_back({family.name, family.description, "", dimension, 1});
        makers.emplace_back([&family, dimension](const draw& d, double* coordinates) {
          const space_point p = family.make(d, dimension);
          std::memcpy(coordinates, &p, dimension * sizeof(double));
        });
      }
    }
    for (const predicate_figure& figure : predicate_figures) {
      for (std::uint8_t way = 0; const hardness_name& words : hardness_names) {
        const std::string predicate{figure.name};
        named.push_back({predicate + '-' + std::string{words.name}, std::string{words.description},
                         predicate, figure.dimension, figure.points});
        makers.emplace_back(std::bind_front(make_test, figure, hardness{way++}));
      }
    }
  }

  template <class Point>
  void add(const char* name, const char* description, Point (*make)(const draw&)) {
    named.push_back({name, description, "", sizeof(Point) / sizeof(double), 1});
    makers.emplace_back([make](const draw& d, double* coordinates) {
      const Point p = make(d);
      std::memcpy(coordinates, &p, sizeof p);
    });
  }
};

const catalogue& known() {
  static const catalogue all;
  return all;
}

std::size_t item_size(const input_family& family) {
  const input_family& own = find_family(family.name, family.dimension);
  return static_cast<std::size_t>(own.dimension) * own.points;
}

}  // namespace

std::span<const input_family> input_families() {
  return known().named;
}

const input_family& find_family(std::string_view name, int dimension) {
  const auto found = std::ranges::find_if(known().named, [&](const input_family& family) {
    return family.name == name && (dimension == 0 || family.dimension == dimension);
  });
  if (found == known().named.end()) {
    throw invalid_input{"there is no family \"" + std::string{name} + '"' +
                        (dimension == 0 ? "" : " in " + std::to_string(dimension) + "D")};
  }
  return *found;
}

std::vector<double> generate(const input_family& family, std::uint64_t count, std::uint64_t seed) {
  return detail::host_call([&] {
    const std::size_t bytes = detail::checked_bytes(count, item_size(family) * sizeof(double));
    std::vector<double> coordinates(bytes / sizeof(double));
    generate(family, count, seed, 0, coordinates);
    return coordinates;
  });
}

void generate(const input_family& family, std::uint64_t count, std::uint64_t seed,
              std::uint64_t first, std::span<double> coordinates) {
  const std::size_t size = item_size(family);
  const std::size_t items = coordinates.size() / size;
  if (coordinates.size() % size != 0 || first > count || items > count - first) {
    throw invalid_input{"generate: " + std::to_string(coordinates.size()) +
                        " coordinates are not whole items of " + family.name + " from " +
                        std::to_string(first) + " to at most " + std::to_string(count)};
  }
  const auto& make =
      known().makers[&find_family(family.name, family.dimension) - known().named.data()];
  const detail::standard_floats floats;
  for (std::size_t i = 0; i < items; ++i) {
    make({.seed = seed, .index = first + i, .count = count}, &coordinates[i * size]);
  }
}

}  // namespace taut
