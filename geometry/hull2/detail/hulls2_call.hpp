// Hulls by group, on any back end. make(count, T{}) gives a result's array of T, in its memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull2/detail/chain_forest.hpp>
#include <taut/geometry/points/detail/labels.hpp>

namespace taut::detail {

/// Requires offsets that are right. See grouped_points for `origins`.
template <class Hulls, backend Backend, coordinate W, class Make>
Hulls hulls_of_groups(Backend& backend, const char* call, point_reader<W> points,
                      segment_list groups, const std::uint64_t* origins, Make make) {
  const fault_watch watch{backend};
  const grouped_points<W> input{points, groups, origins, watch.get()};
  Hulls hulls;
  hulls.offsets = make(groups.count + 1, std::uint64_t{});
  std::uint64_t* const offsets = hulls.offsets.data();
  backend.zero(offsets + groups.count, 1);
  const auto ring_array = allocate<std::uint8_t>(backend, points.size());
  std::uint8_t* const rings = ring_array.data();
  wrap_all(backend, wrap_short_groups<W>{input, rings, offsets});

  const scratch<std::uint64_t> long_groups = select_indices(backend, groups.count, is_long{groups});
  const std::uint64_t* const listed = long_groups.data();
  grouped_survivors<W> survivors;
  if (long_groups.size() != 0) {
    survivors = cull_long_groups(backend, input, long_groups);
  }
  watch.check([&](std::uint64_t index) { throw_non_finite(call, "point", index); });
  const grown_forest<W> grown =
      long_groups.size() != 0 ? grow_forest(backend, std::move(survivors)) : grown_forest<W>{};
  const chain_forest<W> forest = grown.forest;
  backend.for_each(long_groups.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
    offsets[listed[k]] = forest.vertices_before(k + 1) - forest.vertices_before(k);
  });

  backend.exclusive_scan(offsets, groups.count + 1);
  hulls.indices = make(backend.read(offsets + groups.count), std::uint64_t{});
  std::uint64_t* const indices = hulls.indices.data();
  // On a GPU a few threads share a ring, so that together they write whole sectors.
  constexpr std::size_t writers = std::same_as<Backend, cpu_backend> ? 1 : 4;
  const auto write_short = [=] TAUT_HOST_DEVICE(std::size_t task) {
    const std::size_t g = task / writers;
    const std::uint64_t begin = groups.begin(g);
    const std::uint64_t first = offsets[g];
    const std::uint64_t count = groups.size(g) <= chunk_items ? offsets[g + 1] - first : 0;
    for (std::uint64_t k = task % writers; k < count; k += writers) {
      indices[first + k] = input.origin(begin + rings[begin + k]);
    }
  };
  const auto write_long = [=] TAUT_HOST_DEVICE(std::size_t leaf) {
    forest.write(leaf, [&](std::size_t k) { return indices + offsets[listed[k]]; });
  };
  backend.for_each(groups.count * writers, write_short);
  backend.for_each(grown.leaves.chunks, write_long, leaf_points);
  return hulls;
}

template <class Hulls, backend Backend, class Make>
Hulls hulls_by_offsets(Backend& backend, const point_layout& points, integer_layout offsets,
                       Make make) {
  constexpr const char* call = "convex_hulls";
  return with_reader(call, points, [&](auto reader) {
    const scratch<std::uint64_t> wide = widen(backend, offsets);
    const auto groups = segment_list::of(call, {wide.data(), wide.size()}, points.size);
    require_offsets(backend, call, groups);
    return hulls_of_groups<Hulls>(backend, call, reader, groups, nullptr, make);
  });
}

template <class Hulls, backend Backend, coordinate W, class Make>
Hulls hulls_of_labels(Backend& backend, const char* call, point_reader<W> points,
                      integer_layout labels, Make make) {
  const std::size_t size = points.size();
  decltype(Hulls::labels) distinct;
  const labelled_groups sorted = group_by_label(backend, labels, distinct, make);
  const std::uint64_t* const order = sorted.order.data();
  const auto gathered = allocate<point2<W>>(backend, size);
  point2<W>* const target = gathered.data();
  backend.for_each(size, [=] TAUT_HOST_DEVICE(std::size_t i) { target[i] = points[order[i]]; });
  const point_reader<W> in_order{point_layout{strided<W>(target, size)}};
  auto hulls = hulls_of_groups<Hulls>(backend, call, in_order, sorted.groups(), order, make);
  hulls.labels = std::move(distinct);
  return hulls;
}

template <class Hulls, backend Backend, class Make>
Hulls hulls_by_labels(Backend& backend, const point_layout& points, integer_layout labels,
                      Make make) {
  constexpr const char* call = "convex_hulls_by_label";
  require_as_many(call, points.size, "points", labels.size, "labels");
  return with_reader(call, points, [&](auto reader) {
    return hulls_of_labels<Hulls>(backend, call, reader, labels, make);
  });
}

}  // namespace taut::detail
