#include "bench/sort_plots.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <future>
#include <stdexcept>
#include <utility>
#include <vector>

#include "bench/device_sort.hpp"

namespace taut::bench {
namespace {

/// Past this, one odd-even sort takes most of a minute.
constexpr double odd_even_limit = 1e7;

double verified(double ms, const device_sort<double>& work, std::size_t group) {
  if (!work.is_sorted_in_groups_of(group)) {
    throw std::runtime_error{"a sort in the experiment is wrong"};
  }
  return ms;
}

/// One run, since a repeat would let the processor learn a small input's branches.
double std_sort_ms(const families::key_distribution& family, std::size_t size) {
  std::vector<std::pair<double, std::uint32_t>> items(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    items[i] = {family.make({.seed = 1, .index = i, .count = size}), i};
  }
  const auto start = std::chrono::steady_clock::now();
  std::ranges::sort(items, [](auto a, auto b) { return a.first < b.first; });
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
      .count();
}

panel time_family(const families::key_distribution& family, const std::vector<double>& sizes) {
  auto one_thread = std::async(std::launch::async, [&] {
    curve times{"std::sort, one thread", {}};
    for (const double size : sizes) {
      times.points.push_back({size, std_sort_ms(family, static_cast<std::size_t>(size))});
    }
    return times;
  });
  panel made{std::string{family.name},
             {{"default", {}}, {"slice sort", {}}, {"odd-even", {}}, {"CUB's radix sort", {}}}};
  for (const double size : sizes) {
    device_sort<double> work{make_keys<double>(family.make, static_cast<std::size_t>(size))};
    using enum sort_method;
    for (std::size_t k = 0; const sort_method method : {automatic, slice, odd_even}) {
      if (method != odd_even || size <= odd_even_limit) {
        made.curves[k++].points.push_back(
            {size, verified(work.pairs_ms(method), work, work.input.size())});
      }
    }
    made.curves.back().points.push_back({size, cub_radix_sort_ms(work.executor, work.unsorted)});
  }
  made.curves.push_back(one_thread.get());
  return made;
}

}  // namespace

plot sorting_plot(const std::string& device) {
  plot made{.title = "Sorting doubles with 32-bit indices on " + device,
            .x_label = "keys",
            .y_label = "milliseconds",
            .x_ticks = {1e3, 1e4, 1e5, 1e6, 1e7, 1e8},
            .panels = {}};
  for (const char* name : {"uniform", "zipf", "sorted"}) {
    made.panels.push_back(time_family(families::key_family(name), made.x_ticks));
  }
  return made;
}

plot groups_plot(const std::string& device) {
  const std::vector<double> sizes{2, 4, 8, 16, 32, 64, 128, 512, 4096};
  device_sort<double> work{make_keys<double>(families::key_family("uniform").make, 10'000'000)};
  panel made{"10 million uniform doubles with 32-bit indices",
             {{"odd-even, in warps up to 32 and then in blocks", {}}, {"slices, in blocks", {}}}};
  for (const double size : sizes) {
    const auto group = static_cast<std::size_t>(size);
    const device_buffer offsets = work.groups_of(group);
    auto job =
        detail::segmented(detail::job_for(work.keys, work.order, sort_method::odd_even), offsets);
    for (curve& times : made.curves) {
      const double ms = work.ms([&] { call_sort(work.executor, job, std::true_type{}); });
      times.points.push_back({size, verified(ms, work, group)});
      job.method = sort_method::slice;
      job.tuning.tiny = 1;
    }
  }
  return {.title = "Sorting segments on " + device,
          .x_label = "keys in a segment",
          .y_label = "milliseconds",
          .x_ticks = sizes,
          .panels = {made}};
}

}  // namespace taut::bench
