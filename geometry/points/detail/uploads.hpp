// How input in host memory gets to a GPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/any_points.hpp>

namespace taut::detail {

/// How many independent items of host input cross the bus at a time. More would be no faster.
inline std::size_t upload_chunk(const gpu& executor, std::size_t item_bytes) {
  constexpr std::size_t enough = std::size_t{192} << 20;
  return std::max(std::min(executor.memory_budget(), enough) / item_bytes, std::size_t{1});
}

/// A copy in device memory of `count` host points, which are those at row(i).
template <int Dimension>
struct uploaded_points {
  template <class Row>
  uploaded_points(gpu& executor, const point_layout& source, std::size_t count, Row row)
      : points{source} {
    const std::size_t bytes = Dimension * source.coordinate_bytes();
    const auto staged = allocate<std::byte>(host_of(executor), count * bytes);
    host_of(executor).for_each(count, [&](std::size_t i) {
      source.copy_point(row(i), Dimension, staged.data() + (i * bytes));
    });
    memory = {executor, std::span<const std::byte>{staged.data(), staged.size()}};
    points.size = 0;
    if (count != 0) {
      points = any_points<Dimension, device_memory_tag>{
          source.copies_at(memory.data(), count, Dimension)};
    }
  }

  uploaded_points(gpu& executor, const point_layout& source)
      : uploaded_points{executor, source, source.size, [](std::size_t i) { return i; }} {}

  device_buffer<std::byte> memory;
  any_points<Dimension, device_memory_tag> points;
};

inline device_buffer<std::uint64_t> upload(gpu& executor, integer_layout integers) {
  const auto staged = allocate<std::uint64_t>(host_of(executor), integers.size);
  host_of(executor).for_each(integers.size, [&](std::size_t i) { staged.data()[i] = integers[i]; });
  return {executor, std::span<const std::uint64_t>{staged.data(), staged.size()}};
}

/// Calls locate(queries, groups, places, first) on device copies of each chunk of some queries in
/// host memory, and at least once. `groups` may be empty.
template <int Dimension, class Locate>
void for_each_query_chunk(gpu& executor, const point_layout& queries, integer_layout groups,
                          sign* places, Locate locate) {
  const std::size_t chunk = upload_chunk(executor, (Dimension * queries.coordinate_bytes()) + 9);
  for (std::size_t first = 0; first == 0 || first < queries.size; first += chunk) {
    const std::size_t count = std::min(chunk, queries.size - first);
    const uploaded_points<Dimension> some{executor, queries, count,
                                          [&](std::size_t i) { return first + i; }};
    integer_layout their_groups = groups.from(first);
    their_groups.size = std::min(their_groups.size, count);
    const device_buffer<std::uint64_t> sent = upload(executor, their_groups);
    device_buffer<sign> found{executor, count};
    locate(some.points, any_device_integers{sent}, found.data(), first);
    std::ranges::copy(found.to_host(), places + first);
  }
}

}  // namespace taut::detail
