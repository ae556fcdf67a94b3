#include "support/space.hpp"

#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/locate/detail/history_search.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

using detail::hull3_tuning;

hull3 generic_hull3(detail::test_backend& backend, any_host_points3 points,
                    const hull3_tuning& tuning) {
  detail::cpu_backend host{1};
  return detail::build_hull<hull3, hull3_groups>(
      backend, host, cull_space(backend, host, points, tuning), detail::vector_maker{}, tuning);
}

}  // namespace

hull3 tested_hull3(any_host_points3 points, const std::optional<hull3_tuning>& tuning) {
  const auto by_executor = [&]<class Executor>(Executor& on) {
    if constexpr (std::same_as<Executor, cpu>) {
      return tuning ? hull3_on_host(on, points, *tuning) : convex_hull(on, points);
    } else {
      const detail::uploaded_points<3> there{on, points};
      return (tuning ? hull3_on_device(on, there.points, *tuning) : convex_hull(on, there.points))
          .to_host();
    }
  };
  return on_subject(by_executor, [&](auto& on) {
    return generic_hull3(on, points, tuning.value_or(hull3_tuning{}));
  });
}

hull3_groups tested_hulls3(any_host_points3 points, any_host_integers offsets) {
  detail::cpu_backend host{1};
  return on_subject([&](auto& on) { return convex_hulls(on, points, offsets); },
                    [&](auto& on) {
                      return detail::hulls3_by_offsets<hull3_groups>(on, host, points, offsets,
                                                                     detail::vector_maker{}, {});
                    });
}

hull3_groups tested_hulls3_by_label(any_host_points3 points, any_host_integers labels) {
  detail::cpu_backend host{1};
  return on_subject([&](auto& on) { return convex_hulls_by_label(on, points, labels); },
                    [&](auto& on) {
                      return detail::hulls3_by_labels<hull3_groups>(on, host, points, labels,
                                                                    detail::vector_maker{}, {});
                    });
}

std::vector<sign> tested_places3(any_host_points3 points, const hull3& hull,
                                 any_host_points3 queries) {
  std::vector places(queries.size, static_cast<sign>(99));
  on_subject([&](auto& on) { locate(on, points, hull, queries, places); },
             [&](auto& on) {
               run_locate3(
                   on, {points, hull.indices, {}, queries, {}, places.data(), places.size()}, {});
             });
  return places;
}

std::vector<sign> tested_places3(any_host_points3 points, const hull3_groups& hulls,
                                 any_host_points3 queries, any_host_integers groups) {
  std::vector places(queries.size, static_cast<sign>(99));
  on_subject(
      [&](auto& on) { locate(on, points, hulls, queries, groups, places); },
      [&](auto& on) {
        run_locate3(
            on, {points, hulls.indices, hulls.parts, queries, groups, places.data(), places.size()},
            {});
      });
  return places;
}

hull3 hull3_with_allowance(any_host_points3 points, std::size_t allowed) {
  detail::test_backend backend{allowed};
  backend.fail_after(allowed);
  return generic_hull3(backend, points, eager_tuning3);
}

std::size_t largest_cone(any_host_points3 points) {
  detail::cpu_backend host{1};
  const detail::mesh_points coordinates =
      gather_mesh_points(host, "test", points, nullptr, points.size);
  const detail::growing_hulls grown =
      grow_hulls(host, coordinates, {nullptr, 1, points.size}, {}, true);
  const std::span triangles{grown.pool.triangles.data(), grown.pool.used};
  return std::ranges::max(triangles, {}, &detail::mesh_triangle::cone_size).cone_size;
}

std::vector<std::uint64_t> survivors3(any_host_points3 points) {
  detail::cpu_backend host{0};
  return download(host, cull_space(host, host, points, detail::cpu_hull3_tuning).indices);
}

}  // namespace taut::testing
