// The simplices that a point replaces, and the cone from the point to their boundary.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/locked_mesh.hpp>

namespace taut::detail {

/// A facet of the boundary, from the simplex outside it: D corners that turn positively with the
/// point after them, and in the last place that simplex's side of the facet.
template <int D>
TAUT_INLINE quad boundary_facet(const quad& outer, half_facet f) {
  const int k = static_cast<int>(f % 4);
#ifdef __CUDA_ARCH__
  const quad turned =
      k == D ? quad{{outer.at[1], outer.at[0], outer.at[2], 0}} : outer.with(k, outer.at[D]);
  return turned.with(3, f);
#else
  constexpr std::uint8_t picks[2][4][3] = {{{2, 1}, {0, 2}, {1, 0}},
                                           {{3, 1, 2}, {0, 3, 2}, {0, 1, 3}, {1, 0, 2}}};
  const auto& pick = picks[D - 2][k];
  return {{outer.at[pick[0]], outer.at[pick[1]], outer.at[pick[2]], f}};
#endif
}

/// Room for a cavity of up to `capacity` simplices and as many facets.
///
/// A ridge is where two facets of the boundary meet: ridge 4 j + k of facet j lies opposite its
/// corner k. A hash table finds the other side of each.
template <int D>
struct cavity {
  quad* facets;
  std::uint32_t*
      slots;  ///< The replaced simplices; then the slot of the new simplex on each facet.
  std::uint32_t* outer;  ///< The simplices outside that are locked.
  std::uint32_t*
      table;  ///< First the half_facets that are yet to be looked across; then the ridges.
  std::uint32_t capacity;

  /// Words of the table for each facet.
  static constexpr std::uint32_t table_words = 8;

  TAUT_INLINE static constexpr std::size_t quads_for(std::size_t capacity) {
    return capacity * (6 + table_words) / 4;
  }

  /// The capacity is a power of two, and at least 4.
  TAUT_INLINE static cavity in(quad* memory, std::uint32_t capacity) {
    auto* const words = reinterpret_cast<std::uint32_t*>(memory + capacity);
    return {memory, words, words + capacity, words + (2 * std::size_t{capacity}), capacity};
  }

  /// How many bits index the table for so many facets.
  TAUT_INLINE static int table_bits(std::uint32_t count) {
    return detail::min(bit_width((std::uint64_t{table_words} * count) - 1), 32);
  }

  /// In 3D a directed edge; in 2D a vertex, and which end of the facet it is.
  struct ridge_key {
    std::uint32_t from;
    std::uint32_t to;

    TAUT_INLINE static ridge_key of(const quad& facet, int k) {
      if constexpr (D == 2) {
        return {facet.at[1 - k], static_cast<std::uint32_t>(k)};
      } else {
        return {facet.at[k == 2 ? 0 : k + 1], facet.at[k == 0 ? 2 : k - 1]};
      }
    }

    [[nodiscard]] TAUT_INLINE ridge_key other_side() const {
      return D == 2 ? ridge_key{from, 1 - to} : ridge_key{to, from};
    }

    [[nodiscard]] TAUT_INLINE std::uint32_t place(int bits) const {
      const std::uint32_t mixed = (from * 0x9e3779b1U) + (to * 0x85ebca6bU);
      return ((mixed ^ (mixed >> 15)) * 0x2c1b3c6dU) >> (32 - bits);
    }
  };

  /// The table starts as `nowhere`. `Alone` says that no other thread fills it meanwhile.
  template <bool Alone>
  TAUT_INLINE void enter_ridges(std::uint32_t j, int bits) const {
    const quad facet = facets[j];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D; ++k) {
      std::uint32_t at = ridge_key::of(facet, k).place(bits);
      while ((Alone ? table[at] : compare_exchange(table[at], nowhere, (4 * j) + k)) != nowhere) {
        at = (at + 1) & low_bits(bits);
      }
      if constexpr (Alone) {
        table[at] = (4 * j) + k;
      }
    }
  }

  /// Of the new simplex on facet j, once all ridges are in the table.
  [[nodiscard]] TAUT_INLINE quad twins(std::uint32_t j, int bits) const {
    const quad facet = facets[j];
    quad found{};
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D; ++k) {
      const ridge_key sought = ridge_key::of(facet, k).other_side();
      for (std::uint32_t at = sought.place(bits);; at = (at + 1) & low_bits(bits)) {
        const std::uint32_t ridge = table[at];
        const ridge_key key = ridge_key::of(facets[ridge / 4], static_cast<int>(ridge % 4));
        if (key.from == sought.from && key.to == sought.to) {
          found.at[k] = (4 * slots[ridge / 4]) + (ridge % 4);
          break;
        }
      }
    }
    return found;
  }

  /// The same for a triangle, with no table: it looks at all `count` edges.
  [[nodiscard]] TAUT_INLINE quad twins_in_ring(std::uint32_t j, std::uint32_t count) const {
    const quad own = facets[j];
    std::uint32_t next = 0;
    std::uint32_t last = 0;
    TAUT_NO_UNROLL
    for (std::uint32_t k = 0; k < count; ++k) {
      next = facets[k].at[0] == own.at[1] ? k : next;
      last = facets[k].at[1] == own.at[0] ? k : last;
    }
    return {{(4 * slots[next]) + 1, 4 * slots[last], 0, 0}};
  }

  /// Writes the new simplex on facet j, whose twins at the ridges are `across`.
  TAUT_INLINE void attach(const locked_mesh<D>& mesh, std::uint32_t j, mesh_index q,
                          const quad& across, std::uint32_t holder) const {
    const quad facet = facets[j];
    mesh.write(slots[j], facet.with(D, q), across.with(D, facet.at[3]), holder);
    atomic_store(mesh.twin(facet.at[3]), (4 * slots[j]) + D);
  }

  static constexpr std::uint32_t few_facets = 64;

  /// All of the above for one thread and a few triangles. Each ridge overwrites its place in a
  /// table that is never cleared. Few are lost so, and a search finds those.
  static void attach_few(const cavity room, const locked_mesh<D> mesh, std::uint32_t count,
                         mesh_index q, std::uint32_t holder) {
    struct ridge_side {
      std::uint64_t edge;
      half_facet own;
    };
    ridge_side sides[3 * few_facets];
    std::uint8_t places[1U << 13];
    const auto edge = [](std::uint64_t from, std::uint64_t to) { return (from << 32) | to; };
    const auto place = [](std::uint64_t key) { return (key * 0x9e3779b97f4a7c15) >> 51; };
    for (std::uint32_t j = 0; j < count; ++j) {
      const quad facet = room.facets[j];
      TAUT_UNROLL_EVERYWHERE
      for (std::uint32_t k = 0; k < 3; ++k) {
        const std::uint64_t key = edge(facet.at[(k + 1) % 3], facet.at[(k + 2) % 3]);
        sides[(3 * j) + k] = {key, (4 * room.slots[j]) + k};
        places[place(key)] = static_cast<std::uint8_t>((3 * j) + k);
      }
    }
    const auto twin = [&](std::uint32_t ridge) {
      const std::uint64_t sought = edge(sides[ridge].edge, sides[ridge].edge >> 32);
      const ridge_side* found = &sides[places[place(sought)]];
      if (found->edge != sought) [[unlikely]] {
        for (found = &sides[0]; found->edge != sought;) {
          ++found;
        }
      }
      return found->own;
    };
    for (std::uint32_t j = 0; j < count; ++j) {
      room.attach(mesh, j, q, {{twin(3 * j), twin((3 * j) + 1), twin((3 * j) + 2), 0}}, holder);
    }
  }

  /// In 3D the cone may have fewer simplices than the cavity. A slot that is left over sends walks
  /// on.
  TAUT_INLINE void abandon(const locked_mesh<D>& mesh, std::uint32_t j) const {
    mesh.write(slots[j], {{nowhere, nowhere, nowhere, nowhere}}, {{4 * slots[0], 0, 0, 0}}, vacant);
    mesh.release(slots[j], vacant);
  }
};

}  // namespace taut::detail
