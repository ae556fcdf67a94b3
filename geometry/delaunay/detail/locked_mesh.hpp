// Triangles or tetrahedra that many threads change at once. Each simplex has a lock.
//
// A ghost corner, `nowhere`, joins each facet of the hull to a simplex, so every simplex has all
// its neighbours. Whoever replaces a simplex holds its lock and those of its neighbours. So the
// holder of a lock may read the neighbours' corners too. Without one, each word that is read is
// only some valid index, which is enough for a walk.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/prefetch.hpp>
#include <taut/geometry/mesh/detail/mesh_indices.hpp>

namespace taut::detail {

/// A simplex's corners, or its facets' twins. Facet k lies opposite corner k.
struct alignas(16) quad {
  std::uint32_t at[4];

  /// These two keep a device's quad in registers.
  [[nodiscard]] TAUT_INLINE std::uint32_t operator[](int k) const {
#ifdef __CUDA_ARCH__
    const std::uint32_t even = k < 2 ? at[0] : at[2];
    const std::uint32_t odd = k < 2 ? at[1] : at[3];
    return k % 2 == 0 ? even : odd;
#else
    return at[k];
#endif
  }

  [[nodiscard]] TAUT_INLINE quad with(int k, std::uint32_t word) const {
    return {{k == 0 ? word : at[0], k == 1 ? word : at[1], k == 2 ? word : at[2],
             k == 3 ? word : at[3]}};
  }
};

/// Each word is one relaxed atomic access.
TAUT_INLINE quad atomic_load(const quad& source) {
#ifdef __CUDA_ARCH__
  quad found;
  asm volatile("ld.relaxed.gpu.global.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(found.at[0]), "=r"(found.at[1]), "=r"(found.at[2]), "=r"(found.at[3])
               : "l"(&source)
               : "memory");
  return found;
#else
  return {{atomic_load(source.at[0]), atomic_load(source.at[1]), atomic_load(source.at[2]),
           atomic_load(source.at[3])}};
#endif
}

TAUT_INLINE void atomic_store(quad& target, quad words) {
#ifdef __CUDA_ARCH__
  asm volatile("st.relaxed.gpu.global.v4.u32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(&target), "r"(words.at[0]), "r"(words.at[1]), "r"(words.at[2]),
                 "r"(words.at[3])
               : "memory");
#else
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < 4; ++k) {
    atomic_store(target.at[k], words.at[k]);
  }
#endif
}

/// The states of a lock. Any other value names its holder. All memory starts as zeros, and slot 0
/// stays so: a walk that gets there has read a simplex that was being written.
constexpr std::uint32_t vacant = 0;
constexpr std::uint32_t unlocked = 1;

/// The first ghost among the corners, or D + 1.
template <int D>
TAUT_INLINE int ghost_of(const quad& corners) {
  int found = D + 1;
  TAUT_UNROLL_EVERYWHERE
  for (int k = D; k >= 0; --k) {
    found = corners.at[k] == nowhere ? k : found;
  }
  return found;
}

/// A triangle's edge opposite the corner that comes so many after e's own.
TAUT_INLINE half_facet turned(half_facet e, std::uint32_t steps) {
  return e + steps - ((e % 4) + steps >= 3 ? 3 : 0);
}

template <int D>
struct locked_mesh {
  quad* records;         ///< Corners and twins in turn. A triangle's lock is its fourth corner.
  std::uint32_t* locks;  ///< Of tetrahedra.
  std::uint32_t capacity;

  [[nodiscard]] TAUT_INLINE quad& corners(std::size_t t) const { return records[2 * t]; }
  [[nodiscard]] TAUT_INLINE quad& twins(std::size_t t) const { return records[(2 * t) + 1]; }
  [[nodiscard]] TAUT_INLINE half_facet& twin(half_facet f) const { return twins(f / 4).at[f % 4]; }
  [[nodiscard]] TAUT_INLINE std::uint32_t& lock(std::size_t t) const {
    return D == 2 ? corners(t).at[3] : locks[t];
  }

  TAUT_INLINE void prefetch(std::uint32_t t) const {
    prefetch_on_host(&corners(t));
    if constexpr (D == 3) {
      prefetch_on_host(&lock(t));
    }
  }

  /// While nothing changes the mesh.
  [[nodiscard]] TAUT_INLINE bool lives(std::size_t t) const { return lock(t) != vacant; }

  /// Takes the lock for `holder` if it is `unlocked`, and returns what it was.
  [[nodiscard]] TAUT_INLINE std::uint32_t acquire(std::uint32_t t, std::uint32_t holder) const {
    std::uint32_t was = unlocked;
#ifdef __CUDA_ARCH__
    asm volatile("atom.acquire.gpu.global.cas.b32 %0, [%1], %0, %2;"
                 : "+r"(was)
                 : "l"(&lock(t)), "r"(holder)
                 : "memory");
#else
    __atomic_compare_exchange_n(&lock(t), &was, holder, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
#endif
    return was;
  }

  /// Comes between a holder's writes and its calls of `release`. A device pays for one fence, and
  /// not one a lock.
  TAUT_INLINE static void publish() {
#ifdef __CUDA_ARCH__
    asm volatile("fence.acq_rel.gpu;" ::: "memory");
#endif
  }

  TAUT_INLINE void release(std::uint32_t t, std::uint32_t state = unlocked) const {
#ifdef __CUDA_ARCH__
    asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(&lock(t)), "r"(state) : "memory");
#else
    __atomic_store_n(&lock(t), state, __ATOMIC_RELEASE);
#endif
  }

  /// Of a slot that the caller holds, or that is new. A triangle's lock becomes `holder`.
  TAUT_INLINE void write(std::uint32_t t, quad own, const quad& across,
                         std::uint32_t holder) const {
    own.at[3] = D == 2 ? holder : own.at[3];
    atomic_store(corners(t), own);
    atomic_store(twins(t), across);
  }
};

}  // namespace taut::detail
