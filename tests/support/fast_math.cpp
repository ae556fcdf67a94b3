#include "support/fast_math.hpp"

#include <cstddef>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

#include <taut/core/detail/number_types.hpp>

namespace taut::testing {

template <coordinate T>
std::vector<sign> fast_math_orientations(const test_batch<T>& tests) {
  std::vector<sign> signs(tests.a.size());
  for (std::size_t i = 0; i < signs.size(); ++i) {
    signs[i] = orient2d(tests.a[i], tests.b[i], tests.c[i]);
  }
  return signs;
}

#define TAUT_INSTANTIATE(T) template std::vector<sign> fast_math_orientations(const test_batch<T>&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

hostile_floats::hostile_floats(int rounding) {
  std::fegetenv(&saved_);
  std::fesetround(rounding);
#ifdef __SSE2__
  _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}

hostile_floats::~hostile_floats() {
  std::fesetenv(&saved_);
}

}  // namespace taut::testing
