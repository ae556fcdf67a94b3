// Exact fractions, for the oracles.
#pragma once

#include <CGAL/Gmpq.h>
#include <mpfr.h>

namespace taut::testing {

using fraction = CGAL::Gmpq;

/// The nearest double, subnormal ones too; or about that of its square root.
inline double rounded(const fraction& number, bool root = false) {
  mpfr_t value;
  mpfr_init2(value, 6000);
  mpfr_set_q(value, number.mpq(), MPFR_RNDN);
  if (root) {
    mpfr_sqrt(value, value, MPFR_RNDN);
  }
  const double found = mpfr_get_d(value, MPFR_RNDN);
  mpfr_clear(value);
  return found;
}

}  // namespace taut::testing
