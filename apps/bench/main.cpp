// taut-bench: times each workload beside its baseline, and checks what the timed call gave.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <taut/core/cpu.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

#include "bench/experiments.hpp"
#include "bench/workload.hpp"

extern const char* const taut_commit;  // The build writes it.

namespace taut::bench {
namespace {

struct options {
  std::vector<std::string> prefixes;
  double size = 0;  ///< 0 keeps each workload's own.
  double soak = 0;
  bool json = false;
  std::string experiment;
};

std::string cpu_name() {
  std::ifstream description{"/proc/cpuinfo"};
  std::string line;
  while (std::getline(description, line) && !line.starts_with("model name")) {
  }
  const std::size_t colon = line.find(": ");
  return fmt::format("{}, {} threads, {}",
                     colon == std::string::npos ? "CPU" : line.substr(colon + 2), cpu{}.threads(),
                     vector_instructions());
}

void print_row(const workload& work, std::size_t size, const measurement& found,
               const std::string& device, bool json) {
  if (json) {
    fmt::print(R"({{"name": "{}", "n": {}, "ms": {:.6g}, "baseline": "{}", "baseline_ms": {:.6g}, )"
               R"("verified": {}, "scratch_bytes": {}, "input_bytes": {}, "device": {:?}, )"
               R"("commit": "{}"}})"
               "\n",
               work.name, size, found.ms, work.baseline, found.baseline_ms, found.verified,
               found.scratch_bytes, found.input_bytes, device, taut_commit);
  } else {
    fmt::print("{:30} {:>10} {:>10.3f} {:>18} {:>10.3f} {:>8.3g} {:>14.3g} {}\n", work.name, size,
               found.ms, work.baseline, found.baseline_ms, found.ms / found.baseline_ms,
               static_cast<double>(found.scratch_bytes) / static_cast<double>(found.input_bytes),
               found.verified ? "yes" : "NO");
  }
  static_cast<void>(std::fflush(stdout));
}

/// In the order of the output: the GPU's, if there is one, and then the CPU's.
std::vector<workload> chosen_workloads(const options& chosen, bool has_gpu) {
  std::vector<workload> all;
  for (const auto list : {predicate_workloads, hull2_workloads, sort_workloads, pipeline_workloads,
                          hull3_workloads, delaunay_workloads, region_workloads, value_workloads,
#ifdef TAUT_HAS_CUDA
                          wide_workloads,
#endif
                          single_workloads, file_workloads}) {
    std::ranges::copy_if(list(), std::back_inserter(all), [&](const workload& work) {
      const auto starts = [&](const std::string& prefix) { return work.name.starts_with(prefix); };
      return (has_gpu || !work.needs_gpu()) &&
             (chosen.prefixes.empty() || std::ranges::any_of(chosen.prefixes, starts));
    });
  }
  if (all.empty()) {
    throw std::runtime_error{"no workload that can run here starts with the given names"};
  }
  std::ranges::stable_partition(all, &workload::needs_gpu);
  return all;
}

/// Returns whether all results were right. An empty `gpu_name` means that there is no GPU.
bool run_workloads(const options& chosen, const std::string& gpu_name) {
  bool right = true;
  std::string heading;
  for (const workload& work : chosen_workloads(chosen, !gpu_name.empty())) {
    const std::string device = work.needs_gpu() ? gpu_name : cpu_name();
    if (!chosen.json && std::exchange(heading, device) != device) {
      fmt::print("{}\n{:30} {:>10} {:>10} {:>18} {:>10} {:>8} {:>14} {}\n", device, "workload", "n",
                 "ms", "baseline", "ms", "ratio", "scratch/input", "verified");
    }
    const std::size_t size = chosen.size == 0 ? work.size : static_cast<std::size_t>(chosen.size);
    const measurement found = work.run(size);
    print_row(work, size, found, device, chosen.json);
    right = right && found.verified;
  }
  return right;
}

/// The first GPU's name; or nothing, and why on standard error.
std::string gpu_name() {
  try {
    return devices().front().name;
  } catch (const device_error& absence) {
    fmt::print(stderr, "Only the CPU is used ({}).\n", absence.what());
    return {};
  }
}

/// Throws device_error without a GPU.
void run_experiment(const std::string& name) {
  const std::string device = devices().front().name;
  fmt::print("{{\"plot\": {:?}, \"device\": {:?}, \"host\": {:?}, \"commit\": \"{}\"}}\n", name,
             device, cpu_name(), taut_commit);
#ifdef TAUT_HAS_CUDA
  const std::map<std::string, void (*)(const std::string&)> experiments{
      {"hulls", hulls_experiment},
      {"number-systems", number_systems_experiment},
      {"sorting", sorting_experiment},
      {"groups", groups_experiment}};
  experiments.at(name)(device);
#endif
}

int run(int argc, const char* const* argv) {
  options chosen;
  CLI::App app{"Times each workload beside its baseline. Exits with 1 if a result is wrong.",
               "taut-bench"};
  app.add_option("PREFIX", chosen.prefixes,
                 "Only workloads whose names start so, such as hull2/gpu/");
  app.add_option("-n,--size", chosen.size, "Points or tests in every workload, such as 1e6")
      ->check(CLI::Range(1.0, 4e9));
  app.add_flag("--json", chosen.json, "One JSON object a line, in place of the table");
  app.add_option(
         "--soak", chosen.soak,
         "In place of the workloads, compare this many hard tests of each predicate with CGAL")
      ->check(CLI::Range(1.0, 1e15))
      ->excludes("PREFIX", "--size", "--json");
  app.add_option("--plot", chosen.experiment,
                 "In place of the workloads, print the points of a plot as JSON lines")
      ->check(CLI::IsMember{{"hulls", "number-systems", "sorting", "groups"}})
      ->excludes("PREFIX", "--size", "--json", "--soak");
  app.footer("./run bench --plot NAME [-o FILE] draws those points, with apps/bench/plot.py.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& outcome) {
    return app.exit(outcome) == 0 ? 0 : 2;
  }
  if (!chosen.experiment.empty()) {
    run_experiment(chosen.experiment);
    return 0;
  }
  const std::string device = gpu_name();
  if (chosen.soak != 0) {
    fmt::print("{}\n", device.empty() ? cpu_name() : device);
    return soak(static_cast<std::size_t>(chosen.soak), !device.empty()) ? 0 : 1;
  }
  return run_workloads(chosen, device) ? 0 : 1;
}

}  // namespace
}  // namespace taut::bench

int main(int argc, char** argv) {
  try {
    return taut::bench::run(argc, argv);
  } catch (const std::exception& fault) {
    static_cast<void>(std::fprintf(stderr, "taut-bench: %s\n", fault.what()));
    return 2;
  }
}
