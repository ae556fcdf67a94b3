// The predicates by the names that the program and the families use, for callers that choose one at
// run time.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <taut/geometry/any_points.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut {

struct named_predicate {
  std::string_view name;
  int dimension = 0;
  int points = 0;  ///< In a test.

  /// A batch: test i is arrays[0][i], arrays[1][i] and so on. Each answer is a sign or a
  /// segment_relation. See predicates.hpp.
  stage_counts operator()(any_executor executor, std::span<const any_host_points> arrays,
                          std::span<std::int8_t> answers,
                          arithmetic system = arithmetic::automatic) const;
  stage_counts operator()(gpu& executor, std::span<const any_device_points> arrays,
                          device_span<std::int8_t> answers,
                          arithmetic system = arithmetic::automatic) const;

  /// Those arrays, for points of which each few in turn are a test. Throws invalid_input unless
  /// they make whole tests.
  template <memory_space Space>
  [[nodiscard]] std::vector<any_points<Space>> arrays_of(const any_points<Space>& tests) const;
};

[[nodiscard]] std::span<const named_predicate> named_predicates();

/// Throws invalid_input if there is none.
[[nodiscard]] const named_predicate& find_predicate(std::string_view name);

}  // namespace taut
