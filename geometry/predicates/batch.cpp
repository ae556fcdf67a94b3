// Batches of tests in host memory.
#include <taut/geometry/predicates/detail/batch.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <taut/core/detail/compile_call.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/predicates/detail/filter_block.hpp>
#include <taut/geometry/predicates/detail/wide_orient2d.hpp>

namespace taut::detail {
namespace {

void decide_tests(cpu_backend& backend, const test_arrays& tests, batch_tally* tally) {
  if (is_wide_orientation(tests)) {
    orient_wide(backend, tests, tally);
    return;
  }
  const bool filtered = has_first_pass(tests);
  const auto decide = [&](std::size_t begin, std::size_t end) {
    batch_tally own;
    for (std::size_t first = begin * block_tests; first < end * block_tests; first += block_tests) {
      const std::size_t count = std::min(block_tests, tests.size - first);
      const bool open = !filtered || filter_block(tests, first, count);
      for (std::size_t i = first; open && i < first + count; ++i) {
        if (!filtered || static_cast<sign>(tests.results[i]) == open_sign) {
          finish_test(tests, i, own);
        }
      }
    }
    tally->merge(own);
  };
  backend.for_each_range(divide_up(tests.size, block_tests), decide,
                         (filtered ? 1 : 64) * block_tests);
}

void finish_on_host(cpu_backend& backend, const test_arrays& tests, batch_tally& tally) {
  if (tally.fault.found()) {
    throw_fault(tests, tally.fault.index(), tests.tuples.from(tally.fault.index() * tests.points));
  }
  if (tests.mode == batch_mode::perturbed) {
    backend.for_each(tests.size, break_ties{tests, &tally}, 16);
  }
}

/// Copies the points of `count` tests from `first` to `target`, an array for each place in a test.
/// Those out of range become zeros.
void gather_points(cpu_backend& backend, const test_arrays& tests, std::size_t first,
                   std::size_t count, std::byte* target, first_index& fault) {
  const std::size_t bytes = tests.arrays[0].coordinate_bytes();
  const auto copy = [&](std::size_t i) {
    for (int k = 0; k < tests.points; ++k) {
      const std::uint64_t row = tests.row(first + i, k);
      std::byte* const point = target + (((k * count) + i) * tests.dimension * bytes);
      if (row >= tests.arrays[k].size) {
        fault.report(first + i);
        std::memset(point, 0, tests.dimension * bytes);
        continue;
      }
      tests.arrays[k].copy_point(row, point);
    }
  };
  backend.for_each(count, copy, bytes / 4);
}

}  // namespace

stage_counts run(call<cpu_backend>& on, const test_arrays& tests) {
  require_matching(tests);
  batch_tally tally;
  queue_batch(on.backend, tests, &tally,
              [&](const test_arrays& part) { decide_tests(on.backend, part, &tally); });
  finish_on_host(on.backend, tests, tally);
  return tally.counts(tests);
}

stage_counts run_from_host(gpu& executor, const test_arrays& tests) {
  require_matching(tests);
  cpu_backend& host = host_of(executor);
  const std::size_t point_bytes = tests.dimension * tests.arrays[0].coordinate_bytes();
  const std::size_t chunk = upload_chunk(executor, (tests.points * point_bytes) + 5);
  batch_tally tally;
  for (std::size_t first = 0; first < tests.size && !tally.fault.found(); first += chunk) {
    test_arrays part = tests;
    part.size = std::min(chunk, tests.size - first);
    part.indexed = false;
    part.mode = tests.mode == batch_mode::filter ? tests.mode : batch_mode::exact;
    const auto staged = allocate<std::byte>(host, tests.points * part.size * point_bytes);
    gather_points(host, tests, first, part.size, staged.data(), tally.fault);
    const device_buffer points{executor, std::span{staged.data(), staged.size()}};
    device_buffer<std::int8_t> found{executor, part.size};
    part.results = found.data();
    for (int k = 0; k < tests.points; ++k) {
      part.arrays[k] =
          tests.arrays[k].copies_at(points.data() + (k * part.size * point_bytes), part.size);
    }
    try {
      const stage_counts counts = run_on_gpu(executor, part);
      tally.residues += counts.residues;
      tally.wide += counts.wide;
    } catch (const invalid_input& fault) {
      tally.fault.report(first + fault.index().value_or(0));
    }
    download(executor, tests.results + first, found.data(), part.size);
  }
  finish_on_host(host, tests, tally);
  return tally.counts(tests);
}

template <memory_space Space>
stage_counts run_tests(executor_for<Space> executor, test_arrays tests,
                       std::span<const any_points<Space>> arrays) {
  std::ranges::copy(arrays, tests.arrays);
  // A unit that all share changes no sign.
  const auto is_plain = [&](const any_points<Space>& array) {
    return !has_axis_frames(array.frame) && array.frame == arrays[0].frame;
  };
  if (std::ranges::all_of(arrays, is_plain)) {
    return perform<Space>(executor, tests);
  }
  return host_call(tests.name, [&] {
    std::vector<point_buffer> copies;
    for (const any_points<Space>& array : arrays.first(tests.indexed ? 1 : tests.points)) {
      copies.push_back(fetch<Space>(executor, array));
      require_finite(host_of(executor), tests.name, tests.indexed ? "point" : "test",
                     copies.back().view());
    }
    const auto exact = placed<Space>(
        executor,
        as_wide(cores_of(executor), std::vector<any_host_points>(copies.begin(), copies.end())));
    for (std::size_t k = 0, first = 0; k < arrays.size(); ++k) {
      tests.arrays[k] = exact.view().rows(first, arrays[k].size);
      first += tests.indexed ? 0 : arrays[k].size;
    }
    return perform<Space>(executor, tests);
  });
}

template stage_counts run_tests<memory_space::host>(any_executor, test_arrays,
                                                    std::span<const any_host_points>);
template stage_counts run_tests<memory_space::device>(gpu&, test_arrays,
                                                      std::span<const any_device_points>);
TAUT_COMPILE_CALL(test_arrays);

}  // namespace taut::detail
