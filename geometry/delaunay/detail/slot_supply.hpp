// Where a cone's simplices go, beyond the slots of the cavity that it replaces.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/locked_mesh.hpp>

namespace taut::detail {

/// Slot 0, and the slots of each group's first simplices. It is even, so that a pair after it
/// shares a cache line.
template <int D>
TAUT_INLINE constexpr std::size_t first_slots(std::size_t groups) {
  return (2 + ((D + 2) * groups)) / 2 * 2;
}

/// Each vertex adds two triangles, and has a pair of slots for them. So the mesh lies in memory
/// nearly as it lies along the curve.
TAUT_INLINE std::uint32_t pair_of(mesh_index v, std::size_t groups) {
  return static_cast<std::uint32_t>(first_slots<2>(groups)) + (2 * v);
}

/// One team's. take(slots, wanted, q, later) lists so many for vertex q, or else returns false. The
/// team expects to add `later` more points.
template <int D, class Team>
struct slot_supply {
  std::size_t groups;
  std::uint64_t* used;  ///< Counts the slots that have been handed out.
  std::uint32_t capacity;
  std::uint32_t next = 0;
  std::uint32_t end = 0;

  TAUT_INLINE bool take(std::uint32_t* slots, std::uint32_t /*wanted*/, mesh_index q,
                        std::uint32_t /*later*/) const
    requires(D == 2)
  {
    for (int k = Team::rank(); k < 2; k += Team::size) {
      slots[k] = pair_of(q, groups) + k;
    }
    return true;
  }

  /// It keeps some for the later points, which mostly add more than `least_growth` each.
  TAUT_INLINE bool take(std::uint32_t* slots, std::uint32_t wanted, mesh_index /*q*/,
                        std::uint32_t later)
    requires(D == 3)
  {
    constexpr std::uint32_t least_growth = 5;
    const std::uint32_t kept = end - next;
    std::uint32_t fresh = end;
    if (wanted > kept) {
      const std::uint32_t batch = wanted - kept + (least_growth * later);
      if (Team::rank() == 0) {
        const std::uint64_t first = atomic_add(*used, batch);
        fresh = first + batch <= capacity ? static_cast<std::uint32_t>(first) : 0;
      }
      fresh = Team::broadcast(fresh, 0);
      if (fresh == 0) {
        return false;
      }
      end = fresh + batch;
    }
    TAUT_NO_UNROLL
    for (std::uint32_t k = Team::rank(); k < wanted; k += Team::size) {
      slots[k] = k < kept ? next + k : fresh + k - kept;
    }
    next = wanted > kept ? fresh + wanted - kept : next + wanted;
    return true;
  }
};

}  // namespace taut::detail
