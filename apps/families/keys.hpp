// Distributions of keys to sort, for the benchmark and the tests.
#pragma once

#include <array>

#include "families/families.hpp"

namespace taut::families {

/// The first two are smooth. Each of the others defeats some way of slicing.
extern const std::array<family<double>, 10> of_keys;

/// Requires one of their names.
const family<double>& key_family(std::string_view name);

}  // namespace taut::families
