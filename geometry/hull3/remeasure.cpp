#include <algorithm>

#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/hull3/detail/hull3_call.hpp>

namespace taut::detail {

void remeasure(cpu& executor, const point_array& vertices, length_unit unit,
               basic_polytope<memory_space::host>& hulls, std::span<hull3_part> parts) {
  cpu_backend& host = host_of(executor);
  const mesh_points points =
      gather_mesh_points(host, hull3_call::name, vertices, nullptr, vertices.size);
  const auto fans = allocate<fan_triangle>(host, hulls.triangles.size());
  const auto fill_facet = [&](std::size_t f) {
    const std::size_t g =
        first_that(0, parts.size(), [&](std::size_t k) { return parts[k].facets.end > f; });
    const std::uint64_t* const indices = hulls.indices.data();
    const auto place_of = [&, own = parts[g].indices](std::uint64_t index) {
      return static_cast<mesh_index>(
          std::lower_bound(indices + own.begin, indices + own.end, index) - indices);
    };
    const std::uint64_t first = hulls.facet_offsets[f] - (2 * f);
    for (std::uint64_t t = first; t < hulls.facet_offsets[f + 1] - (2 * (f + 1)); ++t) {
      const auto [a, b, c] = hulls.triangles[t];
      fans.data()[t] = {{place_of(a), place_of(b), place_of(c)},
                        t == first ? static_cast<std::uint32_t>(f) : nowhere,
                        static_cast<std::uint32_t>(g)};
    }
  };
  host.for_each(hulls.planes.size(), fill_facet, test_weight);
  measure_hulls(host, host, points, parts.size(), fans, parts.data(), hulls.planes.data(), unit);
}

}  // namespace taut::detail
