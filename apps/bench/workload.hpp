#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <string_view>
#include <vector>

namespace taut::testing {}

namespace taut::bench {

using namespace testing;  // The families and oracles in tests/support.

struct measurement {
  double ms = 0;
  double baseline_ms = 0;
  bool verified = false;  ///< An independent check confirms the output of the last timed call.
  std::size_t scratch_bytes = 0;
  std::size_t input_bytes = 0;
};

/// The size of most workloads that run at the speed of memory.
constexpr std::size_t large = 100'000'000;

struct workload {
  std::string_view name;
  std::size_t size;
  std::string_view baseline;
  std::function<measurement(std::size_t size)> run;

  [[nodiscard]] bool needs_gpu() const { return name.find("/gpu/") != std::string_view::npos; }
};

std::vector<workload> predicate_workloads();
std::vector<workload> single_workloads();
std::vector<workload> hull2_workloads();
std::vector<workload> sort_workloads();
std::vector<workload> pipeline_workloads();
std::vector<workload> hull3_workloads();
std::vector<workload> delaunay_workloads();
std::vector<workload> region_workloads();
std::vector<workload> value_workloads();
std::vector<workload> wide_workloads();
std::vector<workload> file_workloads();

/// Compares at least `count` near-degenerate tests of each predicate with CGAL's answers, prints a
/// line for each, and returns whether none differed.
bool soak(std::size_t count, bool on_device);

inline std::vector<std::uint32_t> first_indices(std::size_t size) {
  std::vector<std::uint32_t> indices(size);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// The time on the clock that one call takes.
template <class Call>
double wall_ms(Call&& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  const auto stop = std::chrono::steady_clock::now();
  return std::chrono::duration<double, std::milli>{stop - start}.count();
}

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
    return wall_ms(call);
  });
}

template <class Call>
double median_wall_ms(const Call& call) {
  return median_wall_ms([] {}, std::ref(call));
}

}  // namespace taut::bench
