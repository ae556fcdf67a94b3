// Batched orient2d on points in host memory.
#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>
#include <taut/geometry/predicates/detail/quick_block.hpp>

namespace taut::detail {
namespace {

/// Tests filtered at a time: their 12 KB are still in the first cache for the exact stages.
constexpr std::size_t block_tests = 256;

/// Tests that cross the bus at a time, which bounds the memory that host input takes.
constexpr std::size_t upload_tests = std::size_t{1} << 22;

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

template <coordinate T>
stage_counts orient2d_on_host(cpu& executor, const triples<T>& tests, std::span<sign> signs,
                              arithmetic system) {
  return host_call([&] {
    return orient2d_batch(executor_access::backend(executor), tests, signs.data(), signs.size(),
                          system);
  });
}

template <coordinate T>
stage_counts orient2d_from_host(gpu& executor, const triples<T>& tests, std::span<sign> signs,
                                arithmetic system) {
  return host_call([&] {
    require_equal_lengths(tests, signs.size());
    cpu_backend& host = executor_access::backend(executor_access::host(executor));
    device_context& device = *executor_access::context(executor);
    stage_counts total;
    for (std::size_t first = 0; first < signs.size(); first += upload_tests) {
      const std::size_t count = std::min(upload_tests, signs.size() - first);
      const auto staged = allocate<point2<T>>(host, 3 * count);
      host.for_each(count, [&, points = staged.data()](std::size_t i) {
        points[i] = tests.a[first + i];
        points[count + i] = tests.b[first + i];
        points[(2 * count) + i] = tests.c[first + i];
      });
      const device_buffer points{executor, std::span{staged.data(), staged.size()}};
      device_buffer<sign> found{executor, count};
      const auto part = [&](std::size_t k) { return strided(points.data() + (k * count), count); };
      try {
        const stage_counts counts =
            orient2d_on_device(executor, triples{part(0), part(1), part(2)}, found, system);
        total.filter += counts.filter;
        total.residues += counts.residues;
        total.wide += counts.wide;
      } catch (const invalid_input& fault) {
        throw_non_finite_test(first + fault.index().value_or(0));
      }
      device.download(&signs[first], found.data(), count * sizeof(sign));
    }
    return total;
  });
}

#define TAUT_INSTANTIATE(T)                                                                     \
  template stage_counts orient2d_on_host(cpu&, const triples<T>&, std::span<sign>, arithmetic); \
  template stage_counts orient2d_from_host(gpu&, const triples<T>&, std::span<sign>, arithmetic);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
