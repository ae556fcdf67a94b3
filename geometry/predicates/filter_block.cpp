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

template <int Dimension>
HWY_INLINE void stage_interleaved(const double* HWY_RESTRICT from,
                                  double (*HWY_RESTRICT to)[block_tests]) {
  constexpr std::size_t ahead = 4 * block_tests * Dimension;  // Far enough to cross pages.
  for (std::size_t line = 0; line < block_tests * Dimension; line += 8) {
    __builtin_prefetch(from + ahead + line);
  }
  for (std::size_t i = 0; i < block_tests; ++i) {
    for (int axis = 0; axis < Dimension; ++axis) {
      to[axis][i] = from[(Dimension * i) + axis];
    }
  }
}

HWY_NOINLINE void stage(const test_arrays& tests, std::size_t first, std::size_t count,
                        staged_block& block) {
  for (int k = 0; k < tests.points; ++k) {
    const point_array& points = tests.arrays[k];
    if (!tests.indexed && count == block_tests && points.type == coordinate_type::float64 &&
        points.interleaved()) {
      const double* const from =
          static_cast<const double*>(points.axes[0]) + (first * points.stride);
      (tests.dimension == 2 ? stage_interleaved<2> : stage_interleaved<3>)(from, block.high[k]);
      continue;
    }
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

/// An array for each summand of each component.
template <class F>
struct summand_arrays {
  const double* first[components_of<F>];
  const double* second[components_of<F>];  ///< To be subtracted.
};

/// The difference of two int64s is that of their high parts plus that of their low parts.
void subtract_parts(const staged_block& block, arrow ends, int axis, double* HWY_RESTRICT first,
                    double* HWY_RESTRICT second) {
  for (std::size_t i = 0; i < block_tests; ++i) {
    first[i] = block.high[ends.to][axis][i] - block.high[ends.from][axis][i];
    second[i] = block.low[ends.from][axis][i] - block.low[ends.to][axis][i];
  }
}

/// Returns whether any test is left open.
template <class F, bool Refined>
HWY_NOINLINE HWY_FLATTEN bool filter_all(const summand_arrays<F> arrays,
                                         std::int64_t* HWY_RESTRICT signs) {
  for (std::size_t i = 0; i < block_tests; ++i) {
    split_test<F> test;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < components_of<F>; ++k) {
      test.parts[k] = {arrays.first[k][i], -arrays.second[k][i]};
    }
    const rounded_value plain = test.rounded();
    signs[i] = Refined ? test.template refined_code<false>(plain) : test.plain_code(plain);
  }
  std::int64_t open = 0;
  for (std::size_t i = 0; i < block_tests; ++i) {
    open += signs[i] == static_cast<std::int64_t>(open_sign) ? 1 : 0;
  }
  return open != 0;
}

bool filter_vectors(const test_arrays& tests, std::size_t first, std::size_t count) {
  staged_block block;
  stage(tests, first, count, block);
  alignas(64) std::int64_t signs[block_tests];
  bool open = true;
  all_formulas::with(tests.formula, [&]<class F>(F) {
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
    open = filter_all<F, false>(arrays, signs) &&
           (tests.mode == batch_mode::filter || filter_all<F, true>(arrays, signs));
  });
  std::int8_t narrow[block_tests];
  for (std::size_t i = 0; i < block_tests; ++i) {
    narrow[i] = static_cast<std::int8_t>(signs[i]);
  }
  std::memcpy(tests.results + first, narrow, count);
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
