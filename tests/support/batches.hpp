// Batches of any predicate on the back end under test.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/kit/detail/test_families.hpp>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::testing {

using answers = std::vector<std::int8_t>;

/// A family's tests, and CGAL's answers.
struct known_tests {
  known_tests(std::string_view predicate_name, std::string_view way, std::size_t count);

  std::string predicate;
  std::vector<double> coordinates;
  answers want;

  /// Fails on the first answer that differs, and shows its test.
  void require(const answers& got) const;
};

struct batch_case {
  arithmetic system = arithmetic::automatic;
  detail::batch_mode mode = detail::batch_mode::exact;
  std::vector<std::int32_t> tuples{};  ///< With these, the coordinates are one array of points.
  int limbs = 0;                       ///< With these, they are the limbs of wide integers.
};

struct batch_outcome {
  answers results;
  stage_counts counts;
};

batch_outcome run_batch(std::string_view predicate, std::span<const std::byte> coordinates,
                        coordinate_type kind, const batch_case& how);

template <class T>
batch_outcome run_batch(std::string_view predicate, const std::vector<T>& coordinates,
                        const batch_case& how = {}) {
  using type = std::conditional_t<coordinate<T>, T, detail::limb_span>;
  return run_batch(predicate, std::as_bytes(std::span{coordinates}),
                   detail::coordinate_type_of<type>(), how);
}

/// What a GPU does with a batch, one thread's work at a time and in a shuffled order.
stage_counts run_as_on_gpu(const detail::test_arrays& tests);

}  // namespace taut::testing
