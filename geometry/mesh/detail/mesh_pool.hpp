// The memory behind a mesh.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull3/detail/hull_mesh.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>

namespace taut::detail {

struct mesh_pool {
  scratch<mesh_triangle> triangles;
  scratch<std::uint32_t> successor;
  scratch<bid> bids;
  scratch<claim> claims;
  mesh view;
  std::uint32_t used = 0;  ///< Living and replaced triangles.

  /// With room for `wanted` triangles, and as many more up to `room` as can be numbered.
  template <backend Backend>
  static mesh_pool of(Backend& backend, point_format format, const mesh_point* coordinates,
                      std::size_t wanted, std::size_t room) {
    if (wanted > most_triangles) {
      throw_too_large("triangles", most_triangles);
    }
    room = std::min(room, most_triangles);
    mesh_pool pool{allocate<mesh_triangle>(backend, room),
                   allocate<std::uint32_t>(backend, room),
                   allocate<bid>(backend, room),
                   allocate<claim>(backend, room),
                   {}};
    pool.view = {format,           coordinates,       pool.triangles.data(), pool.successor.data(),
                 pool.bids.data(), pool.claims.data()};
    return pool;
  }
};

/// Makes room for `count` more triangles, and returns the first. None changes its number.
template <backend Backend>
std::uint32_t extend(Backend& backend, mesh_pool& pool, std::size_t count) {
  const std::uint32_t first = pool.used;
  const std::size_t wanted = first + count;
  if (wanted > pool.triangles.size()) {
    const mesh from = pool.view;
    mesh_pool larger = mesh_pool::of(backend, from.format, from.coordinates, wanted, 2 * wanted);
    const mesh to = larger.view;
    backend.for_each(first, [=] TAUT_HOST_DEVICE(std::size_t t) {
      to.triangles[t] = from.triangles[t];
      to.successor[t] = from.successor[t];
      to.bids[t] = from.bids[t];
      to.claims[t] = from.claims[t];
    });
    pool = std::move(larger);
  }
  pool.used = static_cast<std::uint32_t>(wanted);
  return first;
}

struct is_living {
  const std::uint32_t* successor;

  TAUT_INLINE bool operator()(std::size_t t) const { return successor[t] == 0; }
};

/// A stable sort of some numbers by their unsigned keys.
template <backend Backend, class Key, class Number>
void sort_numbers(Backend& backend, Key* keys, Number* numbers, std::size_t count,
                  const sort_tuning& sorting) {
  run_sort(backend, {.size = count,
                     .keys = keys,
                     .key_bytes = sizeof(Key),
                     .format = format_of_numbers<Key>(1),
                     .values = numbers,
                     .value_bytes = sizeof(*numbers),
                     .tuning = sorting});
}

/// Forgets the replaced triangles and all claims. Many triangles are also put in the order of their
/// vertices, which keeps neighbours together. Returns each living one's new number.
template <backend Backend>
scratch<std::uint32_t> sweep(Backend& backend, mesh_pool& pool, const hull3_tuning& tuning) {
  const mesh from = pool.view;
  const selection living = select(backend, pool.used, is_living{from.successor});
  const std::size_t count = living.size;
  const index_set set = living.set();
  const auto key_array = allocate<position>(backend, count);
  const auto old_array = allocate<std::uint32_t>(backend, count);
  position* const keys = key_array.data();
  std::uint32_t* const old = old_array.data();
  backend.for_each(pool.used, [=] TAUT_HOST_DEVICE(std::size_t t) {
    if (set.has(t)) {
      const position* const corner = from.triangles[t].corner;
      keys[set.count_before(t)] = detail::min(corner[0], detail::min(corner[1], corner[2]));
      old[set.count_before(t)] = static_cast<std::uint32_t>(t);
    }
  });
  if (count > tuning.cached_points) {
    sort_numbers(backend, keys, old, count, tuning.sorting);
  }
  auto renumbered = allocate<std::uint32_t>(backend, pool.used);
  std::uint32_t* const places = renumbered.data();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t k) {
    places[old[k]] = static_cast<std::uint32_t>(k);
  });

  mesh_pool swept = mesh_pool::of(backend, from.format, from.coordinates, count, (5 * count) / 2);
  const mesh to = swept.view;
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t k) {
    mesh_triangle moved = from.triangles[old[k]];
    for (half_edge& twin : moved.twin) {
      twin = (4 * places[twin / 4]) + (twin % 4);
    }
    to.put(static_cast<std::uint32_t>(k), moved);
    to.bids[k] = from.bids[old[k]];
  });
  swept.used = static_cast<std::uint32_t>(count);
  pool = std::move(swept);
  return renumbered;
}

}  // namespace taut::detail
