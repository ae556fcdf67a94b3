// A batch of tests with its types reduced to tags, and the compiled calls that take one.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/cpu.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>
#include <taut/geometry/points/detail/any_points.hpp>
#include <taut/geometry/predicates/detail/segments.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut::detail {

enum class batch_mode : std::uint8_t { exact, filter, perturbed };

/// The `formula` of a batch of segments_test.
constexpr int segments_number = -1;

/// The widest coordinates that every predicate takes.
constexpr int most_predicate_limbs = 32;

struct test_arrays {
  const char* name = "";
  int formula = 0;  ///< Its place in all_formulas.
  int dimension = 0;
  int points = 0;

  /// With tuples, each is the one array of all points.
  point_layout arrays[most_test_points] = {};

  bool indexed = false;
  integer_layout tuples{};
  int tuple_width = 0;
  int slots[most_test_points] = {0, 1, 2, 3, 4};  ///< Each point's place in a tuple.

  std::size_t size = 0;
  std::int8_t* results = nullptr;
  arithmetic system = arithmetic::automatic;
  batch_mode mode = batch_mode::exact;

  template <class F>
  static test_arrays of() {
    constexpr int number =
        std::is_same_v<F, segments_test> ? segments_number : all_formulas::number_of<F>();
    return {F::name, number, F::dimension, F::points};
  }

  [[nodiscard]] TAUT_INLINE coordinate_kind kind() const { return arrays[0].kind; }

  /// Point k of test i is at this place in its array, unless that is out of range.
  [[nodiscard]] TAUT_INLINE std::uint64_t row(std::size_t i, int k) const {
    return indexed ? tuples[(i * tuple_width) + slots[k]] : i;
  }

  /// Returns false if a row is out of range.
  template <int Points>
  TAUT_INLINE bool find_rows(std::size_t i, std::uint64_t (&rows)[Points]) const {
    bool inside = true;
    TAUT_UNROLL_ALL
    for (int k = 0; k < Points; ++k) {
      rows[k] = row(i, k);
      inside = inside && rows[k] < arrays[0].size;
    }
    return inside;
  }

  /// C is the coordinates' own type.
  template <class F, class C>
  [[nodiscard]] TAUT_INLINE test_points<F, C> load(const std::uint64_t* rows) const {
    test_points<F, C> test;
    TAUT_UNROLL_ALL
    for (int k = 0; k < F::points * F::dimension; ++k) {
      const int point = k / F::dimension;
      test.at[point][k % F::dimension] =
          arrays[point].template at<C>(rows[point], k % F::dimension);
    }
    return test;
  }
};

stage_counts run_tests(cpu& executor, const test_arrays& tests, host_memory_tag memory);
stage_counts run_tests(gpu& executor, const test_arrays& tests, host_memory_tag memory);
stage_counts run_tests(gpu& executor, const test_arrays& tests, device_memory_tag memory);
void queue_tests(gpu& executor, const test_arrays& tests, device_span<std::uint64_t> status);

}  // namespace taut::detail
