// What a user's flags and floating-point settings can do to us.
#pragma once

#include <cfenv>
#include <cstddef>
#include <cstdint>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace taut::testing {

/// answer_alone on `count` tests of `size` coordinates, compiled with -O3 -ffast-math
/// -march=native.
template <class T>
void answer_with_fast_math(int number, const T* coordinates, std::size_t size, std::size_t count,
                           std::int8_t* results);

/// For a scope: a rounding mode, and on x86 and arm64 subnormals read and written as zero.
class hostile_floats {
 public:
  explicit hostile_floats(int rounding) {
    std::fegetenv(&saved_);
    std::fesetround(rounding);
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#elif defined(__aarch64__)
    std::uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | (1U << 24)));  // Flush to zero.
#endif
  }
  hostile_floats(const hostile_floats&) = delete;
  hostile_floats& operator=(const hostile_floats&) = delete;
  ~hostile_floats() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

}  // namespace taut::testing
