#pragma once

#include <taut/geometry/kit/named_predicates.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// A batch with no arrays yet. The predicates are in the order of all_formulas, and then comes that
/// of two segments.
inline test_arrays tests_of(const named_predicate& named) {
  auto tests = test_arrays::of<segments_test>();
  all_formulas::with(static_cast<int>(&find_predicate(named.name) - named_predicates().data()),
                     [&]<class F>(F) { tests = test_arrays::of<F>(); });
  return tests;
}

}  // namespace taut::detail
