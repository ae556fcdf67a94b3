// From a caller's offsets or labels to groups of points.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/segments.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

struct grouping {
  enum class by : std::uint8_t { nothing, offsets, labels };

  by kind = by::nothing;  ///< With nothing, all points are one group.
  integer_array integers{};

  [[nodiscard]] grouping uploaded(uploader& up) const { return {kind, upload(up, integers)}; }
};

template <memory_space Space>
struct point_groups {
  /// For labels, the rows by their labels and then by themselves. Otherwise it has no data.
  scratch<std::uint64_t> order;
  scratch<std::uint64_t> offsets;        ///< No data where the caller's own will do.
  segment_list segments{};               ///< Stretches of `order`, or of the points.
  array_in<Space, std::int64_t> labels;  ///< Each group's, for the result.
};

template <backend Backend>
scratch<std::uint64_t> widen(Backend& backend, integer_array integers) {
  return tabulate<std::uint64_t>(backend, integers.size,
                                 [=] TAUT_LAMBDA(std::size_t i) { return integers[i]; });
}

struct starts_label {
  const std::int64_t* sorted;
  std::size_t size;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return i == 0 || i == size || sorted[i - 1] != sorted[i];
  }
};

template <backend Backend>
point_groups<Backend::space> group_by_label(call<Backend>& on, integer_array labels) {
  const scratch<std::uint64_t> key_array = widen(on.backend, labels);
  auto* const keys = reinterpret_cast<std::int64_t*>(key_array.data());
  point_groups<Backend::space> found;
  found.order = sequence<std::uint64_t>(on.backend, labels.size);
  sort_by_key(on.backend, keys, found.order.data(), labels.size);
  found.offsets = select_indices(on.backend, labels.size + 1, starts_label{keys, labels.size});
  const segment_list groups =
      found.segments = {found.offsets.data(), found.offsets.size() - 1, labels.size};
  found.labels = on.template make<std::int64_t>(groups.count);
  transform(on.backend, groups.count, found.labels.data(),
            [=] TAUT_LAMBDA(std::size_t g) { return keys[groups.begin(g)]; });
  return found;
}

/// Of so many points. Throws invalid_input for offsets or labels that do not fit them.
template <backend Backend>
point_groups<Backend::space> find_groups(call<Backend>& on, const grouping& given,
                                         std::size_t points) {
  if (given.kind == grouping::by::labels) {
    require_as_many(on.name, points, "points", given.integers.size, "labels");
    return group_by_label(on, given.integers);
  }
  point_groups<Backend::space> found;
  found.segments = {nullptr, 1, points};
  if (given.kind == grouping::by::offsets) {
    const auto* offsets = static_cast<const std::uint64_t*>(given.integers.data);
    if (given.integers.bytes != sizeof(*offsets)) {
      found.offsets = widen(on.backend, given.integers);
      offsets = found.offsets.data();
    }
    found.segments = segment_list::of(on.name, {offsets, given.integers.size}, points);
    require_offsets(on.backend, on.name, found.segments);
  }
  return found;
}

}  // namespace taut::detail
