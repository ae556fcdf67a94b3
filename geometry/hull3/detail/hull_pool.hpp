// The memory behind a hull_mesh.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull3/detail/hull_mesh.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

struct hull_pool {
  scratch<mesh_triangle> simplices;
  scratch<std::uint32_t> successor;
  scratch<bid> bids;
  scratch<claim> claims;
  hull_mesh view{};
  std::uint32_t used = 0;  ///< Living and replaced simplices.

  /// An empty mesh that is otherwise `like` this one, with room for `wanted` simplices, and as many
  /// more up to `room` as can be numbered.
  template <backend Backend>
  static hull_pool of(Backend& backend, const hull_mesh& like, std::size_t wanted,
                      std::size_t room) {
    if (wanted > most_simplices) {
      throw_too_large("simplices", most_simplices);
    }
    room = std::min(room, most_simplices);
    hull_pool pool{allocate<mesh_triangle>(backend, room), allocate<std::uint32_t>(backend, room),
                   allocate<bid>(backend, room), allocate<claim>(backend, room), like};
    pool.view.simplices = pool.simplices.data();
    pool.view.successor = pool.successor.data();
    pool.view.bids = pool.bids.data();
    pool.view.claims = pool.claims.data();
    return pool;
  }
};

/// Makes room for `count` more simplices. None changes its number.
template <backend Backend>
void reserve(Backend& backend, hull_pool& pool, std::size_t count) {
  const std::uint32_t first = pool.used;
  const std::size_t wanted = first + count;
  if (wanted > pool.simplices.size()) {
    const hull_mesh from = pool.view;
    auto larger = hull_pool::of(backend, from, wanted, 2 * wanted);
    const hull_mesh to = larger.view;
    backend.for_each(first, [=] TAUT_LAMBDA(std::size_t t) {
      to.simplices[t] = from.simplices[t];
      to.successor[t] = from.successor[t];
      to.bids[t] = from.bids[t];
      to.claims[t] = from.claims[t];
    });
    larger.used = first;
    pool = std::move(larger);
  }
}

/// The same, and returns the first of them.
template <backend Backend>
std::uint32_t extend(Backend& backend, hull_pool& pool, std::size_t count) {
  reserve(backend, pool, count);
  return std::exchange(pool.used, static_cast<std::uint32_t>(pool.used + count));
}

struct is_living {
  const std::uint32_t* successor;

  TAUT_INLINE bool operator()(std::size_t t) const { return successor[t] == 0; }
};

/// Forgets the replaced simplices and all claims. More than `cached` simplices are also put in the
/// order of their vertices, which keeps neighbours together. Returns each living one's new number.
template <backend Backend>
scratch<std::uint32_t> compact(Backend& backend, hull_pool& pool, std::size_t cached,
                               const sort_tuning& sorting) {
  const hull_mesh from = pool.view;
  const selection living = select(backend, pool.used, is_living{from.successor});
  const std::size_t count = living.size;
  const auto key_array = allocate<mesh_index>(backend, count);
  const auto old_array = allocate<std::uint32_t>(backend, count);
  mesh_index* const keys = key_array.data();
  std::uint32_t* const old = old_array.data();
  for_each_dense_member(backend, living, [=] TAUT_LAMBDA(std::size_t t, std::uint64_t k) {
    mesh_index lowest = nowhere;
    for (const mesh_index corner : from.simplices[t].corner) {
      lowest = detail::min(lowest, corner);
    }
    keys[k] = lowest;
    old[k] = static_cast<std::uint32_t>(t);
  });
  if (count > cached) {
    sort_by_key(backend, keys, old, count, sorting);
  }
  auto renumbered = allocate<std::uint32_t>(backend, pool.used);
  std::uint32_t* const places = renumbered.data();
  scatter_places(backend, count, places, old);

  auto fresh = hull_pool::of(backend, from, count, (5 * count) / 2);
  const hull_mesh to = fresh.view;
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t k) { to.adopt(from, old[k], places); });
  fresh.used = static_cast<std::uint32_t>(count);
  pool = std::move(fresh);
  return renumbered;
}

}  // namespace taut::detail
