// A few threads that work in step on one item: a warp, or one thread alone.
//
// All of a team's threads call its members together:
//
//   ballot(flag)          a bit for each thread's flag
//   broadcast(value, k)   thread k's value
//   sync()                a barrier, which orders the team's memory accesses
//   pause(nanoseconds)    lets others go ahead for about that long
#pragma once

#include <cstdint>
#include <thread>

#include <taut/core/detail/bits.hpp>

#ifdef __CUDACC__
#include <taut/core/detail/block_team.cuh>
#endif

namespace taut::detail {

struct lone_thread {
  static constexpr int size = 1;

  TAUT_INLINE static int rank() { return 0; }
  TAUT_INLINE static std::uint32_t ballot(bool flag) { return flag ? 1 : 0; }
  TAUT_INLINE static std::uint32_t broadcast(std::uint32_t value, int /*from*/) { return value; }
  TAUT_INLINE static void sync() {}

  static void pause(std::uint32_t /*nanoseconds*/) { std::this_thread::yield(); }
};

#ifdef __CUDACC__
/// Several teams in one warp are slower: they part at their first loop with atomics, and then run
/// in turn.
struct warp_team {
  static constexpr int size = 32;

  __device__ static int rank() { return static_cast<int>(threadIdx.x % size); }
  __device__ static std::uint32_t ballot(bool flag) {
    return __ballot_sync(whole_warp, static_cast<int>(flag));
  }
  __device__ static std::uint32_t broadcast(std::uint32_t value, int from) {
    return __shfl_sync(whole_warp, value, from);
  }
  __device__ static void sync() { __syncwarp(); }
  __device__ static void pause(std::uint32_t nanoseconds) { __nanosleep(nanoseconds); }
};
#endif

}  // namespace taut::detail
