#include "support/space.hpp"

#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/hull3/detail/hulls3_call.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/solid/detail/solids_call.hpp>

#include "support/on_subject.hpp"

namespace taut::testing {

using detail::grouping;
using detail::hull3_call;
using detail::hull3_tuning;

hull3 tested_hull3(any_host_points3 points, const std::optional<hull3_tuning>& tuning) {
  const auto by_executor = [&](any_executor on) {
    if (on.device() == nullptr) {
      return tuning ? run_on_cpu(on.host(), hull3_call{points, *tuning}) : convex_hull(on, points);
    }
    detail::uploader up{*on.device()};
    const any_device_points3 there{upload(up, points)};
    return (tuning ? run_on_gpu(*on.device(), hull3_call{there, *tuning})
                   : convex_hull(*on.device(), there))
        .to_host();
  };
  return on_subject(by_executor, hull3_call{points, tuning.value_or(hull3_tuning{})});
}

hull3_groups tested_hulls3(any_host_points3 points, any_host_integers offsets,
                           const std::optional<hull3_tuning>& tuning) {
  const detail::hulls3_call asked{
      "convex_hulls", points, {grouping::by::offsets, offsets}, tuning.value_or(hull3_tuning{})};
  const auto by_executor = [&](any_executor on) {
    return tuning ? detail::perform<memory_space::host>(on, asked)
                  : convex_hulls(on, points, offsets);
  };
  return on_subject(by_executor, asked);
}

std::vector<solid_measures> tested_solids(any_host_points3 points, any_host_hulls hulls) {
  return on_subject([&](any_executor on) { return measure(on, points, hulls); },
                    detail::solids_call{{"measure", points, hulls}});
}

std::vector<enclosing_ball> tested_balls(any_host_points points, any_host_hulls hulls) {
  return on_subject([&](any_executor on) { return min_balls(on, points, hulls); },
                    detail::balls_call{{"min_balls", points, hulls}});
}

hull3_groups tested_hulls3_by_label(any_host_points3 points, any_host_integers labels) {
  return on_subject(
      [&](any_executor on) { return convex_hulls_by_label(on, points, labels); },
      detail::hulls3_call{"convex_hulls_by_label", points, {grouping::by::labels, labels}});
}

hull3 hull3_with_allowance(any_host_points3 points, std::size_t allowed) {
  detail::test_backend backend{allowed};
  backend.fail_after(allowed);
  return run_on_test_backend(backend, hull3_call{points, eager_tuning3});
}

std::size_t largest_cone(any_host_points3 points) {
  detail::cpu_backend host{1};
  const detail::mesh_points coordinates =
      gather_mesh_points(host, "test", points, nullptr, points.size);
  const detail::growing_hulls grown =
      grow_hulls(host, coordinates, {nullptr, 1, points.size}, {}, true);
  const std::span triangles{grown.pool.simplices.data(), grown.pool.used};
  return std::ranges::max(triangles, {}, &detail::mesh_triangle::cone_size).cone_size;
}

std::vector<std::uint64_t> survivors3(any_host_points3 points) {
  detail::cpu_backend host{0};
  return download(host, cull_space(host, host, points, detail::cpu_hull3_tuning).indices);
}

}  // namespace taut::testing
