// The 3D calls on a GPU that leave the work to others: mostly those for arrays in host memory.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/hull3/detail/calls.hpp>
#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut {
namespace detail {
namespace {

/// The most device memory that a survivor of the host's cull takes, its share of the result
/// included.
constexpr std::size_t point_bytes = 1024;

/// However small the budget, chunks of points are no shorter than this.
constexpr std::size_t fewest_points = 1024;

/// Only the hulls' vertices cross the bus whole.
void locate_from_host(gpu& executor, locate3_job job) {
  require_narrow("locate", job.points);
  const std::size_t count = job.indices.size();
  require_vertices("locate", job.points, 3, job.indices);
  const uploaded_points<3> vertices{executor, job.points, count,
                                    [&](std::size_t k) { return job.indices[k]; }};
  std::vector<std::uint64_t> in_order(count);
  std::iota(in_order.begin(), in_order.end(), std::uint64_t{0});
  const device_buffer indices{executor, in_order};
  const device_buffer parts{executor, job.parts.value_or(std::span<const hull3_part>{})};
  job.points = vertices.points;
  job.indices = {indices.data(), count};
  if (job.parts) {
    job.parts.emplace(parts.data(), parts.size());
  }
  job.streams = true;
  locate_on_device(executor, job);
}

}  // namespace

hull3 hull3_from_host(gpu& executor, const point_layout& points, const hull3_tuning& tuning) {
  require_narrow("convex_hull", points);
  return host_call([&] {
    cpu& cores = executor_access::host(executor);
    cpu_backend& host = host_of(executor);
    mesh_points kept = cull_space(host, host, points, tuning);
    const std::size_t chunk = std::max(executor.memory_budget() / point_bytes, fewest_points);
    if (kept.size() <= tuning.serial_points) {
      return finish_on_host(cores, kept, tuning);
    }
    if (kept.size() <= chunk) {
      return finish_on_device(executor, kept, 0, kept.size(), tuning).to_host();
    }
    std::vector<std::uint64_t> vertices;
    for (std::size_t first = 0; first < kept.size(); first += chunk) {
      const std::vector<std::uint64_t> some =
          finish_on_device(executor, kept, first, std::min(chunk, kept.size() - first), tuning)
              .indices.to_host();
      vertices.insert(vertices.end(), some.begin(), some.end());
    }
    kept = gather_mesh_points(host, "convex_hull", points, vertices.data(), vertices.size());
    return kept.size() <= chunk ? finish_on_device(executor, kept, 0, kept.size(), tuning).to_host()
                                : finish_on_host(cores, kept, tuning);
  });
}

}  // namespace detail

using namespace detail;

hull3 convex_hull(gpu& executor, any_host_points3 points) {
  return hull3_from_host(executor, points, cpu_hull3_tuning);
}

hull3_groups convex_hulls(gpu& executor, any_host_points3 points, any_host_integers offsets) {
  return host_call([&] {
    return convex_hulls(executor, uploaded_points<3>{executor, points}.points,
                        upload(executor, offsets))
        .to_host();
  });
}

hull3_groups convex_hulls_by_label(gpu& executor, any_host_points3 points,
                                   any_host_integers labels) {
  return host_call([&] {
    return convex_hulls_by_label(executor, uploaded_points<3>{executor, points}.points,
                                 upload(executor, labels))
        .to_host();
  });
}

void locate(gpu& executor, any_host_points3 points, const hull3& hull, any_host_points3 queries,
            std::span<sign> places) {
  host_call([&] {
    locate_from_host(executor,
                     {points, hull.indices, {}, queries, {}, places.data(), places.size()});
  });
}

void locate(gpu& executor, any_host_points3 points, const hull3_groups& hulls,
            any_host_points3 queries, any_host_integers groups, std::span<sign> places) {
  host_call([&] {
    locate_from_host(executor, {points, hulls.indices, hulls.parts, queries, groups, places.data(),
                                places.size()});
  });
}

void locate(gpu& executor, any_device_points3 points, const device_hull3& hull,
            any_device_points3 queries, device_span<sign> places) {
  const std::span indices{hull.indices.data(), hull.indices.size()};
  host_call([&] {
    locate_on_device(executor, {points, indices, {}, queries, {}, places.data(), places.size()});
  });
}

void locate(gpu& executor, any_device_points3 points, const device_hull3_groups& hulls,
            any_device_points3 queries, any_device_integers groups, device_span<sign> places) {
  const std::span indices{hulls.indices.data(), hulls.indices.size()};
  const std::span parts{hulls.parts.data(), hulls.parts.size()};
  host_call([&] {
    locate_on_device(executor,
                     {points, indices, parts, queries, groups, places.data(), places.size()});
  });
}

}  // namespace taut
