// In a namespace of its own, or the linker would keep another file's copies of the inline
// functions.
#define taut taut_with_fast_math  // NOLINT(readability-identifier-naming)
#include "support/alone.hpp"
#undef taut

#include "support/fast_math.hpp"
#include "support/number_types.hpp"

namespace taut::testing {

template <class T>
void answer_with_fast_math(int number, const T* coordinates, std::size_t size, std::size_t count,
                           std::int8_t* results) {
  for (std::size_t i = 0; i < count; ++i) {
    results[i] = taut_with_fast_math::testing::answer_alone(number, coordinates + (i * size));
  }
}

#define TAUT_INSTANTIATE(T) \
  template void answer_with_fast_math(int, const T*, std::size_t, std::size_t, std::int8_t*);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
#undef TAUT_INSTANTIATE

}  // namespace taut::testing
