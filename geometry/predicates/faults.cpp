#include <locale>
#include <sstream>
#include <string>

#include <taut/core/errors.hpp>
#include <taut/geometry/predicates/detail/tally.hpp>

namespace taut::detail {
namespace {

template <class... Parts>
std::string message(const test_arrays& tests, const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << tests.name << ": ";
  (text << ... << parts);
  return text.str();
}

}  // namespace

void require_matching(const test_arrays& tests) {
  if (tests.indexed && tests.tuples.size != tests.size * tests.points) {
    throw invalid_input{message(tests, "there are ", tests.tuples.size, " indices, ", tests.points,
                                " to a test, but there is room for ", tests.size, " results")};
  }
  const point_array& first = tests.arrays[0];
  for (int k = 0; !tests.indexed && k < tests.points; ++k) {
    const point_array& array = tests.arrays[k];
    const auto name = static_cast<char>('a' + k);
    if (array.size != tests.size) {
      throw invalid_input{message(tests, "the lengths differ: array ", name, " has ", array.size,
                                  " points, but there is room for ", tests.size, " results")};
    }
    if (array.type != first.type) {
      throw invalid_input{
          message(tests, "the coordinates of array ", name, " have another type than those of a")};
    }
    if (array.limbs != first.limbs && tests.size != 0) {
      throw invalid_input{message(tests, "the widths differ: the coordinates of array ", name,
                                  " have ", array.limbs, " limbs, and those of a ", first.limbs)};
    }
  }
  if (first.limbs > most_predicate_limbs && !is_wide_orientation(tests)) {
    throw invalid_input{message(tests, "coordinates may have ", limb_bits * most_predicate_limbs,
                                " bits (616 decimal digits), not ", limb_bits * first.limbs)};
  }
}

void throw_fault(const test_arrays& tests, std::uint64_t index, integer_array tuple) {
  for (int k = 0; tests.indexed && k < tests.points; ++k) {
    if (tuple[k] >= tests.arrays[0].size) {
      const std::string value = tuple.is_signed
                                    ? std::to_string(static_cast<std::int64_t>(tuple[k]))
                                    : std::to_string(tuple[k]);
      throw invalid_input{message(tests, "test ", index, " has the index ", value,
                                  ", but there are ", tests.arrays[0].size, " points"),
                          index};
    }
  }
  throw invalid_input{message(tests, "test ", index, " has a coordinate that is NaN or infinite"),
                      index};
}

}  // namespace taut::detail
