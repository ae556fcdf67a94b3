#include "bench/experiments.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <future>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "bench/device_sort.hpp"
#include "support/sort_probe.hpp"

namespace taut::bench {
namespace {

constexpr std::array key_counts{1e3, 1e4, 1e5, 1e6, 1e7, 1e8};

/// Past this, one odd-even sort takes most of a minute.
constexpr double odd_even_limit = 1e7;

measurement verified_run(const std::vector<workload>& all, std::string_view name, double size) {
  const measurement found =
      std::ranges::find(all, name, &workload::name)->run(static_cast<std::size_t>(size));
  if (!found.verified) {
    throw std::runtime_error{fmt::format("{} is wrong for {} points", name, size)};
  }
  return found;
}

double verified(double ms, const device_sort<double>& work, std::size_t group) {
  if (!work.is_sorted_in_groups_of(group)) {
    throw std::runtime_error{"a sort in the experiment is wrong"};
  }
  return ms;
}

/// One run, since a repeat would let the processor learn a small input's branches.
double std_sort_ms(const std::vector<double>& keys) {
  std::vector<std::pair<double, std::uint32_t>> items(keys.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    items[i] = {keys[i], i};
  }
  return wall_ms(
      [&] { std::ranges::sort(items, [](auto a, auto b) { return a.first < b.first; }); });
}

void time_sorts(std::string_view family) {
  auto one_thread = std::async(std::launch::async, [&] {
    std::array<double, key_counts.size()> times{};
    std::ranges::transform(key_counts, times.begin(), [&](double size) {
      return std_sort_ms(make_keys(family, static_cast<std::size_t>(size)));
    });
    return times;
  });
  for (const double size : key_counts) {
    device_sort<double> work{make_keys(family, static_cast<std::size_t>(size))};
    using enum sort_method;
    for (const auto& [curve, method] :
         {std::pair{"default", automatic}, {"slice sort", slice}, {"odd-even", odd_even}}) {
      if (method != odd_even || size <= odd_even_limit) {
        print_point(family, curve, size, verified(work.pairs_ms(method), work, work.input.size()));
      }
    }
    print_point(family, "CUB's radix sort", size, cub_radix_sort_ms(work.executor, work.unsorted));
  }
  for (std::size_t k = 0; const double ms : one_thread.get()) {
    print_point(family, "std::sort, one thread", key_counts.at(k++), ms);
  }
}

}  // namespace

void print_labels(std::string_view title, std::string_view x_label, std::string_view y_label) {
  fmt::print("{{\"title\": {:?}, \"x_label\": {:?}, \"y_label\": {:?}}}\n", title, x_label,
             y_label);
}

void print_point(std::string_view panel, std::string_view curve, double x, double y) {
  fmt::print("{{\"panel\": {:?}, \"curve\": {:?}, \"x\": {}, \"y\": {:.6g}}}\n", panel, curve, x,
             y);
}

void hulls_experiment(const std::string& device) {
  print_labels("The time for a convex hull", "Points", "Milliseconds");
  for (const double size : {1e4, 1e5, 1e6, 1e7}) {
    const auto print = [&](const char* panel, const measurement& on_gpu,
                           const measurement& on_cpu) {
      print_point(panel, "taut on an " + device, size, on_gpu.ms);
      print_point(panel, "CGAL (2D) or Qhull (3D), on one thread", size, on_gpu.baseline_ms);
      print_point(panel, fmt::format("taut on {} threads", cpu{}.threads()), size, on_cpu.ms);
    };
    print("Points in a disk, beside CGAL",
          verified_run(hull2_workloads(), "hull2/gpu/small_disk", size),
          verified_run(hull2_workloads(), "hull2/cpu/disk", size));
    print("Points in a ball, beside Qhull", verified_run(hull3_workloads(), "hull3/gpu/ball", size),
          verified_run(hull3_workloads(), "hull3/cpu/ball", size));
  }
}

void sorting_experiment(const std::string& device) {
  print_labels("Sorting doubles with 32-bit indices on " + device, "keys", "milliseconds");
  for (const char* family : {"uniform", "zipf", "sorted"}) {
    time_sorts(family);
  }
}

void groups_experiment(const std::string& device) {
  print_labels("Sorting segments on " + device, "keys in a segment", "milliseconds");
  device_sort<double> work{make_keys("uniform", 10'000'000)};
  for (const int group : {2, 4, 8, 16, 32, 64, 128, 512, 4096}) {
    const device_buffer offsets{work.executor, even_offsets(group, work.input.size())};
    const auto time = [&](const char* curve, auto sort) {
      print_point("10 million uniform doubles with 32-bit indices", curve, group,
                  verified(work.ms(sort), work, group));
    };
    time("odd-even, in warps up to 32 and then in blocks", [&] {
      segmented_sort_pairs(work.executor, work.keys, work.order, offsets, sort_method::odd_even);
    });
    time("slices, in blocks",
         [&] { sort_segments_in_blocks(work.executor, work.keys, work.order, offsets); });
  }
}

}  // namespace taut::bench
