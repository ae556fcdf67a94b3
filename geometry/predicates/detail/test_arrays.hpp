// A batch of tests with its types reduced to tags, and the compiled calls that take one.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/any_points.hpp>
#include <taut/geometry/predicates/detail/segments.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut::detail {

enum class batch_mode : std::uint8_t { exact, filter, perturbed };

/// The `formula` of a batch of segments_test.
constexpr int segments_number = -1;

/// The widest coordinates that every predicate takes.
constexpr int most_predicate_limbs = 32;

/// A Call; see call.hpp.
struct test_arrays {
  template <memory_space>
  using result = stage_counts;
  static constexpr bool synchronizes = false;

  const char* name = "";
  int formula = 0;  ///< Its place in all_formulas.
  int dimension = 0;
  int points = 0;

  /// With tuples, each is the one array of all points.
  point_array arrays[most_test_points] = {};

  bool indexed = false;
  integer_array tuples{};
  int tuple_width = 0;
  int slots[most_test_points] = {0, 1, 2, 3, 4};  ///< Each point's place in a tuple.

  std::size_t size = 0;
  std::int8_t* results = nullptr;
  arithmetic system = arithmetic::automatic;
  batch_mode mode = batch_mode::exact;
  /// If set, the batch is only queued, and this word on the device tells of its first fault.
  std::uint64_t* status = nullptr;

  template <class F>
  static test_arrays of() {
    constexpr int number =
        std::is_same_v<F, segments_test> ? segments_number : all_formulas::number_of<F>();
    test_arrays tests;
    tests.name = F::name;
    tests.formula = number;
    tests.dimension = F::dimension;
    tests.points = F::points;
    return tests;
  }

  [[nodiscard]] TAUT_INLINE coordinate_type type() const { return arrays[0].type; }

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

/// The batch on `arrays`, one for each point of a test, whatever their frames.
template <memory_space Space>
stage_counts run_tests(executor_for<Space> executor, test_arrays tests,
                       std::span<const any_points<Space>> arrays);

/// Goes through a GPU in chunks.
stage_counts run_from_host(gpu& executor, const test_arrays& tests);

}  // namespace taut::detail
