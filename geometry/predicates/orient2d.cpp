// Batched orient2d on points in host memory.
#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/predicates/detail/host_calls.hpp>
#include <taut/geometry/predicates/detail/quick_block.hpp>

namespace taut::detail {
namespace {

/// Tests filtered at a time: their 12 KB are still in the first cache for the exact stages.
constexpr std::size_t block_tests = 256;

/// quick_block on `count` tests from `first`, whatever their type and layout.
template <coordinate T>
block_outcome quick_tests(const triples<T>& tests, std::size_t first, std::size_t count,
                          sign* signs) {
  if constexpr (std::same_as<T, double>) {
    if (tests.a.interleaved() && tests.b.interleaved() && tests.c.interleaved()) {
      const std::size_t at = 2 * first;
      return quick_block({tests.a.x + at, tests.b.x + at, tests.c.x + at, count, false},
                         signs + first);
    }
  }
  // A double does not hold every int64. But the filter starts from the rounded differences to a,
  // so it may as well see those, with a at the origin.
  constexpr bool rounded = std::same_as<T, std::int64_t>;
  std::array<std::array<point2<double>, block_tests>, 3> staged;
  for (std::size_t i = 0; i < count; ++i) {
    const point2<T> origin = rounded ? tests.a[first + i] : point2<T>{};
    staged[0][i] = difference(tests.a[first + i], origin);
    staged[1][i] = difference(tests.b[first + i], origin);
    staged[2][i] = difference(tests.c[first + i], origin);
  }
  const auto flat = [&](std::size_t k) { return strided(staged[k].data(), count).x; };
  return quick_block({flat(0), flat(1), flat(2), count, rounded}, signs + first);
}

template <coordinate T>
batch_tally decide_range(const triples<T> tests, std::size_t begin, std::size_t end, sign* signs,
                         arithmetic system) {
  batch_tally tally;
  std::size_t first = begin;
  while (system == arithmetic::automatic && end - first >= test_block::step) {
    const std::size_t count =
        std::min(block_tests, (end - first) / test_block::step * test_block::step);
    const block_outcome outcome = quick_tests(tests, first, count, signs);
    tally.residues += outcome.residues;
    for (std::size_t i = first; outcome.open && i < first + count; ++i) {
      if (signs[i] == open_sign) {
        signs[i] = decide_test(tests, i, system, tally);
      }
    }
    first += count;
  }
  for (std::size_t i = first; i < end; ++i) {
    signs[i] = decide_test(tests, i, system, tally);
  }
  return tally;
}

}  // namespace

template <coordinate T>
void decide_tests(cpu_backend& backend, const triples<T>& tests, sign* signs, arithmetic system,
                  batch_tally* tally) {
  const std::size_t weight = system == arithmetic::automatic ? 1 : 64;
  const auto decide = [&](std::size_t begin, std::size_t end) {
    tally->merge(decide_range(tests, begin, end, signs, system));
  };
  backend.for_each_range(tests.a.size, decide, weight);
}

TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE_HOST_CALLS)

}  // namespace taut::detail
