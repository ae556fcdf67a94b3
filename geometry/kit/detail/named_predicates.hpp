// The predicates by the names that the program and the families use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// A batch with no arrays yet. Throws invalid_input for a name that is not in predicate_figures.
test_arrays named_predicate(std::string_view name);

/// A batch of tests that lie one after the other, each with its points in a row.
test_arrays tests_in_rows(std::string_view name, const void* coordinates, std::size_t count,
                          std::int8_t* results, coordinate_kind kind = coordinate_kind::float64,
                          int limbs = 1);

}  // namespace taut::detail
