#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/point_array.hpp>

namespace taut::detail {

/// Queries in a back end's memory.
struct query_batch {
  point_array points;
  integer_array groups;  ///< With no data, every query has hull 0.
  sign* places;
  first_index* fault;  ///< Gets each query that is not finite, or has no hull.

  [[nodiscard]] TAUT_INLINE std::uint64_t group(std::size_t i) const {
    return groups.data != nullptr ? groups[i] : 0;
  }
};

}  // namespace taut::detail
