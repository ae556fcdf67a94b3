// Distributions of keys to sort, for the benchmark and the tests.
#pragma once

#include <array>
#include <string_view>

#include <taut/geometry/kit/detail/point_families.hpp>

namespace taut::families {

struct key_distribution {
  std::string_view name;
  std::string_view description;
  double (*make)(const draw&);
};

/// The first two are smooth. Each of the others defeats some way of slicing.
extern const std::array<key_distribution, 10> of_keys;

/// Requires one of their names.
const key_distribution& key_family(std::string_view name);

}  // namespace taut::families
