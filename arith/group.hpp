// The threads that hold one number between them. They must run every operation on it together, and
// all of them get each answer.
#pragma once

#include <taut/arith/detail/collectives.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut {

/// One thread holds every lane. For the host, and for device threads that work alone.
struct thread_group {
  using collectives = detail::thread_collectives;
  static constexpr int size = 1;
  TAUT_INLINE static int rank() { return 0; }
};

#ifdef __CUDACC__

/// `Size` neighbouring threads of a warp, starting at a multiple of `Size`. For device code in
/// one-dimensional blocks. The groups of one warp may diverge from each other.
template <int Size = 32>
struct warp_group {
  static_assert(Size >= 1 && 32 % Size == 0, "a warp_group has 1, 2, 4, 8, 16 or 32 threads");
  using collectives = detail::warp_collectives<Size>;
  static constexpr int size = Size;
  __device__ static int rank() { return static_cast<int>(threadIdx.x % Size); }
};

/// A whole one-dimensional block, which must have exactly `Size` threads. Operations contain
/// __syncthreads, and use up to 12 bytes of static shared memory for each lane.
template <int Size>
struct block_group {
  static_assert(Size >= 32 && Size <= 1024 && Size % 32 == 0, "a block_group is 1 to 32 warps");
  using collectives = detail::block_collectives<Size>;
  static constexpr int size = Size;
  __device__ static int rank() { return static_cast<int>(threadIdx.x); }
};

#endif

/// One of the groups above. `size` is its number of threads and rank() this thread's place, from 0.
template <class Group>
concept lane_group = requires {
  typename Group::collectives;
  requires Group::size >= 1;
  { Group::rank() } -> std::same_as<int>;
};

}  // namespace taut
