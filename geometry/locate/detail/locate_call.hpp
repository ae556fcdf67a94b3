// Points beside hulls, on any back end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/locate/detail/history_search.hpp>
#include <taut/geometry/locate/detail/ring_search.hpp>

namespace taut::detail {

struct locate_call {
  static constexpr const char* name = "locate";
  template <memory_space>
  using result = std::monostate;
  static constexpr bool synchronizes = false;

  point_array points;  ///< Wide ones must lie in host memory.
  hull_list hulls;
  point_array queries;  ///< Of the points' type, or both of types that doubles hold.
  std::optional<integer_array> groups;
  sign* places;
  hull3_tuning tuning{};
  /// Unless it is 0, the queries, groups and places lie in host memory, and go this many at a time.
  std::size_t chunk = 0;
};

/// Calls place(query_batch) until all queries have their places.
template <backend Backend, class Place>
void for_each_batch(call<Backend>& on, const locate_call& asked, std::size_t hulls, Place place) {
  Backend& backend = on.backend;
  const integer_array groups = asked.groups.value_or(integer_array{});
  const auto run_batch = [&](const point_array& queries, integer_array own_groups, sign* places,
                             std::uint64_t first) {
    const fault_watch watch{backend};
    place(query_batch{queries, own_groups, places, watch.get()});
    watch.check([&](std::uint64_t i) {
      const std::int64_t group = asked.groups ? read_integer(backend, own_groups, i) : 0;
      if (static_cast<std::uint64_t>(group) < hulls) {
        throw_non_finite(on.name, "query", first + i);
      }
      throw invalid_input{"locate: query " + std::to_string(first + i) + " has the group " +
                              std::to_string(group) + ", but there are " + std::to_string(hulls) +
                              " hulls",
                          first + i};
    });
  };
  if (asked.chunk == 0) {
    run_batch(asked.queries, groups, asked.places, 0);
    return;
  }
  const std::size_t bytes = asked.queries.point_bytes();
  const std::size_t most = std::min(asked.chunk, asked.queries.size);
  const auto staged = allocate<std::byte>(on.host, most * bytes);
  const auto points = allocate<std::byte>(backend, most * bytes);
  const auto integers = allocate<std::byte>(backend, asked.groups ? most * groups.bytes : 0);
  const auto places = allocate<sign>(backend, most);
  for (std::size_t first = 0; first < asked.queries.size; first += most) {
    const std::size_t count = std::min(most, asked.queries.size - first);
    on.host.for_each(count, [&](std::size_t i) {
      asked.queries.copy_point(first + i, staged.data() + (i * bytes));
    });
    backend.copy_from_host(points.data(), staged.data(), count * bytes);
    if (asked.groups) {
      backend.copy_from_host(integers.data(),
                             static_cast<const std::byte*>(groups.from(first).data),
                             count * groups.bytes);
    }
    run_batch(asked.queries.copies_at(points.data(), count),
              {integers.data(), count, groups.bytes, groups.is_signed}, places.data(), first);
    backend.copy_to_host(asked.places + first, places.data(), count);
  }
}

template <backend Backend>
std::monostate run(call<Backend>& on, const locate_call& asked) {
  Backend& backend = on.backend;
  const hull_list& hulls = asked.hulls;
  const hull_segments checked = check_hulls(backend, on.name, asked.points, hulls);
  const segment_list groups = checked.segments;
  if (!asked.groups && groups.count != 1) {
    throw invalid_input{"locate: there are " + std::to_string(groups.count) +
                        " hulls, so each query needs a group"};
  }
  const auto in_rings = [&]<class W>(point_reader<W> points) {
    const auto vertices = gather_rings<W>(backend, points, hulls);
    for_each_batch(on, asked, groups.count, [&](const query_batch& batch) {
      place_in_rings(backend, vertices, groups, batch);
    });
  };
  if (asked.points.dimension == 3) {
    const mesh_points vertices = gather_mesh_points(
        backend, on.name, asked.points, hulls.gathered ? nullptr : hulls.indices, hulls.vertices);
    const growing_hulls grown = grow_hulls(backend, vertices, groups, asked.tuning, true);
    for_each_batch(on, asked, groups.count,
                   [&](const query_batch& batch) { place_in_history(backend, grown, batch); });
  } else if (!asked.points.is_wide()) {
    with_reader(asked.points, in_rings);
  } else if constexpr (Backend::space == memory_space::host) {
    in_rings(point_reader<limb_span>{asked.points});
  }
  return {};
}

/// Of the points, only the hulls' vertices cross the bus.
std::monostate run_from_host(gpu& executor, const locate_call& asked);

}  // namespace taut::detail
