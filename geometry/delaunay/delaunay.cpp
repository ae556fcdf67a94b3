// The public triangulation calls: which numbers stand for points in a frame, and where they are
// taken.
#include <taut/geometry/delaunay.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/delaunay/detail/delaunay_call.hpp>
#include <taut/geometry/delaunay/detail/graph_call.hpp>
#include <taut/geometry/delaunay/detail/search_call.hpp>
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
  copy.offsets = {executor, found.offsets};
  copy.dimensions = {executor, found.dimensions};
  copy.labels = {executor, found.labels};
  return copy;
}

namespace {

/// A shift of all points and a factor on all axes change no triangulation. So only the ratios of
/// the scales count. Returns nothing if the kernels cannot take those.
std::optional<axis_scales> scales_of(const point_array& points, const coordinate_frame& frame) {
  axis_scales scales;
  for (int axis = 0; axis < 3; ++axis) {
    scales.along[axis] = std::fabs(frame.scale.at(std::min(axis, points.dimension - 1)));
  }
  if (scales.are_equal()) {
    return axis_scales{};
  }
  const int longest = std::ilogb(std::ranges::max(scales.along));
  if (points.is_floating() || points.is_wide() ||
      longest - std::ilogb(std::ranges::min(scales.along)) > most_scale_spread) {
    return std::nullopt;
  }
  for (double& scale : scales.along) {
    scale = std::ldexp(scale, -longest);
  }
  return scales;
}

template <memory_space Space>
basic_triangulation_groups<Space> triangulate_wide(executor_for<Space> executor,
                                                   const any_points<Space>& points, grouping groups,
                                                   const delaunay_options& options) {
  cpu& cores = cores_of(executor);
  const point_buffer fetched = fetch<Space>(executor, points);
  require_finite(host_of(cores), delaunay_call::name, "point", fetched.view());
  const point_buffer exact = as_wide(cores, std::array{fetched.view()});
  const auto integers =
      fetch_array<Space>(executor, std::span{static_cast<const std::byte*>(groups.integers.data),
                                             groups.integers.size * groups.integers.bytes});
  groups.integers.data = integers.data();
  const auto ranks = order_image<memory_space::host>(cores, exact);
  return placed<Space>(
      executor,
      run_on_cpu(cores, delaunay_call{exact.view(),
                                      groups,
                                      cpu_delaunay_tuning(points.dimension, cores.threads()),
                                      {},
                                      ranks.points,
                                      options}));
}

template <memory_space Space>
basic_triangulation_groups<Space> triangulations_of(executor_for<Space> executor,
                                                    const any_points<Space>& points,
                                                    const grouping& groups,
                                                    const delaunay_options& options) {
  return host_call([&] {
    require_geometric(delaunay_call::name, points);
    const point_image<Space> image = affine_image<Space>(executor, points);
    const std::optional<axis_scales> scales = scales_of(image.points, points.frame);
    if (!scales || image.points.is_wide()) {
      return triangulate_wide<Space>(executor, points, groups, options);
    }
    const any_executor either{executor};
    const delaunay_tuning tuning =
        either.device() != nullptr ? gpu_delaunay_tuning(points.dimension)
                                   : cpu_delaunay_tuning(points.dimension, either.host().threads());
    return perform<Space>(executor,
                          delaunay_call{image.points, groups, tuning, *scales, {}, options});
  });
}

template <memory_space Space>
array_in<Space, std::int32_t> simplices_at(executor_for<Space> executor,
                                           const any_points<Space>& points,
                                           const any_simplices<Space>& given,
                                           const any_points<Space>& queries) {
  constexpr const char* name = search_call::name;
  return host_call([&] {
    require_geometric(name, points);
    require_as_many(name, points.dimension, "coordinates to a point", queries.dimension,
                    "to a query");
    require_as_many(name, points.size, "points", given.points, "in the mesh");
    simplex_rows mesh = simplex_rows::of(name, given);
    if (are_comparable(points, queries)) {
      const point_image<Space> own = affine_image<Space>(executor, points);
      const point_image<Space> others = affine_image<Space>(executor, queries);
      return perform<Space>(
          executor, search_call{own.points, mesh, others.points,
                                scales_of(own.points, points.frame).value_or(axis_scales{})});
    }
    cpu& cores = cores_of(executor);
    const point_buffer corners = fetch<Space>(executor, points);
    const point_buffer asked = fetch<Space>(executor, queries);
    require_finite(host_of(cores), name, "query", asked.view());
    const point_buffer both = concatenate(cores, std::array{corners.view(), asked.view()});
    const point_image<memory_space::host> numbers = affine_image<memory_space::host>(cores, both);
    const auto simplices =
        fetch_array<Space>(executor, std::span{mesh.simplices, given.simplices.size()});
    const auto neighbours =
        fetch_array<Space>(executor, std::span{mesh.neighbours, given.simplices.size()});
    mesh.simplices = simplices.data();
    mesh.neighbours = neighbours.data();
    return placed<Space>(
        executor, run_on_cpu(cores, search_call{numbers.points.rows(0, points.size), mesh,
                                                numbers.points.rows(points.size, queries.size)}));
  });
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

std::vector<std::int32_t> find_simplices(any_executor executor, any_host_points points,
                                         any_simplices<memory_space::host> mesh,
                                         any_host_points queries) {
  return detail::simplices_at(executor, points, mesh, queries);
}

device_buffer<std::int32_t> find_simplices(gpu& executor, any_device_points points,
                                           any_simplices<memory_space::device> mesh,
                                           any_device_points queries) {
  return detail::simplices_at(executor, points, mesh, queries);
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
