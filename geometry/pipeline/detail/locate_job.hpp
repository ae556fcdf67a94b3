#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <taut/core/sign.hpp>
#include <taut/geometry/hull/detail/rings.hpp>

namespace taut::detail {

struct locate_job {
  point_layout points;
  ring_list hulls;
  point_layout queries;
  std::optional<integer_layout> groups;
  sign* places;
  std::size_t place_count;

  /// The index, in the caller's arrays, of the first query here.
  std::uint64_t first_query = 0;

  void require_lengths() const {
    require_as_many("locate", queries.size, "queries", place_count, "results");
    require_as_many("locate", queries.size, "queries", groups ? groups->size : queries.size,
                    "groups");
  }
};

void locate_on_device(gpu& executor, const locate_job& job);

}  // namespace taut::detail
