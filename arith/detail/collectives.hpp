// What the threads of a group do together. Each must make every call, in the same order.
//
//   sync()                    orders memory accesses among the threads
//   any(flag)                 whether any thread's flag is set
//   highest(value)            the largest of the threads' values
//   sum(value)                their sum, modulo 2^64
//   for_each_rank(flag, f)    f(rank) for at least the ranks whose flag is set
//   share<Board>(words)        a board, whose read(i, from) is words[i] of the thread of rank
//   `from`.
//                             It is good until `words` changes, or that Board is shared on again
#pragma once

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

struct thread_collectives {
  template <class T>
  struct board {
    const T* words;
    [[nodiscard]] TAUT_INLINE T read(int i, int /*from*/) const { return words[i]; }
  };

  TAUT_INLINE static void sync() {}
  TAUT_INLINE static bool any(bool flag) { return flag; }
  TAUT_INLINE static int highest(int value) { return value; }
  TAUT_INLINE static std::uint64_t sum(std::uint64_t value) { return value; }

  template <class F>
  TAUT_INLINE static void for_each_rank(bool /*flag*/, F f) {
    f(0);
  }

  template <int Board, class T, int Count>
  TAUT_INLINE static board<T> share(const T (&words)[Count]) {
    return {words};
  }
};

#ifdef __CUDACC__

template <int Size>
class warp_collectives {
 public:
  template <class T>
  struct board {
    const T* words;
    [[nodiscard]] __device__ T read(int i, int from) const {
      return __shfl_sync(members(), words[i], from, Size);
    }
  };

  __device__ static void sync() { __syncwarp(members()); }
  __device__ static bool any(bool flag) { return __any_sync(members(), flag ? 1 : 0) != 0; }

  __device__ static int highest(int value) {
    if constexpr (reduces_at_once) {
#if __CUDA_ARCH__ >= 800
      value = __reduce_max_sync(members(), value);
#endif
    } else {
      for (int distance = Size / 2; distance != 0; distance /= 2) {
        value = detail::max(value, __shfl_xor_sync(members(), value, distance));
      }
    }
    return value;
  }

  __device__ static std::uint64_t sum(std::uint64_t value) {
    if constexpr (reduces_at_once) {  // The instruction adds 32 bits, so the parts leave it room.
#if __CUDA_ARCH__ >= 800
      std::uint64_t total = 0;
      for (int at = 0; at < 64; at += 24) {
        const auto part = static_cast<std::uint32_t>(value >> at) & low_bits(24);
        total += std::uint64_t{__reduce_add_sync(members(), part)} << at;
      }
      value = total;
#endif
    } else {
      for (int distance = Size / 2; distance != 0; distance /= 2) {
        value += __shfl_xor_sync(members(), value, distance);
      }
    }
    return value;
  }

  template <class F>
  __device__ __forceinline__ static void for_each_rank(bool flag, F f) {
    std::uint32_t ranks = (__ballot_sync(members(), flag ? 1 : 0) & members()) >> first_member();
    for (; ranks != 0; ranks &= ranks - 1) {
      f(lowest_bit(ranks));
    }
  }

  template <int Board, class T, int Count>
  __device__ static board<T> share(const T (&words)[Count]) {
    return {words};
  }

 private:
  // Before Ampere the instructions are not even declared, so their uses have a guard too.
#if __CUDA_ARCH__ >= 800
  static constexpr bool reduces_at_once = Size == 32;
#else
  static constexpr bool reduces_at_once = false;
#endif

  __device__ static unsigned first_member() { return threadIdx.x % 32 / Size * Size; }
  __device__ static unsigned members() { return low_bits(Size) << first_member(); }
};

template <int Size>
class block_collectives {
 public:
  template <class T>
  struct board {
    const T* words;
    [[nodiscard]] __device__ T read(int i, int from) const { return words[(i * Size) + from]; }
  };

  __device__ static void sync() { __syncthreads(); }
  __device__ static bool any(bool flag) { return __syncthreads_or(flag ? 1 : 0) != 0; }

  __device__ static int highest(int value) {
    return join_warps(warp::highest(value), [](int a, int b) { return detail::max(a, b); });
  }

  __device__ static std::uint64_t sum(std::uint64_t value) {
    return join_warps(warp::sum(value), [](std::uint64_t a, std::uint64_t b) { return a + b; });
  }

  template <class F>
  __device__ __forceinline__ static void for_each_rank(bool flag, F f) {
    for (int rank = highest(flag ? static_cast<int>(threadIdx.x) : -1); rank >= 0; --rank) {
      f(rank);
    }
  }

  template <int Board, class T, int Count>
  __device__ static board<T> share(const T (&words)[Count]) {
    __shared__ T shared[Count * Size];
    sync();  // The last share may still have readers.
    TAUT_UNROLL(Count)
    for (int i = 0; i < Count; ++i) {
      shared[(i * Size) + threadIdx.x] = words[i];
    }
    sync();
    return {shared};
  }

 private:
  using warp = warp_collectives<32>;

  template <class T, class Join>
  __device__ static T join_warps(T value, Join join) {
    __shared__ T parts[Size / 32];
    sync();
    if (threadIdx.x % 32 == 0) {
      parts[threadIdx.x / 32] = value;
    }
    sync();
    T joined = parts[0];
    for (int part = 1; part < Size / 32; ++part) {
      joined = join(joined, parts[part]);
    }
    return joined;
  }
};

#endif

}  // namespace taut::detail
