// A batch of tests on any back end.
//
// A first pass runs the filters at the speed of memory, and leaves open_sign in the output for the
// rare test that they cannot decide. The narrow stages leave a mark of the width that they could
// not reach. So there is no queue to allocate or to overflow.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/geometry/predicates/detail/fixed_point.hpp>
#include <taut/geometry/predicates/detail/perturbation.hpp>
#include <taut/geometry/predicates/detail/tally.hpp>
#include <taut/geometry/predicates/detail/term_windows.hpp>

namespace taut::detail {

template <class F>
TAUT_INLINE split_test<F> load_split(const test_arrays& tests, const std::uint64_t* rows) {
  return with_coordinate_type(tests.type(), [&](auto number) {
    return split_test<F>::of(tests.load<F, decltype(number)>(rows));
  });
}

/// The first pass on one test, which load(rows) gives: its sign, or open_sign.
template <class F, class Load>
TAUT_INLINE std::int8_t filter_test(const test_arrays& tests, std::size_t i, Load load) {
  constexpr auto open = static_cast<std::int64_t>(open_sign);
  std::int64_t found = open;
  if (std::uint64_t rows[F::points]; tests.find_rows(i, rows)) {
    const split_test<F> test = load(rows);
    const rounded_value plain = test.rounded();
    found = test.plain_code(plain);
    if (found == open && tests.mode != batch_mode::filter) {
      found = test.template refined_code<true>(plain);
    }
  }
  return static_cast<std::int8_t>(found);
}

/// Test i as C, which is dyadic or limb_span. Returns false, having told `tally`, if it is at
/// fault.
template <class F, class C>
TAUT_OUT_OF_LINE bool load_exactly(const test_arrays& tests, std::size_t i,
                                   indexed_test<F, C>& test, batch_tally& tally) {
  bool sound = tests.find_rows(i, test.indices);
  TAUT_NO_UNROLL
  for (int k = 0; sound && k < F::points * F::dimension; ++k) {
    const int point = k / F::dimension;
    sound = tests.arrays[point].read_exactly(test.indices[point], k % F::dimension,
                                             test.points.at[point][k % F::dimension]);
  }
  if (!sound) {
    tally.fault.report(i);
  }
  return sound;
}

/// f(F{}, C{}), for the batch's formula and the C that load_exactly takes.
template <class Use>
TAUT_INLINE void with_exact_types(const test_arrays& tests, Use f) {
  all_formulas::with(tests.formula, [&](auto formula) {
    if (tests.type() == coordinate_type::wide) {
      f(formula, limb_span{});
    } else {
      f(formula, dyadic{});
    }
  });
}

/// A result above open_sign says that the value is below 2^(this times the excess) in magnitude.
constexpr int mark_bits = 95;
static_assert(static_cast<int>(open_sign) + divide_up(widest_value, mark_bits) <= 127);

TAUT_INLINE int marked_bits(std::int8_t result) {
  return detail::min(mark_bits * (result - static_cast<int>(open_sign)), int{widest_value});
}

/// Of a test of doubles in fixed point, or open_sign. Long formulas need several primes otherwise.
template <class F>
TAUT_OUT_OF_LINE sign sign_in_words(const test_arrays& tests, std::size_t i) {
  std::uint64_t rows[F::points];
  if (!tests.find_rows(i, rows)) {
    return open_sign;
  }
  const fixed_point_test<F, 1> fixed{tests.load<F, double>(rows)};
  return fixed.fits() ? take_sign::of(fixed.value(), 0) : open_sign;
}

template <class F, class C>
TAUT_OUT_OF_LINE verdict start_test(const test_arrays& tests, std::size_t i, batch_tally& tally) {
  if constexpr (std::same_as<C, dyadic> && formula_bounds<F>::degree > 3) {
    if (tests.type() == coordinate_type::float64 && tests.system == arithmetic::automatic &&
        tests.mode != batch_mode::filter) {
      if (const sign found = sign_in_words<F>(tests, i); found != open_sign) {
        return {.value = found, .by = stage::residues};
      }
    }
  }
  indexed_test<F, C> test;
  if (!load_exactly(tests, i, test, tally)) {
    return {.by = stage::filter};
  }
  if (tests.system != arithmetic::automatic) {
    const integer_scale scale = make_integers(test.points, formula_bounds<F>::stretches);
    return {.bits = formula_bounds<F>::value_bits(scale.coordinate_bits)};
  }
  // Wide coordinates have no first pass, so the first of these stages is their filter.
  const bool only_filter = tests.mode == batch_mode::filter;
  const verdict found =
      only_filter && std::same_as<C, dyadic> ? verdict{} : narrow_stages(test.points);
  if (only_filter && found.by != stage::filter) {
    return {.by = stage::filter};
  }
  if constexpr (std::same_as<C, dyadic>) {
    if (found.by == stage::undecided) {
      return {.value = in_term_windows<take_sign>(test.points), .by = stage::wide};
    }
  }
  return found;
}

/// What one thread does for a test that the first pass left: it writes the sign, or a mark.
TAUT_INLINE stage run_narrow_stages(const test_arrays& tests, std::size_t i, batch_tally& tally) {
  verdict found;
  with_exact_types(tests, [&](auto formula, auto type) {
    found = start_test<decltype(formula), decltype(type)>(tests, i, tally);
  });
  tests.results[i] = static_cast<std::int8_t>(found.by == stage::undecided
                                                  ? static_cast<int>(open_sign) +
                                                        divide_up(found.bits, int{mark_bits})
                                                  : static_cast<int>(found.value));
  return found.by;
}

template <lane_group Group, class F, class C>
TAUT_OUT_OF_LINE sign wide_sign(const test_arrays& tests, std::size_t i, int bits,
                                batch_tally& tally) {
  indexed_test<F, C> test;
  load_exactly(tests, i, test, tally);
  make_integers(test.points, formula_bounds<F>::stretches);
  constexpr int widest = formula_bounds<F>::value_bits(coordinate_bits<double>);
  return tests.system == arithmetic::multi_modulus
             ? sign_in_residues<widest_value, Group>(test.points, bits)
             : sign_in_digits<widest, Group>(test.points, bits);
}

/// The sign of a test that has this mark. All threads of the group call this together.
template <lane_group Group>
TAUT_INLINE sign run_wide_stage(const test_arrays& tests, std::size_t i, std::int8_t mark,
                                batch_tally& tally) {
  sign found = sign::zero;
  with_exact_types(tests, [&](auto formula, auto type) {
    found = wide_sign<Group, decltype(formula), decltype(type)>(tests, i, marked_bits(mark), tally);
  });
  return found;
}

/// Test `i` from the exact stages on, by one host thread and counted in its own `tally`.
inline void finish_test(const test_arrays& tests, std::size_t i, batch_tally& tally) {
  const stage by = run_narrow_stages(tests, i, tally);
  tally.residues += by == stage::residues ? 1 : 0;
  tally.wide += by >= stage::wide ? 1 : 0;
  if (by == stage::undecided) {
    tests.results[i] =
        static_cast<std::int8_t>(run_wide_stage<thread_group>(tests, i, tests.results[i], tally));
  }
}

/// Whether a batch starts with the filters' pass. Its narrow stages then leave no marks.
inline bool has_first_pass(const test_arrays& tests) {
  return tests.system == arithmetic::automatic && tests.type() != coordinate_type::wide;
}

struct break_ties {
  test_arrays tests;
  batch_tally* tally;

  TAUT_INLINE void operator()(std::size_t i) const {
    if (tests.results[i] == 0) {
      with_exact_types(
          tests, [&](auto formula, auto type) { settle<decltype(formula), decltype(type)>(i); });
    }
  }

  template <class F, class C>
  TAUT_OUT_OF_LINE void settle([[maybe_unused]] std::size_t i) const {
    if constexpr (perturbable<F>) {
      if (indexed_test<F, C> test; load_exactly(tests, i, test, *tally)) {
        tests.results[i] = static_cast<std::int8_t>(break_tie<coordinate_bits<double>>(test));
      }
    }
  }
};

struct relate_segments {
  test_arrays tests;
  const std::int8_t* sides;
  batch_tally* tally;

  TAUT_INLINE void operator()(std::size_t i) const {
    const auto side = [&](int k) { return static_cast<sign>(sides[(k * tests.size) + i]); };
    tests.results[i] = static_cast<std::int8_t>(relation_of(side, [&] {
      return tests.type() == coordinate_type::wide ? collinear<limb_span>(i) : collinear<dyadic>(i);
    }));
  }

  template <class C>
  [[nodiscard]] TAUT_INLINE segment_relation collinear(std::size_t i) const {
    const test_arrays own = tests;  // Only this rare path then needs it in memory.
    indexed_test<segments_test, C> test;
    return load_exactly(own, i, test, *tally) ? collinear_relation(test.points)
                                              : segment_relation::disjoint;
  }
};

/// Queues the whole batch. decide(tests) must do so for the exact or filtered signs of a formula.
template <backend Backend, class Decide>
void queue_batch(Backend& backend, const test_arrays& tests, batch_tally* tally, Decide decide) {
  if (tests.formula != segments_number) {
    decide(tests);
  } else {
    const auto sides = allocate<std::int8_t>(backend, 4 * tests.size);
    for (int k = 0; k < 4 && tests.size != 0; ++k) {
      test_arrays side = tests;
      side.formula = all_formulas::number_of<orient2d_formula>();
      side.points = 3;
      side.results = sides.data() + (k * tests.size);
      for (int place = 0; place < 3; ++place) {
        side.slots[place] = segments_test::corner(k, place);
        side.arrays[place] = tests.arrays[side.slots[place]];
      }
      decide(side);
    }
    backend.for_each(tests.size, relate_segments{tests, sides.data(), tally});
  }
}

}  // namespace taut::detail
