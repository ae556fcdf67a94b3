#include "support/keys.hpp"

#include <cmath>
#include <map>

#include <oneapi/tbb/parallel_for.h>

#include <taut/geometry/kit/detail/point_families.hpp>

namespace taut::testing {
namespace {

using families::draw;

double ascending(const draw& d) {
  return (static_cast<double>(d.index) + d.uniform(0)) / static_cast<double>(d.count);
}

/// 1,000 clusters, each 1e-9 wide.
double clustered(const draw& d) {
  const auto cluster = static_cast<std::uint64_t>(1000 * d.uniform(0));
  const draw centre{.seed = d.seed + 1, .index = cluster, .count = d.count};
  return centre.uniform(0) + (1e-9 * d.uniform(1));
}

}  // namespace

std::vector<double> make_keys(std::string_view family, std::size_t count, std::uint64_t seed) {
  static const std::map<std::string_view, double (*)(const draw&)> makers{
      {"uniform", [](const draw& d) { return d.uniform(0); }},
      {"gaussian", [](const draw& d) { return gaussian(d).x; }},
      {"outlier", [](const draw& d) { return d.index == d.count / 2 ? 1e300 : d.uniform(0); }},
      {"log_uniform", [](const draw& d) { return std::exp2((2000 * d.uniform(0)) - 1000); }},
      {"zipf", [](const draw& d) { return std::floor(std::pow(d.count, d.uniform(0))); }},
      {"sixteen", [](const draw& d) { return std::floor(15.99 * d.uniform(0)) / 7; }},
      {"equal", [](const draw& /*d*/) { return 0.1; }},
      {"sorted", ascending},
      {"reversed", [](const draw& d) { return 1 - ascending(d); }},
      {"clusters", clustered}};
  const auto make = makers.at(family);
  std::vector<double> keys(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    keys[i] = make({.seed = seed, .index = i, .count = count});
  });
  return keys;
}

}  // namespace taut::testing
