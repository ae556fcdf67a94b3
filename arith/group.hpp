// The threads that hold one number between them.
#pragma once

#include <concepts>
#include <cstdint>

#include <taut/core/detail/bits.hpp>

namespace taut {

/// Up to 32 threads that run every operation on a number together.
///
///   size                  the number of threads, a power of two
///   rank()                this thread's place, from 0
///   shuffle(value, from)  the `value` of the thread with rank `from`
///   ballot(flag)          a mask with each thread's `flag` at its rank
template <class Group>
concept lane_group = requires(std::uint32_t value) {
  requires Group::size >= 1 && Group::size <= 32 && (Group::size&(Group::size - 1)) == 0;
  { Group::rank() } -> std::same_as<int>;
  { Group::shuffle(value, 0) } -> std::same_as<std::uint32_t>;
  { Group::ballot(true) } -> std::same_as<std::uint32_t>;
};

/// One thread holds every lane. For the host, and for device threads that work alone.
struct thread_group {
  static constexpr int size = 1;
  TAUT_INLINE static int rank() { return 0; }
  TAUT_INLINE static std::uint32_t shuffle(std::uint32_t value, int /*from*/) { return value; }
  TAUT_INLINE static std::uint32_t ballot(bool flag) { return flag ? 1U : 0U; }
};

#ifdef __CUDACC__

/// `Size` neighbouring threads of a warp, starting at a multiple of `Size`. For device code in
/// one-dimensional blocks. The groups of one warp may diverge from each other.
template <int Size = 32>
class warp_group {
 public:
  static constexpr int size = Size;

  __device__ static int rank() { return static_cast<int>(threadIdx.x % Size); }

  __device__ static std::uint32_t shuffle(std::uint32_t value, int from) {
    return __shfl_sync(members(), value, from, Size);
  }

  __device__ static std::uint32_t ballot(bool flag) {
    return (__ballot_sync(members(), flag ? 1 : 0) & members()) >> first_member();
  }

 private:
  __device__ static unsigned first_member() { return threadIdx.x % 32 / Size * Size; }
  __device__ static unsigned members() { return detail::low_bits(Size) << first_member(); }
};

#endif

}  // namespace taut
