// How the whole machine adds one point: it tests every simplex. That is for the rare point whose
// cavity or walk is so long that one team would take longer, such as the centre of a circle.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay/detail/extra_vertices.hpp>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>
#include <taut/geometry/delaunay/detail/simplex_pool.hpp>

namespace taut::detail {

template <int D>
struct is_in_cavity {
  growing_mesh<D> all;
  mesh_index q;

  TAUT_INLINE bool operator()(std::size_t t) const {
    if (!all.mesh.lives(t)) {
      return false;
    }
    const quad corners = all.mesh.corners(t);
    const mesh_index one = detail::min(corners.at[0], corners.at[1]);
    const std::uint32_t group = one < all.tree.vertices
                                    ? all.group_of(one)
                                    : extra_vertices<D>{all.tree.vertices}.group_of(one);
    return group == all.group_of(q) && all.tests.conflicts(corners, q, all.tests.plain(q));
  }
};

/// Of facet i % 4 of the cavity's simplex i / 4.
template <int D>
struct is_on_boundary {
  locked_mesh<D> mesh;
  const std::uint64_t* replaced;
  index_set inside;

  [[nodiscard]] TAUT_INLINE half_facet across(std::size_t i) const {
    return mesh.twins(replaced[i / 4]).at[i % 4];
  }

  TAUT_INLINE bool operator()(std::size_t i) const {
    return i % 4 <= D && !inside.has(across(i) / 4);
  }
};

template <int D, backend Backend>
void insert_by_scan(Backend& backend, growing_mesh<D> all, simplex_pool<D>& pool, mesh_index q) {
  all.mesh = pool.view();
  const selection inside = select(backend, pool.used, is_in_cavity<D>{all, q});
  const auto replaced = members_of(backend, inside);
  const selection boundary =
      select(backend, 4 * inside.size, is_on_boundary<D>{all.mesh, replaced.data(), inside.set()});
  const std::size_t kept = inside.size;
  const std::size_t count = boundary.size;
  const std::size_t slots = std::max(kept, count);
  const std::uint32_t fresh = D == 2 ? pair_of(q, all.groups.count) : pool.used;
  if constexpr (D == 3) {
    pool.reserve(backend, fresh + slots - kept, 2 * (fresh + slots - kept));
    pool.used += static_cast<std::uint32_t>(slots - kept);
  }

  const auto capacity = static_cast<std::uint32_t>(std::bit_ceil(slots + 3));
  const auto memory = allocate<quad>(backend, cavity<D>::quads_for(capacity));
  const auto room = cavity<D>::in(memory.data(), capacity);
  const int bits = room.table_bits(capacity);
  const is_on_boundary<D> edge{pool.view(), replaced.data(), inside.set()};
  transform(backend, std::size_t{1} << bits, room.table,
            [] TAUT_LAMBDA(std::size_t /*k*/) { return nowhere; });
  transform(backend, slots, room.slots, [=] TAUT_LAMBDA(std::size_t j) {
    return static_cast<std::uint32_t>(j < kept ? edge.replaced[j] : fresh + j - kept);
  });
  for_each_dense_member(backend, boundary, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t j) {
    room.facets[j] = boundary_facet<D>(edge.mesh.corners(edge.across(i) / 4), edge.across(i));
    room.template enter_ridges<false>(static_cast<std::uint32_t>(j), bits);
  });
  backend.for_each(
      slots,
      [=] TAUT_LAMBDA(std::size_t slot) {
        const auto j = static_cast<std::uint32_t>(slot);
        if (j < count) {
          room.attach(edge.mesh, j, q, room.twins(j, bits), unlocked);
          edge.mesh.release(room.slots[j]);
        } else {
          room.abandon(edge.mesh, j);
        }
      },
      8);
}

}  // namespace taut::detail
