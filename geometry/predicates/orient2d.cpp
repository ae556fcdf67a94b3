// Batched orient2d on points in host memory.
#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>
#include <taut/geometry/predicates/detail/filter_block.hpp>

namespace taut::detail {
namespace {

/// Tests filtered at a time: their 12 KB are still in the first cache for the exact stages.
constexpr std::size_t block_tests = 256;

/// Tests that cross the bus at a time, which bounds the memory that host input takes.
constexpr std::size_t upload_tests = std::size_t{1} << 22;

/// filter_block on `count` tests from `first`, whatever their type and layout.
template <coordinate T>
bool filter_tests(const triples<T>& tests, std::size_t first, std::size_t count, sign* signs) {
  if constexpr (std::same_as<T, double>) {
    if (tests.a.interleaved() && tests.b.interleaved() && tests.c.interleaved()) {
      const std::size_t at = 2 * first;
      return filter_block(tests.a.x + at, tests.b.x + at, tests.c.x + at, count, signs + first);
    }
  }
  // The filter starts from these same differences, so it may as well see a at the origin.
  static constexpr std::array<point2<double>, block_tests> origin{};
  std::array<point2<double>, block_tests> b;
  std::array<point2<double>, block_tests> c;
  for (std::size_t i = 0; i < count; ++i) {
    b[i] = difference(tests.b[first + i], tests.a[first + i]);
    c[i] = difference(tests.c[first + i], tests.a[first + i]);
  }
  const auto flat = [](const auto& points) { return strided(points.data(), points.size()).x; };
  return filter_block(flat(origin), flat(b), flat(c), count, signs + first);
}

template <coordinate T>
batch_tally decide_range(const triples<T> tests, std::size_t begin, std::size_t end, sign* signs,
                         arithmetic system) {
  batch_tally tally;
  std::size_t first = begin;
  while (system == arithmetic::automatic && end - first >= filter_block_step) {
    const std::size_t count =
        std::min(block_tests, (end - first) / filter_block_step * filter_block_step);
    if (filter_tests(tests, first, count, signs)) {
      for (std::size_t i = first; i < first + count; ++i) {
        if (signs[i] == sign::zero) {
          signs[i] = decide_test(tests, i, system, tally);
        }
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
