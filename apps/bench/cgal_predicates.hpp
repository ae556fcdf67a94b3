// CGAL's exact answers to every predicate, for the benchmark and the tests.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace taut::bench {

/// On all threads. The tests lie one after the other, as the families make them.
void cgal_answers(std::string_view predicate, std::span<const double> coordinates,
                  std::span<std::int8_t> answers);

}  // namespace taut::bench
