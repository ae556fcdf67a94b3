// From a caller's offsets or labels to groups.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/segment_list.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/points/detail/any_points.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

template <backend Backend>
scratch<std::uint64_t> widen(Backend& backend, integer_layout integers) {
  auto wide = allocate<std::uint64_t>(backend, integers.size);
  std::uint64_t* const target = wide.data();
  backend.for_each(integers.size, [=] TAUT_HOST_DEVICE(std::size_t i) { target[i] = integers[i]; });
  return wide;
}

struct starts_label {
  const std::uint64_t* sorted;
  std::size_t size;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return i == 0 || i == size || sorted[i - 1] != sorted[i];
  }
};

struct labelled_groups {
  scratch<std::uint64_t> order;  ///< The rows by their labels, and then by themselves.
  scratch<std::uint64_t> starts;

  /// Stretches of `order`.
  [[nodiscard]] segment_list groups() const {
    return {starts.data(), starts.size() - 1, order.size()};
  }
};

/// Also sets `distinct` to each group's label, in an array from make(count, T{}).
template <backend Backend, class Labels, class Make>
labelled_groups group_by_label(Backend& backend, integer_layout labels, Labels& distinct,
                               Make make) {
  const std::size_t size = labels.size;
  const scratch<std::uint64_t> keys = widen(backend, labels);
  labelled_groups found{allocate<std::uint64_t>(backend, size), {}};
  std::uint64_t* const order = found.order.data();
  backend.for_each(size, [=] TAUT_HOST_DEVICE(std::size_t i) { order[i] = i; });
  run_sort(backend, {.size = size,
                     .keys = keys.data(),
                     .key_bytes = 8,
                     .format = format_of_numbers<std::int64_t>(1),
                     .values = order,
                     .value_bytes = 8});
  const std::uint64_t* const sorted = keys.data();
  found.starts = select_indices(backend, size + 1, starts_label{sorted, size});
  const segment_list groups = found.groups();
  distinct = make(groups.count, std::int64_t{});
  std::int64_t* const names = distinct.data();
  backend.for_each(groups.count, [=] TAUT_HOST_DEVICE(std::size_t g) {
    names[g] = static_cast<std::int64_t>(sorted[groups.begin(g)]);
  });
  return found;
}

}  // namespace taut::detail
