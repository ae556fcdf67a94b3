// The filters are the same scalar code as the GPU's, in loops that the compiler turns into vectors.
// Highway compiles them for each instruction set and picks one at run time.
#include <taut/geometry/predicates/detail/filter_block.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include <taut/geometry/predicates/detail/refined_filter.hpp>

// Older sets have no fused multiply-add, so they would gain little over the baseline.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "taut/geometry/predicates/filter_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::detail::HWY_NAMESPACE {
namespace {

/// An array for each coordinate of a test. An int64 is the sum of its high and its low part.
struct alignas(64) staged_block {
  double high[most_test_points][3][block_tests];
  double low[most_test_points][3][block_tests];
};

/// Points out of range become NaN.
template <class T>
HWY_INLINE void stage_axis(const point_array points, int axis, const std::uint64_t* rows,
                           double* HWY_RESTRICT high, double* HWY_RESTRICT low) {
  constexpr summands missing{std::numeric_limits<double>::quiet_NaN(), 0};
  for (std::size_t i = 0; i < block_tests; ++i) {
    const summands parts =
        rows[i] < points.size ? difference_parts(points.at<T>(rows[i], axis), T{}) : missing;
    high[i] = parts.first;
    if constexpr (std::same_as<T, std::int64_t>) {
      low[i] = parts.second;
    }
  }
}

HWY_NOINLINE void stage(const test_arrays& tests, std::size_t first, std::size_t count,
                        staged_block& block) {
  for (int k = 0; k < tests.points; ++k) {
    const point_array& points = tests.arrays[k];
    std::uint64_t rows[block_tests];
    for (std::size_t i = 0; i < block_tests; ++i) {
      rows[i] = tests.row(first + std::min(i, count - 1), k);
    }
    with_coordinate_type(points.type, [&]<class T>(T) {
      for (int axis = 0; axis < tests.dimension; ++axis) {
        stage_axis<T>(points, axis, rows, block.high[k][axis], block.low[k][axis]);
      }
    });
  }
}

/// A block is fetched in runs, since many prefetches at once would stall the arithmetic.
constexpr std::size_t run_tests = 16;

/// An array for each summand of each component.
template <class F>
struct summand_arrays {
  const double* first[components_of<F>];
  const double* second[components_of<F>];  ///< To be subtracted.

  summands operator()(int k, std::size_t i) const { return {first[k][i], -second[k][i]}; }
};

/// The same for a whole block of interleaved doubles, which need no copy.
template <class F>
struct interleaved_tests {
  const double* points[F::points];

  summands operator()(int k, std::size_t i) const {
    const arrow ends = F::vector(k / F::dimension);
    const std::size_t at = (F::dimension * i) + (k % F::dimension);
    return {points[ends.to][at], -points[ends.from][at]};
  }

  /// Of the run of tests that lies some blocks after the one from i.
  void prefetch(std::size_t i) const {
    constexpr std::size_t ahead = 2 * block_tests;  // Further, lines crowd the first cache.
    for (const double* const from : points) {
      for (std::size_t line = 0; line < run_tests * F::dimension; line += 8) {
        __builtin_prefetch(from + ((i + ahead) * F::dimension) + line);
      }
    }
  }
};

/// The difference of two int64s is that of their high parts plus that of their low parts.
void subtract_parts(const staged_block& block, arrow ends, int axis, double* HWY_RESTRICT first,
                    double* HWY_RESTRICT second) {
  for (std::size_t i = 0; i < block_tests; ++i) {
    first[i] = block.high[ends.to][axis][i] - block.high[ends.from][axis][i];
    second[i] = block.low[ends.from][axis][i] - block.low[ends.to][axis][i];
  }
}

/// parts(k, i) gives component k of test i. Returns whether any test is left open.
template <class F, bool Refined, class Parts>
HWY_NOINLINE HWY_FLATTEN bool filter_all(const Parts parts, std::int8_t* HWY_RESTRICT signs) {
  alignas(64) std::int64_t codes[block_tests];
  for (std::size_t run = 0; run < block_tests; run += run_tests) {
    if constexpr (!Refined && requires { parts.prefetch(run); }) {
      parts.prefetch(run);
    }
    for (std::size_t i = run; i < run + run_tests; ++i) {
      split_test<F> test;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < components_of<F>; ++k) {
        test.parts[k] = parts(k, i);
      }
      const rounded_value plain = test.rounded();
      codes[i] = Refined ? test.template refined_code<false>(plain) : test.plain_code(plain);
    }
  }
  std::uint8_t open = 0;
  for (std::size_t i = 0; i < block_tests; ++i) {
    signs[i] = static_cast<std::int8_t>(codes[i]);
    open |= signs[i] == static_cast<std::int8_t>(open_sign) ? 1 : 0;
  }
  return open != 0;
}

template <class F, class Parts>
bool filter_twice(const Parts& parts, batch_mode mode, std::int8_t* signs) {
  return filter_all<F, false>(parts, signs) &&
         (mode == batch_mode::filter || filter_all<F, true>(parts, signs));
}

template <class F>
bool filter_staged(const test_arrays& tests, std::size_t first, std::size_t count,
                   std::int8_t* signs) {
  staged_block block;
  stage(tests, first, count, block);
  alignas(64) double parts[components_of<F>][2][block_tests];
  summand_arrays<F> arrays;
  for (int k = 0; k < components_of<F>; ++k) {
    const arrow ends = F::vector(k / F::dimension);
    const int axis = k % F::dimension;
    const bool split = tests.type() == coordinate_type::int64;
    if (split) {
      subtract_parts(block, ends, axis, parts[k][0], parts[k][1]);
    }
    arrays.first[k] = split ? parts[k][0] : block.high[ends.to][axis];
    arrays.second[k] = split ? parts[k][1] : block.high[ends.from][axis];
  }
  return filter_twice<F>(arrays, tests.mode, signs);
}

bool filter_vectors(const test_arrays& tests, std::size_t first, std::size_t count) {
  alignas(64) std::int8_t signs[block_tests];
  bool open = true;
  all_formulas::with(tests.formula, [&]<class F>(F) {
    interleaved_tests<F> in_place;
    bool is_in_place = !tests.indexed && count == block_tests;
    for (int k = 0; k < F::points && is_in_place; ++k) {
      const point_array& points = tests.arrays[k];
      is_in_place = points.type == coordinate_type::float64 && points.interleaved();
      in_place.points[k] = static_cast<const double*>(points.rows(first, count).axes[0]);
    }
    open = is_in_place ? filter_twice<F>(in_place, tests.mode, signs)
                       : filter_staged<F>(tests, first, count, signs);
  });
  std::memcpy(tests.results + first, signs, count);
  return open;
}

}  // namespace
}  // namespace taut::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::detail {

HWY_EXPORT(filter_vectors);

bool filter_block(const test_arrays& tests, std::size_t first, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(filter_vectors)(tests, first, count);
}

}  // namespace taut::detail
#endif
