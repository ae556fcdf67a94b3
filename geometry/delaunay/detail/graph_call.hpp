// A triangulation's edges, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay/detail/simplex_rows.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

struct graph_call {
  static constexpr const char* name = "graph_of";
  template <memory_space Space>
  using result = basic_vertex_graph<Space>;

  simplex_rows mesh;

  [[nodiscard]] graph_call uploaded(uploader& up) const { return {mesh.uploaded(up)}; }
};

/// A candidate is a pair of one simplex's corners. It counts unless a lower neighbour has that
/// edge too, which leaves each edge at least once, and in 3D seldom more than twice.
struct edge_candidates : simplex_rows {
  [[nodiscard]] TAUT_INLINE std::size_t pairs() const {
    return static_cast<std::size_t>(width * (width - 1) / 2);
  }
  TAUT_INLINE static int lower_corner(std::size_t pair) { return (0x210100 >> (4 * pair)) & 3; }
  TAUT_INLINE static int upper_corner(std::size_t pair) { return (0x333221 >> (4 * pair)) & 3; }

  [[nodiscard]] TAUT_INLINE std::uint64_t end(std::size_t i, bool upper) const {
    return static_cast<std::uint64_t>(
        simplices[(i / pairs() * width) +
                  (upper ? upper_corner(i % pairs()) : lower_corner(i % pairs()))]);
  }

  TAUT_INLINE bool operator()(std::size_t i) const {
    const std::size_t t = i / pairs();
    bool counts = static_cast<std::int64_t>(end(i, false) | end(i, true)) >= 0;
    for (int k = 0; k < width; ++k) {
      const bool shares = k != lower_corner(i % pairs()) && k != upper_corner(i % pairs());
      counts = counts && (!shares || static_cast<std::uint32_t>(neighbours[(t * width) + k]) >= t);
    }
    return counts;
  }
};

/// Of sorted keys, each a start and an end.
struct is_new_edge {
  const std::uint64_t* keys;
  bool upwards_only;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return (i == 0 || keys[i] != keys[i - 1]) &&
           (!upwards_only || keys[i] >> 32 < (keys[i] & 0xffffffff));
  }
};

template <backend Backend>
basic_vertex_graph<Backend::space> run(call<Backend>& on, const graph_call& asked) {
  Backend& backend = on.backend;
  const edge_candidates candidates{asked.mesh};
  const std::size_t points = asked.mesh.points;
  require_each(
      backend, candidates.count * candidates.width,
      [=] TAUT_LAMBDA(std::size_t i) {
        return static_cast<std::size_t>(std::int64_t{candidates.simplices[i]} + 1) <= points;
      },
      [&](std::uint64_t i) {
        throw_bad_index(on.name, "corner", i, backend.read(candidates.simplices + i), points);
      });
  const selection chosen = select(backend, candidates.count * candidates.pairs(), candidates);
  const auto key_array = allocate<std::uint64_t>(backend, 2 * chosen.size);
  std::uint64_t* const keys = key_array.data();
  const std::size_t count = key_array.size();
  for_each_dense_member(backend, chosen, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    keys[2 * place] = (candidates.end(i, false) << 32) | candidates.end(i, true);
    keys[(2 * place) + 1] = (candidates.end(i, true) << 32) | candidates.end(i, false);
  });
  run_sort(backend, {count, keys, 8, format_of_numbers<std::int64_t>(1)});

  basic_vertex_graph<Backend::space> found;
  const selection directed = select(backend, count, is_new_edge{keys, false});
  found.indices = on.template make<std::int32_t>(directed.size);
  auto* const indices = found.indices.data();
  for_each_dense_member(backend, directed, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    indices[place] = static_cast<std::int32_t>(keys[i]);
  });
  found.offsets = on.template make<std::uint64_t>(points + 1);
  const auto set = directed.set();
  transform(
      backend, points + 1, found.offsets.data(),
      [=] TAUT_LAMBDA(std::size_t v) {
        return set.count_before(
            first_that(0, count, [&](std::size_t i) { return keys[i] >> 32 >= v; }));
      },
      16);
  const selection upwards = select(backend, count, is_new_edge{keys, true});
  found.edges = {on.template make<std::int32_t>(2 * upwards.size), 2};
  auto* const edges = found.edges.values.data();
  for_each_dense_member(backend, upwards, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    edges[2 * place] = static_cast<std::int32_t>(keys[i] >> 32);
    edges[(2 * place) + 1] = static_cast<std::int32_t>(keys[i]);
  });
  return found;
}

}  // namespace taut::detail
