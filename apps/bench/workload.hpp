#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

namespace taut::bench {

struct measurement {
  double ms = 0;
  double baseline_ms = 0;
  bool verified = false;  ///< An independent check confirms the output of the last timed call.
  std::size_t scratch_bytes = 0;
  std::size_t input_bytes = 0;
};

struct workload {
  std::string_view name;
  std::size_t size;
  std::string_view baseline;
  std::function<measurement(std::size_t size)> run;
};

std::vector<workload> file_workloads();
std::vector<workload> cpu_workloads();
std::vector<workload> gpu_workloads();
std::vector<workload> cpu_sort_workloads();
std::vector<workload> gpu_sort_workloads();
std::vector<workload> wide_workloads();
std::vector<workload> number_workloads();
std::vector<workload> cpu_predicate_workloads();
std::vector<workload> gpu_predicate_workloads();
std::vector<workload> cpu_pipeline_workloads();
std::vector<workload> gpu_pipeline_workloads();
std::vector<workload> cpu_hull3_workloads();
std::vector<workload> gpu_hull3_workloads();

/// Compares at least `count` near-degenerate tests of each predicate with CGAL's answers, prints a
/// line for each, and returns whether none differed.
bool soak(std::size_t count, bool on_device);

/// The median of what `timed_ms` returns, after one call to warm up. It repeats for about half a
/// second, at least 3 and at most 101 times.
inline double median_ms(const std::function<double()>& timed_ms) {
  timed_ms();
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || (total < 500 && times.size() < 101);) {
    times.push_back(timed_ms());
    total += times.back();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// The same for the time on the clock that `call` takes, each time after `prepare`.
template <class Prepare, class Call>
double median_wall_ms(Prepare prepare, Call call) {
  return median_ms([&] {
    prepare();
    const auto start = std::chrono::steady_clock::now();
    call();
    const auto stop = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>{stop - start}.count();
  });
}

template <class Call>
double median_wall_ms(const Call& call) {
  return median_wall_ms([] {}, std::ref(call));
}

}  // namespace taut::bench
