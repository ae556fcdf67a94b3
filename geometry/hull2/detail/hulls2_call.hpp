// Hulls by group, on any back end.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/any_points.hpp>
#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull2/detail/chain_forest.hpp>
#include <taut/geometry/hull2/detail/wrap_lanes.hpp>
#include <taut/geometry/points/detail/groups.hpp>

namespace taut::detail {

struct group_notes {
  first_index fault;
  std::uint64_t has_long = 0;
};

/// Requires offsets that are right. See grouped_points for `origins`.
template <backend Backend, coordinate W>
basic_hull2_groups<Backend::space> hulls_of_groups(call<Backend>& on, point_reader<W> points,
                                                   segment_list groups,
                                                   const std::uint64_t* origins) {
  Backend& backend = on.backend;
  const auto notes = allocate_zeroed<group_notes>(backend, 1);
  const grouped_points<W> input{points, groups, origins, &notes.data()->fault};
  basic_hull2_groups<Backend::space> hulls;
  hulls.offsets = on.template make<std::uint64_t>(groups.count + 1);
  std::uint64_t* const offsets = hulls.offsets.data();
  backend.zero(offsets + groups.count, 1);
  const auto ring_array = allocate<std::uint8_t>(backend, points.size());
  std::uint8_t* const rings = ring_array.data();
  wrap_all(backend, wrap_short_groups<W>{input, rings, offsets, &notes.data()->has_long});

  group_notes found = backend.read(notes.data());
  scratch<std::uint64_t> long_groups;
  grouped_survivors<W> survivors;
  if (found.has_long != 0) {
    long_groups = select_indices(backend, groups.count, is_long{groups});
    survivors = cull_long_groups(backend, input, long_groups);
    found = backend.read(notes.data());
  }
  if (found.fault.found()) {
    throw_non_finite(on.name, "point", found.fault.index());
  }
  const std::uint64_t* const listed = long_groups.data();
  const grown_forest<W> grown =
      long_groups.size() != 0 ? grow_forest(backend, std::move(survivors)) : grown_forest<W>{};
  const chain_forest<W> forest = grown.forest;
  scatter(backend, long_groups.size(), offsets, listed, [=] TAUT_LAMBDA(std::size_t k) {
    return forest.vertices_before(k + 1) - forest.vertices_before(k);
  });

  backend.exclusive_scan(offsets, groups.count + 1);
  hulls.indices = on.template make<std::uint64_t>(backend.read(offsets + groups.count));
  std::uint64_t* const indices = hulls.indices.data();
  // On a GPU a few threads share a ring, so that together they write whole sectors.
  constexpr std::size_t writers = std::same_as<Backend, cpu_backend> ? 1 : 4;
  const auto write_short = [=] TAUT_LAMBDA(std::size_t task) {
    const std::size_t g = task / writers;
    const std::uint64_t begin = groups.begin(g);
    const std::uint64_t first = offsets[g];
    const std::uint64_t count = groups.size(g) <= chunk_items ? offsets[g + 1] - first : 0;
    for (std::uint64_t k = task % writers; k < count; k += writers) {
      indices[first + k] = input.origin(begin + rings[begin + k]);
    }
  };
  const auto write_long = [=] TAUT_LAMBDA(std::size_t leaf) {
    forest.write(leaf, [&](std::size_t k) { return indices + offsets[listed[k]]; });
  };
  backend.for_each(groups.count * writers, write_short);
  backend.for_each(grown.leaves.chunks, write_long, leaf_points);
  return hulls;
}

template <backend Backend, coordinate W>
basic_hull2_groups<Backend::space> hulls_of_reader(call<Backend>& on, point_reader<W> points,
                                                   const grouping& given) {
  point_groups<Backend::space> groups = find_groups(on, given, points.size());
  const std::uint64_t* const order = groups.order.data();
  const auto gathered = gather_rows<point2<W>>(on.backend, points, order, groups.order.size());
  if (order != nullptr) {
    points = point_reader<W>{array_of_points(gathered.data(), gathered.size())};
  }
  auto hulls = hulls_of_groups(on, points, groups.segments, order);
  hulls.labels = std::move(groups.labels);
  return hulls;
}

struct hulls2_call {
  template <memory_space Space>
  using result = basic_hull2_groups<Space>;

  const char* name;
  point_array points;  ///< Not wide.
  grouping groups;

  [[nodiscard]] hulls2_call uploaded(uploader& up) const {
    return {name, upload(up, points), groups.uploaded(up)};
  }
};

template <backend Backend>
basic_hull2_groups<Backend::space> run(call<Backend>& on, const hulls2_call& asked) {
  return with_reader(asked.points,
                     [&](auto reader) { return hulls_of_reader(on, reader, asked.groups); });
}

}  // namespace taut::detail
