#include "families/keys.hpp"

#include <algorithm>
#include <cmath>

namespace taut::families {
namespace {

double ascending(const draw& d) {
  return (static_cast<double>(d.index) + d.uniform(0)) / static_cast<double>(d.count);
}

double clustered(const draw& d) {
  const auto cluster = static_cast<std::uint64_t>(1000 * d.uniform(0));
  const draw centre{.seed = d.seed + 1, .index = cluster, .count = d.count};
  return centre.uniform(0) + (1e-9 * d.uniform(1));
}

}  // namespace

const std::array<key_distribution, 10> of_keys{{
    {"uniform", "uniform in [0, 1]", [](const draw& d) { return d.uniform(0); }},
    {"gaussian", "standard normal", [](const draw& d) { return gaussian(d).x; }},
    {"outlier", "uniform, but for one key of 1e300",
     [](const draw& d) { return d.index == d.count / 2 ? 1e300 : d.uniform(0); }},
    {"log_uniform", "exponents uniform in [-1000, 1000]",
     [](const draw& d) { return std::exp2((2000 * d.uniform(0)) - 1000); }},
    {"zipf", "rank k, up to the count, about as often as 1 / k",
     [](const draw& d) {
       return std::floor(std::pow(static_cast<double>(d.count), d.uniform(0)));
     }},
    {"sixteen", "16 distinct keys",
     [](const draw& d) { return std::floor(15.99 * d.uniform(0)) / 7; }},
    {"equal", "all the same", [](const draw& /*d*/) { return 0.1; }},
    {"sorted", "ascending", ascending},
    {"reversed", "descending", [](const draw& d) { return 1 - ascending(d); }},
    {"clusters", "1,000 clusters, each 1e-9 wide", clustered},
}};

const key_distribution& key_family(std::string_view name) {
  return *std::ranges::find(of_keys, name, &key_distribution::name);
}

}  // namespace taut::families
