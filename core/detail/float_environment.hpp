#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace taut::detail {

/// Gives this thread round-to-nearest, subnormals and no traps for a scope, then restores what the
/// caller had. A program linked with -ffast-math runs with subnormals read as zero, under which
/// even comparisons of coordinates go wrong.
class standard_floats {
 public:
  standard_floats(const standard_floats&) = delete;
  standard_floats& operator=(const standard_floats&) = delete;

#ifdef __SSE2__
  standard_floats() {
    if (differs()) {
      _mm_setcsr(standard_control);
    }
  }

  ~standard_floats() {
    if (differs()) {
      _mm_setcsr(saved_);
    }
  }

 private:
  static constexpr unsigned standard_control = 0x1f80;
  static constexpr unsigned status_flags = 0x3f;

  [[nodiscard]] bool differs() const { return (saved_ & ~status_flags) != standard_control; }

  unsigned saved_ = _mm_getcsr();
#else
  standard_floats() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }

  ~standard_floats() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#endif
};

}  // namespace taut::detail
