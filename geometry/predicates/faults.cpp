#include <string>

#include <taut/core/errors.hpp>
#include <taut/geometry/predicates/detail/tally.hpp>

namespace taut::detail {
namespace {

[[noreturn]] void refuse(const test_arrays& tests, const std::string& why) {
  throw invalid_input{tests.name + (": " + why)};
}

}  // namespace

void require_matching(const test_arrays& tests) {
  using std::to_string;
  const std::string results = ", but there is room for " + to_string(tests.size) + " results";
  if (tests.indexed && tests.tuples.size != tests.size * tests.points) {
    refuse(tests, "there are " + to_string(tests.tuples.size) + " indices, " +
                      to_string(tests.points) + " to a test" + results);
  }
  const point_layout& first = tests.arrays[0];
  for (int k = 0; !tests.indexed && k < tests.points; ++k) {
    const point_layout& array = tests.arrays[k];
    const auto name = std::string{"array "} + static_cast<char>('a' + k);
    if (array.size != tests.size) {
      refuse(tests,
             "the lengths differ: " + name + " has " + to_string(array.size) + " points" + results);
    }
    if (array.kind != first.kind) {
      refuse(tests, "the coordinates of " + name + " have another type than those of a");
    }
    if (array.limbs != first.limbs && tests.size != 0) {
      refuse(tests, "the widths differ: the coordinates of " + name + " have " +
                        to_string(array.limbs) + " limbs, and those of a " +
                        to_string(first.limbs));
    }
  }
  if (first.limbs > most_predicate_limbs && !is_wide_orientation(tests)) {
    refuse(tests, "coordinates may have " + to_string(limb_bits * most_predicate_limbs) +
                      " bits (616 decimal digits), not " + to_string(limb_bits * first.limbs));
  }
}

void throw_fault(const test_arrays& tests, std::uint64_t index, integer_layout tuple) {
  const std::string place = tests.name + (": test " + std::to_string(index));
  for (int k = 0; tests.indexed && k < tests.points; ++k) {
    if (tuple[k] >= tests.arrays[0].size) {
      const std::string value = tuple.is_signed
                                    ? std::to_string(static_cast<std::int64_t>(tuple[k]))
                                    : std::to_string(tuple[k]);
      throw invalid_input{place + " has the index " + value + ", but there are " +
                              std::to_string(tests.arrays[0].size) + " points",
                          index};
    }
  }
  throw invalid_input{place + " has a coordinate that is NaN or infinite", index};
}

}  // namespace taut::detail
