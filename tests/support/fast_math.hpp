// What a user's flags and floating-point settings can do to us.
#pragma once

#include <cfenv>
#include <vector>

#include "support/subject.hpp"

namespace taut::testing {

/// The single predicate, compiled with -O3 -ffast-math.
template <coordinate T>
std::vector<sign> fast_math_orientations(const test_batch<T>& tests);

/// For a scope: a rounding mode, and on x86 subnormals read and written as zero.
class hostile_floats {
 public:
  explicit hostile_floats(int rounding);
  hostile_floats(const hostile_floats&) = delete;
  hostile_floats& operator=(const hostile_floats&) = delete;
  ~hostile_floats();

 private:
  std::fenv_t saved_{};
};

}  // namespace taut::testing
