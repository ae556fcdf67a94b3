#pragma once

#include <taut/geometry/predicates/detail/tally.hpp>

namespace taut::detail {

class cpu_backend;
class cuda_backend;

struct wide_triples {
  explicit wide_triples(const test_arrays& tests)
      : a{tests.arrays[0].plane<limb_span>()},
        b{tests.arrays[1].plane<limb_span>()},
        c{tests.arrays[2].plane<limb_span>()} {}

  wide_points a;
  wide_points b;
  wide_points c;
};

/// The tuned passes for a batch that is_wide_orientation.
void orient_wide(cpu_backend& backend, const test_arrays& batch, batch_tally* tally);
void orient_wide(cuda_backend& backend, const test_arrays& batch, batch_tally* tally);

}  // namespace taut::detail
