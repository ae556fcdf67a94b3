// Relaxed atomic updates of plain integers, on the host and the device. The end of a back end's
// for_each, or a team's barrier, publishes them.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

/// The type that CUDA's atomic functions take for T.
template <std::unsigned_integral T>
using cuda_word = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;

/// Adds `value` and returns what was there before.
template <std::unsigned_integral T>
TAUT_INLINE T atomic_add(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(reinterpret_cast<cuda_word<T>*>(&target), value);
#else
  return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
#endif
}

template <std::unsigned_integral T>
TAUT_INLINE T atomic_load(const T& source) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(&source);
#else
  return __atomic_load_n(&source, __ATOMIC_RELAXED);
#endif
}

template <std::unsigned_integral T>
TAUT_INLINE void atomic_store(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  *static_cast<volatile T*>(&target) = value;
#else
  __atomic_store_n(&target, value, __ATOMIC_RELAXED);
#endif
}

/// Stores `value` if `expected` is there, and returns what was there before.
template <std::unsigned_integral T>
TAUT_INLINE T compare_exchange(T& target, std::type_identity_t<T> expected,
                               std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(reinterpret_cast<cuda_word<T>*>(&target), expected, value);
#else
  __atomic_compare_exchange_n(&target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

template <std::unsigned_integral T>
TAUT_INLINE void atomic_max(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  atomicMax(reinterpret_cast<cuda_word<T>*>(&target), value);
#else
  T seen = atomic_load(target);
  while (seen < value && !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

/// atomic_max where many threads meet and few of them win. A look first spares the rest the atomic.
template <std::unsigned_integral T>
TAUT_INLINE void contested_max(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  if (atomic_load(target) >= value) {
    return;
  }
#endif
  atomic_max(target, value);
}

/// atomic_max and atomic_add on memory that only one team uses. A team on the host is a single
/// thread.
template <std::unsigned_integral T>
TAUT_INLINE void team_max(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  atomic_max(target, value);
#else
  target = target < value ? value : target;
#endif
}

template <std::unsigned_integral T>
TAUT_INLINE T team_add(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  return atomic_add(target, value);
#else
  return (target += value) - value;
#endif
}

/// The lowest of the indices that any thread reports. All bits zero means none.
class first_index {
 public:
  TAUT_INLINE void report(std::uint64_t index) { atomic_max(inverted_, ~index); }
  /// While others report: whether none has yet reported a lower one.
  [[nodiscard]] TAUT_INLINE bool would_take(std::uint64_t index) const {
    return atomic_load(inverted_) < ~index;
  }
  [[nodiscard]] TAUT_INLINE bool found() const { return inverted_ != 0; }
  [[nodiscard]] TAUT_INLINE std::uint64_t index() const { return ~inverted_; }

 private:
  std::uint64_t inverted_ = 0;
};

}  // namespace taut::detail
