// A batch of orientation tests on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>
#include <taut/geometry/predicates/detail/triples.hpp>

namespace taut::detail {

/// What a batch reports besides its signs. The filter decided the tests not counted here.
struct batch_tally {
  std::uint64_t residues = 0;
  std::uint64_t wide = 0;
  std::uint64_t deferred = 0;  ///< Tests that the GPU's first kernel left to its second.
  first_index non_finite;

  /// Counts a test in a tally that only this thread uses.
  TAUT_INLINE void count(stage by) {
    residues += by == stage::residues ? 1 : 0;
    wide += by == stage::wide ? 1 : 0;
  }

  /// Adds a thread's own tally to this shared one.
  TAUT_INLINE void merge(const batch_tally& part) {
    if (part.residues != 0) {
      atomic_add(residues, part.residues);
    }
    if (part.wide != 0) {
      atomic_add(wide, part.wide);
    }
    if (part.non_finite.found()) {
      non_finite.report(part.non_finite.index());
    }
  }
};

/// Throws invalid_input unless the three arrays and the signs go together.
template <any_coordinate T>
void require_matching(const triples<T>& tests, std::size_t signs) {
  if (tests.a.size != signs || tests.b.size != signs || tests.c.size != signs) {
    throw invalid_input{"orient2d: the lengths differ: a has " + std::to_string(tests.a.size) +
                        " points, b " + std::to_string(tests.b.size) + ", c " +
                        std::to_string(tests.c.size) + ", and there are " + std::to_string(signs) +
                        " signs"};
  }
  if constexpr (!coordinate<T>) {
    if (signs != 0 && (tests.a.limbs != tests.b.limbs || tests.a.limbs != tests.c.limbs)) {
      throw invalid_input{"orient2d: the widths differ: a's coordinates have " +
                          std::to_string(tests.a.limbs) + " limbs, b's " +
                          std::to_string(tests.b.limbs) + ", and c's " +
                          std::to_string(tests.c.limbs)};
    }
  }
}

[[noreturn]] inline void throw_non_finite_test(std::uint64_t index) {
  throw invalid_input{
      "orient2d: test " + std::to_string(index) + " has a coordinate that is NaN or infinite",
      index};
}

/// Test `i` from start to end in one host thread, counted in that thread's own `tally`.
template <coordinate T>
sign decide_test(const triples<T>& tests, std::size_t i, arithmetic system, batch_tally& tally) {
  const point2<T> a = tests.a[i];
  const point2<T> b = tests.b[i];
  const point2<T> c = tests.c[i];
  verdict found = system == arithmetic::automatic ? quick_orientation(a, b, c) : verdict{};
  if (found.by == stage::undecided) {
    if (!is_finite(a) || !is_finite(b) || !is_finite(c)) {
      tally.non_finite.report(i);
    } else if (system == arithmetic::automatic) {
      found = finish_orientation(a, b, c);
    } else {
      const integer_triple triple = to_integers(a, b, c);
      const auto evaluate = system == arithmetic::multi_modulus
                                ? wide_sign<arithmetic::multi_modulus>
                                : wide_sign<arithmetic::signed_digit>;
      found = {.value = evaluate(triple, triple.full_bits()), .by = stage::wide};
    }
  }
  tally.count(found.by);
  return found.value;
}

/// The plain form of the hot pass. The CPU and the GPU overload it with tuned ones.
template <backend Backend, any_coordinate T>
void decide_tests(Backend& backend, const triples<T>& tests, sign* signs, arithmetic system,
                  batch_tally* tally) {
  backend.for_each(tests.a.size, [=](std::size_t i) {
    batch_tally own;
    signs[i] = decide_test(tests, i, system, own);
    tally->merge(own);
  });
}

template <backend Backend, any_coordinate T>
stage_counts orient2d_batch(Backend& backend, const triples<T>& tests, sign* signs,
                            std::size_t count, arithmetic system) {
  require_matching(tests, count);
  const auto shared = allocate_zeroed<batch_tally>(backend, 1);
  decide_tests(backend, tests, signs, system, shared.data());
  const batch_tally tally = backend.read(shared.data());
  if (tally.non_finite.found()) {
    throw_non_finite_test(tally.non_finite.index());
  }
  return {.filter = count - tally.residues - tally.wide,
          .residues = tally.residues,
          .wide = tally.wide};
}

}  // namespace taut::detail
