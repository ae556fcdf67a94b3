// The compiled calls on tests in host memory, for the source files that instantiate them. Each of
// those supplies the cpu_backend's decide_tests for its coordinates.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>

namespace taut::detail {

/// What crosses the bus at a time, which bounds the memory that host input takes.
constexpr std::size_t upload_bytes = std::size_t{192} << 20;

template <any_coordinate T>
stage_counts orient2d_on_host(cpu& executor, const triples<T>& tests, std::span<sign> signs,
                              arithmetic system) {
  return host_call([&] {
    return orient2d_batch(executor_access::backend(executor), tests, signs.data(), signs.size(),
                          system);
  });
}

template <any_coordinate T>
stage_counts orient2d_from_host(gpu& executor, const triples<T>& tests, std::span<sign> signs,
                                arithmetic system) {
  using word = strided_points<T>::word;
  return host_call([&] {
    require_matching(tests, signs.size());
    cpu_backend& host = executor_access::backend(executor_access::host(executor));
    device_context& device = *executor_access::context(executor);
    const std::size_t words = tests.a.point_words();
    const std::size_t chunk = upload_bytes / (3 * words * sizeof(word));
    stage_counts total;
    for (std::size_t first = 0; first < signs.size(); first += chunk) {
      const std::size_t count = std::min(chunk, signs.size() - first);
      const auto staged = allocate<word>(host, 3 * count * words);
      const auto stage = [&](std::size_t i) {
        tests.a.copy_point(first + i, staged.data() + (i * words));
        tests.b.copy_point(first + i, staged.data() + ((count + i) * words));
        tests.c.copy_point(first + i, staged.data() + (((2 * count) + i) * words));
      };
      host.for_each(count, stage, words / 2);
      const device_buffer points{executor, std::span{staged.data(), staged.size()}};
      device_buffer<sign> found{executor, count};
      const auto part = [&](std::size_t k) {
        return tests.a.copies_at(points.data() + (k * count * words), count);
      };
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

}  // namespace taut::detail
