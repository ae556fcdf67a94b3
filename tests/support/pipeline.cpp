#include "support/pipeline.hpp"

#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull2/detail/hulls2_call.hpp>
#include <taut/geometry/locate/detail/locate_call.hpp>
#include <taut/geometry/measure/detail/measure_call.hpp>
#include <taut/geometry/unique/detail/unique_call.hpp>

#include "support/on_subject.hpp"

namespace taut::testing {

using detail::grouping;

hull2_groups tested_hulls(any_host_points2 points, any_host_integers offsets) {
  return on_subject([&](any_executor on) { return convex_hulls(on, points, offsets); },
                    detail::hulls2_call{"convex_hulls", points, {grouping::by::offsets, offsets}});
}

hull2_groups tested_hulls_by_label(any_host_points2 points, any_host_integers labels) {
  return on_subject(
      [&](any_executor on) { return convex_hulls_by_label(on, points, labels); },
      detail::hulls2_call{"convex_hulls_by_label", points, {grouping::by::labels, labels}});
}

unique_points tested_unique(any_host_points points) {
  // On the test back end, larger input gets the 64-bit indices.
  return on_subject([&](any_executor on) { return unique(on, points); },
                    detail::unique_call{points, 1000});
}

std::vector<hull_measures> tested_measures(any_host_points2 points, const hull2_groups& hulls) {
  return on_subject([&](any_executor on) { return measure(on, points, hulls); },
                    detail::measure_call{{"measure", points, any_host_hulls{hulls}}});
}

std::vector<sign> tested_places(any_host_points points, any_host_hulls hulls,
                                any_host_points queries,
                                const std::optional<any_host_integers>& groups) {
  std::vector places(queries.size, static_cast<sign>(99));
  const auto by_executor = [&](any_executor on) {
    groups ? locate(on, points, hulls, queries, *groups, places)
           : locate(on, points, hulls, queries, places);
    return std::monostate{};
  };
  detail::locate_call asked{points, hulls, queries, groups, places.data()};
  asked.chunk =
      queries.size % 2 == 0 ? 0 : (queries.size / 3) + 1;  // As host input goes through a GPU.
  on_subject(by_executor, asked);
  return places;
}

}  // namespace taut::testing
