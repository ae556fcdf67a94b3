// What a batch reports besides its results, and the faults that it can have.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// The filters decided the tests not counted here.
struct batch_tally {
  std::uint64_t residues = 0;
  std::uint64_t wide = 0;
  std::uint64_t deferred = 0;  ///< Not 0 if the GPU's first pass left a test.
  first_index fault;           ///< An index out of range, NaN or infinity.

  /// Adds a thread's own tally to this shared one.
  void merge(const batch_tally& part) {
    atomic_add(residues, part.residues);
    atomic_add(wide, part.wide);
    if (part.fault.found()) {
      fault.report(part.fault.index());
    }
  }

  [[nodiscard]] stage_counts counts(const test_arrays& tests) const {
    const std::uint64_t all = tests.formula == segments_number ? 4 * tests.size : tests.size;
    return {.filter = all - residues - wide, .residues = residues, .wide = wide};
  }
};

/// Whether wide/'s tuned passes take the batch. They go up to max_coordinate_bits.
inline bool is_wide_orientation(const test_arrays& tests) {
  return tests.type() == coordinate_type::wide && !tests.indexed &&
         tests.mode == batch_mode::exact &&
         (tests.formula == all_formulas::number_of<orient2d_formula>());
}

/// Throws invalid_input unless the arrays go together.
void require_matching(const test_arrays& tests);

/// Throws invalid_input for test `index`. `tuple` has its indices, in host memory, if there are
/// any.
[[noreturn]] void throw_fault(const test_arrays& tests, std::uint64_t index, integer_array tuple);

}  // namespace taut::detail
