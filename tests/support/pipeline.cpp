#include "support/pipeline.hpp"

#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull2/detail/hulls2_call.hpp>
#include <taut/geometry/locate/detail/ring_search.hpp>
#include <taut/geometry/measure/detail/measure_call.hpp>
#include <taut/geometry/unique/detail/unique_call.hpp>

#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

constexpr detail::vector_maker make;

}  // namespace

hull2_groups tested_hulls(any_host_points2 points, any_host_integers offsets) {
  return on_subject(
      [&](auto& on) { return convex_hulls(on, points, offsets); },
      [&](auto& on) { return detail::hulls_by_offsets<hull2_groups>(on, points, offsets, make); });
}

hull2_groups tested_hulls_by_label(any_host_points2 points, any_host_integers labels) {
  return on_subject(
      [&](auto& on) { return convex_hulls_by_label(on, points, labels); },
      [&](auto& on) { return detail::hulls_by_labels<hull2_groups>(on, points, labels, make); });
}

unique_points tested_unique(const detail::point_layout& points, int dimension) {
  return on_subject(
      [&](auto& on) {
        return dimension == 2 ? unique(on, any_host_points2{points})
                              : unique(on, any_host_points3{points});
      },
      // Larger input gets the 64-bit indices here.
      [&](auto& on) {
        return detail::find_unique<unique_points>(on, points, dimension, make, 1000);
      });
}

std::vector<hull_measures> tested_measures(any_host_points2 points, const hull2_groups& hulls) {
  return on_subject([&](auto& on) { return measure(on, points, hulls); },
                    [&](auto& on) {
                      return run_measure(on, points, detail::ring_list::of("measure", hulls), make);
                    });
}

std::vector<sign> tested_places(any_host_points2 points, const hull2_groups& hulls,
                                any_host_points2 queries,
                                const std::optional<any_host_integers>& groups) {
  std::vector places(queries.size, static_cast<sign>(99));
  on_subject(
      [&](auto& on) {
        groups ? locate(on, points, hulls, queries, *groups, places)
               : locate(on, points, hull2{hulls.indices}, queries, places);
      },
      [&](auto& on) {
        run_locate(on, {points, detail::ring_list::of("locate", hulls), queries, groups,
                        places.data(), places.size()});
      });
  return places;
}

}  // namespace taut::testing
