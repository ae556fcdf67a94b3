// The memory behind a mesh.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull3/detail/mesh.hpp>
#include <taut/geometry/hull3/detail/site_list.hpp>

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
  static mesh_pool of(Backend& backend, site_format format, const site* sites, std::size_t wanted,
                      std::size_t room) {
    if (wanted > most_triangles) {
      throw_too_large("triangles", most_triangles);
    }
    room = std::min(room, most_triangles);
    mesh_pool pool{allocate<mesh_triangle>(backend, room),
                   allocate<std::uint32_t>(backend, room),
                   allocate<bid>(backend, room),
                   allocate<claim>(backend, room),
                   {}};
    pool.view = {format,
                 sites,
                 pool.triangles.data(),
                 pool.successor.data(),
                 pool.bids.data(),
                 pool.claims.data()};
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
    mesh_pool larger = mesh_pool::of(backend, from.format, from.sites, wanted, 2 * wanted);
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

/// Forgets the replaced triangles and all claims. Returns the old numbers of those that are left.
template <backend Backend>
selection sweep(Backend& backend, mesh_pool& pool) {
  const mesh from = pool.view;
  selection living = select(backend, pool.used, is_living{from.successor});
  const index_set set = living.set();
  mesh_pool swept = mesh_pool::of(backend, from.format, from.sites, living.size, 3 * living.size);
  const mesh to = swept.view;
  backend.for_each(pool.used, [=] TAUT_HOST_DEVICE(std::size_t t) {
    if (set.has(t)) {
      mesh_triangle moved = from.triangles[t];
      for (half_edge& twin : moved.twin) {
        twin = (4 * static_cast<half_edge>(set.count_before(twin / 4))) + (twin % 4);
      }
      const auto place = static_cast<std::uint32_t>(set.count_before(t));
      to.put(place, moved);
      to.bids[place] = from.bids[t];
    }
  });
  swept.used = static_cast<std::uint32_t>(living.size);
  pool = std::move(swept);
  return living;
}

}  // namespace taut::detail
