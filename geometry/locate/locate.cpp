#include <taut/geometry/locate.hpp>

#include <array>

#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/locate/detail/locate_call.hpp>

namespace taut {
namespace detail {

std::monostate run_from_host(gpu& executor, const locate_call& asked) {
  const kept_hulls kept = kept_hulls::of<memory_space::host>(
      executor, locate_call::name, any_host_points{asked.points}, asked.hulls);
  uploader up{executor};
  locate_call there = asked;
  there.points = upload(up, kept.vertices.view());
  there.hulls = kept.uploaded(up);
  there.chunk = upload_chunk(executor, asked.queries.point_bytes() + 9);
  return run_on_gpu(executor, there);
}

namespace {

/// For points and queries that no one built-in type holds in one frame. They meet on the host, as
/// wide integers.
template <memory_space Space>
void locate_exactly(executor_for<Space> executor, const any_points<Space>& points,
                    const any_points<Space>& queries, locate_call asked) {
  cpu& cores = cores_of(executor);
  const kept_hulls kept = kept_hulls::of<Space>(executor, locate_call::name, points, asked.hulls);
  const point_buffer fetched = fetch<Space>(executor, queries);
  require_finite(host_of(cores), locate_call::name, "query", fetched.view());
  const point_buffer both = as_wide(cores, std::array{kept.vertices.view(), fetched.view()});

  std::vector<std::byte> groups;
  if (asked.groups) {
    groups =
        fetch_array<Space>(executor, std::span{static_cast<const std::byte*>(asked.groups->data),
                                               queries.size * asked.groups->bytes});
    asked.groups->data = groups.data();
  }
  std::vector<sign> places(queries.size);
  const point_array numbers = affine_image<memory_space::host>(cores, both).points;
  run_on_cpu(cores, locate_call{numbers.rows(0, kept.vertices.size()), kept.list(),
                                numbers.rows(kept.vertices.size(), queries.size), asked.groups,
                                places.data(), cpu_hull3_tuning});
  if constexpr (Space == memory_space::host) {
    std::ranges::copy(places, asked.places);
  } else if (!places.empty()) {
    executor_access::context(executor)->upload(asked.places, places.data(), places.size());
  }
}

template <memory_space Space>
void locate_in(executor_for<Space> executor, const any_points<Space>& points,
               const hull_list& hulls, const any_points<Space>& queries,
               std::optional<integer_array> groups, span_in<Space, sign> places) {
  constexpr const char* name = locate_call::name;
  require_geometric(name, points);
  require_as_many(name, points.dimension, "coordinates to a point", queries.dimension,
                  "to a query");
  require_as_many(name, queries.size, "queries", places.size(), "results");
  require_as_many(name, queries.size, "queries", groups ? groups->size : queries.size, "groups");
  host_call([&] {
    const bool on_cpu = any_executor{executor}.device() == nullptr;
    locate_call asked{points, hulls,         queries,
                      groups, places.data(), on_cpu ? cpu_hull3_tuning : hull3_tuning{}};
    if (!are_comparable(points, queries)) {
      locate_exactly<Space>(executor, points, queries, asked);
      return;
    }
    const point_image<Space> own = affine_image<Space>(executor, points);
    const point_image<Space> others = affine_image<Space>(executor, queries);
    asked.points = own.points;
    asked.queries = others.points;
    perform<Space>(executor, asked);
  });
}

}  // namespace
}  // namespace detail

void locate(any_executor executor, any_host_points points, any_host_hulls hull,
            any_host_points queries, std::span<sign> places) {
  detail::locate_in<memory_space::host>(executor, points, hull, queries, {}, places);
}

void locate(gpu& executor, any_device_points points, any_device_hulls hull,
            any_device_points queries, device_span<sign> places) {
  detail::locate_in<memory_space::device>(executor, points, hull, queries, {}, places);
}

void locate(any_executor executor, any_host_points points, any_host_hulls hulls,
            any_host_points queries, any_host_integers groups, std::span<sign> places) {
  detail::locate_in<memory_space::host>(executor, points, hulls, queries, groups, places);
}

void locate(gpu& executor, any_device_points points, any_device_hulls hulls,
            any_device_points queries, any_device_integers groups, device_span<sign> places) {
  detail::locate_in<memory_space::device>(executor, points, hulls, queries, groups, places);
}

}  // namespace taut
