// The 3D calls on the CPU.
#include <string>

#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/locate/detail/history_search.hpp>

namespace taut {
namespace detail {

hull3 finish_on_host(cpu& executor, const mesh_points& points, const hull3_tuning& tuning,
                     length_unit unit) {
  cpu_backend& backend = executor_access::backend(executor);
  return build_hull<hull3, hull3_groups>(backend, backend, points, vector_maker{}, tuning, unit);
}

hull3 hull3_on_host(cpu& executor, const point_layout& points, const hull3_tuning& tuning,
                    length_unit unit) {
  return host_call([&] {
    cpu_backend& backend = executor_access::backend(executor);
    return finish_on_host(executor, cull_space(backend, backend, points, tuning), tuning, unit);
  });
}

}  // namespace detail

using namespace detail;

hull3 hull3_groups::hull(std::size_t group) const {
  if (group >= size()) {
    throw invalid_input{"hull: there are " + std::to_string(size()) +
                            " groups, so none is number " + std::to_string(group),
                        group};
  }
  const hull3_part& part = parts[group];
  const auto cut = [](const auto& values, std::uint64_t begin, std::uint64_t end) {
    return host_call([&] { return std::vector(values.begin() + begin, values.begin() + end); });
  };
  const std::uint64_t first_index = facet_offsets[part.facets.begin];
  hull3 one{{cut(indices, part.indices.begin, part.indices.end),
             cut(facet_offsets, part.facets.begin, part.facets.end + 1),
             cut(facet_indices, first_index, facet_offsets[part.facets.end]),
             cut(planes, part.facets.begin, part.facets.end),
             cut(triangles, part.triangles.begin, part.triangles.end),
             cut(neighbours, part.triangles.begin, part.triangles.end)},
            part.dimension,
            part.area,
            part.volume};
  for (std::uint64_t& offset : one.facet_offsets) {
    offset -= first_index;
  }
  for (auto& three : one.neighbours) {
    for (std::uint64_t& t : three) {
      t -= t == no_neighbour ? 0 : part.triangles.begin;
    }
  }
  return one;
}

hull3 convex_hull(cpu& executor, any_host_points3 points) {
  return hull3_on_host(executor, points, cpu_hull3_tuning);
}

hull3_groups convex_hulls(cpu& executor, any_host_points3 points, any_host_integers offsets) {
  return host_call([&] {
    cpu_backend& backend = executor_access::backend(executor);
    return hulls3_by_offsets<hull3_groups>(backend, backend, points, offsets, vector_maker{},
                                           cpu_hull3_tuning);
  });
}

hull3_groups convex_hulls_by_label(cpu& executor, any_host_points3 points,
                                   any_host_integers labels) {
  return host_call([&] {
    cpu_backend& backend = executor_access::backend(executor);
    return hulls3_by_labels<hull3_groups>(backend, backend, points, labels, vector_maker{},
                                          cpu_hull3_tuning);
  });
}

void locate(cpu& executor, any_host_points3 points, const hull3& hull, any_host_points3 queries,
            std::span<sign> places) {
  host_call([&] {
    run_locate3(executor_access::backend(executor),
                {points, hull.indices, {}, queries, {}, places.data(), places.size()},
                cpu_hull3_tuning);
  });
}

void locate(cpu& executor, any_host_points3 points, const hull3_groups& hulls,
            any_host_points3 queries, any_host_integers groups, std::span<sign> places) {
  host_call([&] {
    run_locate3(executor_access::backend(executor),
                {points, hulls.indices, hulls.parts, queries, groups, places.data(), places.size()},
                cpu_hull3_tuning);
  });
}

}  // namespace taut
