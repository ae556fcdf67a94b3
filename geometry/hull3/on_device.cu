// The 3D calls on a GPU. Each waits for the stream.
#include <algorithm>
#include <numeric>

#include <taut/core/detail/device_call.cuh>
#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/locate/detail/history_search.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut {
namespace detail {
namespace {

device_hull3 finish(device_call& call, const mesh_points& points, const hull3_tuning& tuning) {
  return build_hull<device_hull3, device_hull3_groups>(call.backend, call.host(), points, call.make,
                                                       tuning);
}

/// One host thread inserts a few points sooner than the rounds are launched.
device_hull3 finish_few(gpu& executor, device_call& call, const mesh_points& points,
                        const hull3_tuning& tuning) {
  const mesh_points copy{points.format, allocate<mesh_point>(call.host(), points.size()),
                         allocate<std::uint64_t>(call.host(), points.size())};
  call.backend.copy_to_host(copy.coordinates.data(), points.coordinates.data(), points.size());
  call.backend.copy_to_host(copy.indices.data(), points.indices.data(), points.size());
  const hull3 found = finish_on_host(executor_access::host(executor), copy, tuning);
  return {{{executor, found.indices},
           {executor, found.facet_offsets},
           {executor, found.facet_indices},
           {executor, found.planes},
           {executor, found.triangles},
           {executor, found.neighbours}},
          found.dimension,
          found.area,
          found.volume};
}

}  // namespace

device_hull3 hull3_on_device(gpu& executor, const point_layout& points,
                             const hull3_tuning& tuning) {
  require_narrow("convex_hull", points);
  return host_call([&] {
    device_call call{executor};
    const mesh_points kept = cull_space(call.backend, call.host(), points, tuning);
    return kept.size() <= tuning.serial_points ? finish_few(executor, call, kept, tuning)
                                               : finish(call, kept, tuning);
  });
}

device_hull3 finish_on_device(gpu& executor, const mesh_points& points, std::size_t first,
                              std::size_t count, const hull3_tuning& tuning) {
  device_call call{executor};
  const mesh_points copy{points.format, allocate<mesh_point>(call.backend, count),
                         allocate<std::uint64_t>(call.backend, count)};
  call.backend.copy_from_host(copy.coordinates.data(), points.coordinates.data() + first, count);
  call.backend.copy_from_host(copy.indices.data(), points.indices.data() + first, count);
  return finish(call, copy, tuning);
}

void locate_on_device(gpu& executor, const locate3_job& job) {
  require_narrow("locate", job.points);
  check_lengths(job);
  device_call call{executor};
  const hull_locator locator = make_locator(call.backend, job, {});
  const integer_layout groups = job.groups.value_or(integer_layout{});
  if (!job.streams) {
    place_queries(call.backend, locator, job.queries, groups, job.places);
    return;
  }
  for_each_query_chunk<3>(
      executor, job.queries, groups, job.places,
      [&](const point_layout& queries, integer_layout some, sign* places, std::uint64_t first) {
        place_queries(call.backend, locator, queries, some, places, first);
      });
}

}  // namespace detail

using namespace detail;

device_hull3 convex_hull(gpu& executor, any_device_points3 points) {
  return hull3_on_device(executor, points, {});
}

device_hull3_groups convex_hulls(gpu& executor, any_device_points3 points,
                                 any_device_integers offsets) {
  require_narrow("convex_hulls", points);
  return host_call([&] {
    device_call call{executor};
    return call.finished(hulls3_by_offsets<device_hull3_groups>(call.backend, call.host(), points,
                                                                offsets, call.make, {}));
  });
}

device_hull3_groups convex_hulls_by_label(gpu& executor, any_device_points3 points,
                                          any_device_integers labels) {
  require_narrow("convex_hulls_by_label", points);
  return host_call([&] {
    device_call call{executor};
    return call.finished(hulls3_by_labels<device_hull3_groups>(call.backend, call.host(), points,
                                                               labels, call.make, {}));
  });
}

}  // namespace taut
