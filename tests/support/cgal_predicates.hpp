// CGAL's exact answers to every predicate.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <taut/core/sign.hpp>
#include <taut/geometry/point.hpp>

namespace taut::testing {

sign cgal_turn(point2<double> a, point2<double> b, point2<double> c);

/// On all threads. The tests lie one after the other, as the families make them.
void cgal_answers(std::string_view predicate, std::span<const double> coordinates,
                  std::span<std::int8_t> answers);

}  // namespace taut::testing
