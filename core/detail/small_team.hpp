// A few threads that work in step on one item: part of a warp, or one thread alone.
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

namespace taut::detail {

struct lone_thread {
  static constexpr int size = 1;

  TAUT_INLINE static int rank() { return 0; }
  TAUT_INLINE static std::uint32_t ballot(bool flag) { return flag ? 1 : 0; }
  TAUT_INLINE static std::uint32_t broadcast(std::uint32_t value, int /*from*/) { return value; }
  TAUT_INLINE static void sync() {}

  TAUT_INLINE static void pause([[maybe_unused]] std::uint32_t nanoseconds) {
#ifdef __CUDA_ARCH__
    __nanosleep(nanoseconds);
#else
    std::this_thread::yield();
#endif
  }
};

#ifdef __CUDACC__
template <int Size>
struct warp_part {
  static constexpr int size = Size;

  __device__ static int rank() { return static_cast<int>(threadIdx.x % Size); }
  __device__ static std::uint32_t ballot(bool flag) {
    return (__ballot_sync(mask(), static_cast<int>(flag)) >> first()) & low_bits(Size);
  }
  __device__ static std::uint32_t broadcast(std::uint32_t value, int from) {
    return __shfl_sync(mask(), value, from, Size);
  }
  __device__ static void sync() { __syncwarp(mask()); }
  __device__ static void pause(std::uint32_t nanoseconds) { __nanosleep(nanoseconds); }

 private:
  __device__ static std::uint32_t first() { return threadIdx.x % 32 / Size * Size; }
  __device__ static std::uint32_t mask() { return low_bits(Size) << first(); }
};
#endif

}  // namespace taut::detail
