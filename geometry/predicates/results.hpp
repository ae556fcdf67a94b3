// What predicates answer, besides signs.
#pragma once

#include <taut/core/detail/freestanding.hpp>

namespace taut {

/// The filter's answer. It never finds a zero.
enum class filter_sign : std::int8_t { negative = -1, uncertain = 0, positive = 1 };

/// What two closed segments have in common. Either may be a single point.
enum class segment_relation : std::int8_t {
  disjoint = 0,     ///< Nothing.
  crossing = 1,     ///< One point, which is an end of neither.
  touching = 2,     ///< One point, which is an end of at least one.
  overlapping = 3,  ///< More than one point.
};

}  // namespace taut
