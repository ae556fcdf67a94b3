// The public triangulation calls.
#include <taut/geometry/delaunay.hpp>

#include <string>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/delaunay/detail/graph_call.hpp>
#include <taut/geometry/delaunay/detail/prepared_delaunay.hpp>
#include <taut/geometry/points/detail/images.hpp>

namespace taut {
namespace detail {

device_triangulation_groups to_device(gpu& executor, const triangulation_groups& found) {
  const auto rows = [&](const index_rows& own) {
    return basic_index_rows<memory_space::device>{{executor, own.values}, own.width};
  };
  device_triangulation_groups copy;
  copy.all.dimension = found.all.dimension;
  copy.all.simplices = rows(found.all.simplices);
  copy.all.neighbours = rows(found.all.neighbours);
  copy.all.hull = rows(found.all.hull);
  copy.all.vertex_of = {executor, found.all.vertex_of};
  copy.all.walls = {executor, found.all.walls};
  copy.offsets = {executor, found.offsets};
  copy.dimensions = {executor, found.dimensions};
  copy.labels = {executor, found.labels};
  return copy;
}

namespace {

template <memory_space Space>
basic_triangulation_groups<Space> triangulations_of(executor_for<Space> executor,
                                                    const any_points<Space>& points,
                                                    const grouping& groups,
                                                    const delaunay_options& options,
                                                    const constraint_list& constraints = {},
                                                    std::span<const double> weights = {}) {
  return host_call([&] {
    const prepared_delaunay<Space> ready{executor,
                                         points,
                                         {.points = {},
                                          .groups = groups,
                                          .tuning = {},
                                          .options = options,
                                          .constraints = constraints,
                                          .weights = weights}};
    return ready.asked.points.is_wide()
               ? placed<Space>(executor, run_on_cpu(cores_of(executor), ready.asked))
               : perform<Space>(executor, ready.asked);
  });
}

template <memory_space Space>
basic_triangulation<Space> weighted(executor_for<Space> executor, const any_points<Space>& points,
                                    span_in<Space, const double> weights,
                                    const delaunay_options& options) {
  require_as_many(delaunay_call::name, points.size, "points", weights.size(), "weights");
  return triangulations_of(executor, points, {}, options, {}, {weights.data(), weights.size()}).all;
}

}  // namespace
}  // namespace detail

triangulation delaunay(any_executor executor, any_host_points points,
                       const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {}, options).all;
}

device_triangulation delaunay(gpu& executor, any_device_points points,
                              const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {}, options).all;
}

crossing_segments::crossing_segments(std::uint64_t one, std::uint64_t other)
    : invalid_input{
          "delaunay: segments " + std::to_string(one) + " and " + std::to_string(other) + " cross",
          one},
      first{one},
      second{other} {}

triangulation delaunay(any_executor executor, any_host_points points, any_host_segments segments,
                       const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {}, options,
                                   {detail::constraint_list::by::pairs, segments})
      .all;
}

device_triangulation delaunay(gpu& executor, any_device_points points, any_device_segments segments,
                              const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {}, options,
                                   {detail::constraint_list::by::pairs, segments})
      .all;
}

triangulation_groups fill_polygons(any_executor executor, any_host_points points,
                                   any_host_integers rings, any_host_integers polygons,
                                   const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::offsets, polygons},
                                   options, {detail::constraint_list::by::rings, rings});
}

device_triangulation_groups fill_polygons(gpu& executor, any_device_points points,
                                          any_device_integers rings, any_device_integers polygons,
                                          const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::offsets, polygons},
                                   options, {detail::constraint_list::by::rings, rings});
}

triangulation weighted_delaunay(any_executor executor, any_host_points points,
                                std::span<const double> weights, const delaunay_options& options) {
  return detail::weighted(executor, points, weights, options);
}

device_triangulation weighted_delaunay(gpu& executor, any_device_points points,
                                       device_span<const double> weights,
                                       const delaunay_options& options) {
  return detail::weighted(executor, points, weights, options);
}

triangulation_groups delaunay_groups(any_executor executor, any_host_points points,
                                     any_host_integers offsets, const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::offsets, offsets},
                                   options);
}

device_triangulation_groups delaunay_groups(gpu& executor, any_device_points points,
                                            any_device_integers offsets,
                                            const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::offsets, offsets},
                                   options);
}

triangulation_groups delaunay_by_label(any_executor executor, any_host_points points,
                                       any_host_integers labels, const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::labels, labels},
                                   options);
}

device_triangulation_groups delaunay_by_label(gpu& executor, any_device_points points,
                                              any_device_integers labels,
                                              const delaunay_options& options) {
  return detail::triangulations_of(executor, points, {detail::grouping::by::labels, labels},
                                   options);
}

vertex_graph graph_of(any_executor executor, any_simplices<memory_space::host> mesh) {
  using namespace detail;
  return perform<memory_space::host>(executor,
                                     graph_call{simplex_rows::of(graph_call::name, mesh)});
}

device_vertex_graph graph_of(gpu& executor, any_simplices<memory_space::device> mesh) {
  using namespace detail;
  return run_on_gpu(executor, graph_call{simplex_rows::of(graph_call::name, mesh)});
}

}  // namespace taut
