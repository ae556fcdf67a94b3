// The public hull calls: which method each takes, and the measures of points in a frame.
//
// A frame changes no hull's vertices, so those come from the stored numbers. The few that are left
// then become wide integers, which give the exact coordinates' measures.
#include <taut/geometry/convex_hull.hpp>

#include <algorithm>

#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull2/detail/hulls2_call.hpp>
#include <taut/geometry/hull2/detail/queued_hull_call.hpp>
#include <taut/geometry/hull2/detail/wide_hull_call.hpp>
#include <taut/geometry/hull3/detail/hulls3_call.hpp>
#include <taut/geometry/hull3/detail/queued_hull3_call.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/hull_groups.hpp>
#include <taut/geometry/points/detail/images.hpp>

namespace taut {
namespace detail {

device_hull2 to_device(gpu& executor, const hull2& hull) {
  return {{executor, hull.indices}, hull.dimension, hull.area, hull.perimeter};
}

device_hull2_groups to_device(gpu& executor, const hull2_groups& hulls) {
  return {{executor, hulls.offsets}, {executor, hulls.indices}, {executor, hulls.labels}};
}

namespace {

template <memory_space Space, int Dimension>
using hull_type = std::conditional_t<Dimension == 2, basic_hull2<Space>, basic_hull3<Space>>;

bool on_cpu(any_executor executor) {
  return executor.device() == nullptr;
}

/// Of numbers whose only frame is a unit, and that have none unless they are wide.
template <memory_space Space, int Dimension>
hull_type<Space, Dimension> hull_of_numbers(executor_for<Space> executor, const point_array& points,
                                            length_unit unit = {}) {
  if constexpr (Dimension == 2) {
    return points.is_wide()
               ? perform<Space>(executor, wide_hull_call{points, {}, unit})
               : perform<Space>(executor, hull2_call{points, on_cpu(executor) ? cpu_hull2_tuning
                                                                              : hull2_tuning{}});
  } else if (!points.is_wide()) {
    return perform<Space>(
        executor,
        hull3_call{points, Space == memory_space::host ? cpu_hull3_tuning : hull3_tuning{}});
  } else {
    const point_buffer copy = Space == memory_space::host
                                  ? point_buffer{}
                                  : fetch<Space>(executor, any_points<Space>{points});
    return placed<Space>(executor,
                         run_on_cpu(cores_of(executor),
                                    hull3_call{Space == memory_space::host ? points : copy.view(),
                                               cpu_hull3_tuning, unit}));
  }
}

/// How many of these points in host memory a GPU can take at once, if all survive the host's cull.
std::size_t chunk_for(const gpu& executor, const point_array& points) {
  constexpr std::size_t shortest = 1024;  // However small the budget.
  // The most device memory for each, its share of the result included.
  const std::size_t bytes = points.dimension == 2 ? (3 * points.point_bytes()) + 32 : 1024;
  return std::max(executor.memory_budget() / bytes, shortest);
}

/// The points at these indices, as wide integers on the host.
template <memory_space Space>
point_buffer exact_vertices(executor_for<Space> executor, const any_points<Space>& points,
                            const std::vector<std::uint64_t>& indices) {
  const point_buffer stored = fetch<Space>(executor, points, placed<Space>(executor, indices));
  return as_wide(cores_of(executor), std::array{stored.view()});
}

/// Gives a hull the measures of its exact_vertices.
void measure_in_frame(cpu& executor, const point_buffer& exact, hull2& hull) {
  const hull2 measured =
      hull_of_numbers<memory_space::host, 2>(executor, exact.view(), length_unit::of(exact.frame));
  hull.area = measured.area;
  hull.perimeter = measured.perimeter;
}

void measure_in_frame(cpu& executor, const point_buffer& exact, hull3& hull) {
  hull3_part whole{{0, hull.indices.size()},
                   {0, hull.planes.size()},
                   {0, hull.triangles.size()},
                   hull.dimension,
                   0,
                   0};
  remeasure(executor, exact.view(), length_unit::of(exact.frame), hull, {&whole, 1});
  hull.area = whole.area;
  hull.volume = whole.volume;
}

template <int Dimension>
hull_type<memory_space::host, Dimension> hull_in_chunks(gpu& executor,
                                                        const any_host_points& points,
                                                        std::size_t chunk) {
  any_hull_accumulator all;
  for (std::size_t first = 0; first < points.size; first += chunk) {
    all.add(executor, points.slice(first, std::min(chunk, points.size - first)));
  }
  const any_points<memory_space::host, Dimension> held{all.held().runs.front().view()};
  auto hull = convex_hull(
      held.size <= chunk ? any_executor{executor} : any_executor{executor.host()}, held);
  rename_vertices(hull, all.held());
  return hull;
}

template <memory_space Space, int Dimension>
hull_type<Space, Dimension> hull_of(executor_for<Space> executor, const any_points<Space>& points) {
  if constexpr (Space == memory_space::host) {
    if (gpu* const device = executor.device();
        device != nullptr && points.size > chunk_for(*device, points)) {
      return hull_in_chunks<Dimension>(*device, points, chunk_for(*device, points));
    }
  }
  if (points.is_wide() && points.limbs > 1 && !has_axis_frames(points.frame)) {
    return hull_of_numbers<Space, Dimension>(executor, points, length_unit::of(points.frame));
  }
  if (!points.is_wide() && points.frame.is_plain()) {
    return hull_of_numbers<Space, Dimension>(executor, points);
  }
  auto of_image =
      hull_of_numbers<Space, Dimension>(executor, affine_image<Space>(executor, points).points);
  if (points.frame.is_plain()) {
    return of_image;
  }
  auto hull = on_host(std::move(of_image));
  measure_in_frame(cores_of(executor), exact_vertices<Space>(executor, points, hull.indices), hull);
  return placed<Space>(executor, std::move(hull));
}

/// Wide points go a group at a time.
hull2_groups wide_hulls(cpu& executor, const hulls2_call& asked) {
  call<cpu_backend> on{host_of(executor), host_of(executor), asked.name};
  point_groups<memory_space::host> groups = find_groups(on, asked.groups, asked.points.size);
  if (groups.order.size() == 0) {
    groups.order = sequence<std::uint64_t>(on.backend, asked.points.size);
  }
  hull2_groups hulls{{0}, {}, std::move(groups.labels)};
  for (std::size_t g = 0; g < groups.segments.count; ++g) {
    const std::span rows{groups.order.data() + groups.segments.begin(g), groups.segments.size(g)};
    const point_buffer own = gather(executor, any_host_points{asked.points}, rows);
    for (const std::uint64_t place : run_on_cpu(executor, wide_hull_call{own.view()}).indices) {
      hulls.indices.push_back(rows[place]);
    }
    hulls.offsets.push_back(hulls.indices.size());
  }
  return hulls;
}

/// work(a call like `asked` whose arrays lie on the host), with its result in `Space`.
template <memory_space Space, class Call, class Work>
result_in<Call, Space> by_way_of_host(executor_for<Space> executor, Call asked, Work work) {
  const point_buffer points = fetch<Space>(executor, any_points<Space>{asked.points});
  integer_array& integers = asked.groups.integers;
  const auto bytes = fetch_array<Space>(
      executor,
      std::span{static_cast<const std::byte*>(integers.data), integers.size * integers.bytes});
  asked.points = points.view();
  integers.data = bytes.data();
  return placed<Space>(executor, work(cores_of(executor), asked));
}

template <memory_space Space>
basic_hull2_groups<Space> hulls_of(executor_for<Space> executor, const char* name,
                                   const any_points<Space, 2>& points, grouping groups) {
  const point_image<Space> image = affine_image<Space>(executor, points);
  const hulls2_call asked{name, image.points, groups};
  return image.points.is_wide() ? by_way_of_host<Space>(executor, asked, wide_hulls)
                                : perform<Space>(executor, asked);
}

template <memory_space Space>
basic_hull3_groups<Space> hulls_of(executor_for<Space> executor, const char* name,
                                   const any_points<Space, 3>& points, grouping groups) {
  const point_image<Space> image = affine_image<Space>(executor, points);
  const hulls3_call asked{
      name, image.points, groups,
      on_cpu(executor) || image.points.is_wide() ? cpu_hull3_tuning : hull3_tuning{}};
  auto of_image = image.points.is_wide()
                      ? by_way_of_host<Space>(executor, asked, run_on_cpu<hulls3_call>)
                      : perform<Space>(executor, asked);
  if (points.frame.is_plain()) {
    return of_image;
  }
  hull3_groups hulls = on_host(std::move(of_image));
  const point_buffer exact = exact_vertices<Space>(executor, points, hulls.indices);
  remeasure(cores_of(executor), exact.view(), length_unit::of(exact.frame), hulls, hulls.parts);
  return placed<Space>(executor, std::move(hulls));
}

template <memory_space Space, int Dimension>
auto by_offsets(executor_for<Space> executor, const any_points<Space, Dimension>& points,
                integer_array offsets) {
  return host_call([&] {
    return hulls_of<Space>(executor, "convex_hulls", points, {grouping::by::offsets, offsets});
  });
}

template <memory_space Space, int Dimension>
auto by_labels(executor_for<Space> executor, const any_points<Space, Dimension>& points,
               integer_array labels) {
  return host_call([&] {
    return hulls_of<Space>(executor, "convex_hulls_by_label", points,
                           {grouping::by::labels, labels});
  });
}

void require_queueable(const any_device_points& points, std::size_t statuses) {
  require_built_in(queued_hull_call::name, points);
  if (statuses != 1 || std::ranges::min(points.frame.scale) < 0) {
    throw invalid_input{"convex_hull_async takes one status, and no frame with a negative scale"};
  }
}

}  // namespace
}  // namespace detail

hull2 convex_hull(any_executor executor, any_host_points2 points) {
  return detail::host_call(
      [&] { return detail::hull_of<memory_space::host, 2>(executor, points); });
}

device_hull2 convex_hull(gpu& executor, any_device_points2 points) {
  return detail::host_call(
      [&] { return detail::hull_of<memory_space::device, 2>(executor, points); });
}

void convex_hull_async(gpu& executor, any_device_points2 points, device_span<std::uint64_t> indices,
                       device_span<hull_status> status) {
  detail::require_queueable(points, status.size());
  run_on_gpu(executor,
             detail::queued_hull_call{points, {indices.data(), indices.size()}, status.data()});
}

void convex_hull_async(gpu& executor, any_device_points3 points, device_span<std::uint64_t> indices,
                       device_span<std::array<std::uint64_t, 3>> triangles,
                       device_span<hull3_status> status) {
  detail::require_queueable(points, status.size());
  run_on_gpu(executor, detail::queued_hull3_call{points,
                                                 {indices.data(), indices.size()},
                                                 {triangles.data(), triangles.size()},
                                                 status.data()});
}

hull3 convex_hull(any_executor executor, any_host_points3 points) {
  return detail::host_call(
      [&] { return detail::hull_of<memory_space::host, 3>(executor, points); });
}

device_hull3 convex_hull(gpu& executor, any_device_points3 points) {
  return detail::host_call(
      [&] { return detail::hull_of<memory_space::device, 3>(executor, points); });
}

hull2_groups convex_hulls(any_executor executor, any_host_points2 points,
                          any_host_integers offsets) {
  return detail::by_offsets(executor, points, offsets);
}

device_hull2_groups convex_hulls(gpu& executor, any_device_points2 points,
                                 any_device_integers offsets) {
  return detail::by_offsets(executor, points, offsets);
}

hull2_groups convex_hulls_by_label(any_executor executor, any_host_points2 points,
                                   any_host_integers labels) {
  return detail::by_labels(executor, points, labels);
}

device_hull2_groups convex_hulls_by_label(gpu& executor, any_device_points2 points,
                                          any_device_integers labels) {
  return detail::by_labels(executor, points, labels);
}

hull3_groups convex_hulls(any_executor executor, any_host_points3 points,
                          any_host_integers offsets) {
  return detail::by_offsets(executor, points, offsets);
}

device_hull3_groups convex_hulls(gpu& executor, any_device_points3 points,
                                 any_device_integers offsets) {
  return detail::by_offsets(executor, points, offsets);
}

hull3_groups convex_hulls_by_label(any_executor executor, any_host_points3 points,
                                   any_host_integers labels) {
  return detail::by_labels(executor, points, labels);
}

device_hull3_groups convex_hulls_by_label(gpu& executor, any_device_points3 points,
                                          any_device_integers labels) {
  return detail::by_labels(executor, points, labels);
}

}  // namespace taut
