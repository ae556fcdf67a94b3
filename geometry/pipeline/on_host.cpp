// The pipeline's calls on the CPU.
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull2/detail/hulls2_call.hpp>
#include <taut/geometry/hull2/detail/wrap_lanes.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/locate/detail/ring_search.hpp>
#include <taut/geometry/measure/detail/measure_call.hpp>
#include <taut/geometry/pipeline/detail/measure_calls.hpp>
#include <taut/geometry/unique.hpp>
#include <taut/geometry/unique/detail/unique_call.hpp>

namespace taut {
namespace {

using detail::ring_list;

detail::cpu_backend& backend_of(cpu& executor) {
  return detail::executor_access::backend(executor);
}

constexpr detail::vector_maker make;

}  // namespace

hull2_groups convex_hulls(cpu& executor, any_host_points2 points, any_host_integers offsets) {
  return hulls_by_offsets<hull2_groups>(backend_of(executor), points, offsets, make);
}

hull2_groups convex_hulls_by_label(cpu& executor, any_host_points2 points,
                                   any_host_integers labels) {
  return hulls_by_labels<hull2_groups>(backend_of(executor), points, labels, make);
}

unique_points unique(cpu& executor, any_host_points2 points) {
  return find_unique<unique_points>(backend_of(executor), points, 2, make);
}

unique_points unique(cpu& executor, any_host_points3 points) {
  return find_unique<unique_points>(backend_of(executor), points, 3, make);
}

void locate(cpu& executor, any_host_points2 points, const hull2& hull, any_host_points2 queries,
            std::span<sign> places) {
  run_locate(backend_of(executor),
             {points, ring_list::of("locate", hull), queries, {}, places.data(), places.size()});
}

void locate(cpu& executor, any_host_points2 points, const hull2_groups& hulls,
            any_host_points2 queries, any_host_integers groups, std::span<sign> places) {
  run_locate(backend_of(executor), {points, ring_list::of("locate", hulls), queries, groups,
                                    places.data(), places.size()});
}

std::vector<hull_measures> detail::measure_rings(cpu& executor, const point_layout& points,
                                                 ring_list hulls) {
  return run_measure(backend_of(executor), points, hulls, make);
}

hull_measures measure(cpu& executor, any_host_points2 points, const hull2& hull) {
  return measure_rings(executor, points, ring_list::of("measure", hull)).front();
}

std::vector<hull_measures> measure(cpu& executor, any_host_points2 points,
                                   const hull2_groups& hulls) {
  return measure_rings(executor, points, ring_list::of("measure", hulls));
}

}  // namespace taut
