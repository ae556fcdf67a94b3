// taut-bench: times each workload beside its baseline, and checks what the timed call gave.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <taut/core/cpu.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

#include "bench/hull_plot.hpp"
#include "bench/number_systems.hpp"
#include "bench/sort_plots.hpp"
#include "bench/workload.hpp"
#include "io/bytes/output_file.hpp"

extern const char* const taut_commit;  // The build writes it.

namespace taut::bench {
namespace {

struct options {
  std::vector<std::string> prefixes;
  double size = 0;  ///< 0 keeps each workload's own.
  double soak = 0;
  bool json = false;
  std::string experiment;
  std::string output;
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

class runner {
 public:
  explicit runner(const options& chosen) : options_{&chosen} {}

  /// Runs those of `workloads` that were asked for, on the hardware that `device` names.
  void run(const std::vector<workload>& workloads, const std::string& device) {
    bool first = true;
    for (const workload& work : workloads) {
      if (!wanted(work)) {
        continue;
      }
      if (std::exchange(first, false) && !options_->json) {
        fmt::print("{}\n{:30} {:>10} {:>10} {:>18} {:>10} {:>8} {:>14} {}\n", device, "workload",
                   "n", "ms", "baseline", "ms", "ratio", "scratch/input", "verified");
      }
      const std::size_t size =
          options_->size == 0 ? work.size : static_cast<std::size_t>(options_->size);
      print(work, size, work.run(size), device);
      static_cast<void>(std::fflush(stdout));
    }
  }

  [[nodiscard]] bool wanted(const workload& work) const {
    return options_->prefixes.empty() ||
           std::ranges::any_of(options_->prefixes, [&](const std::string& prefix) {
             return work.name.starts_with(prefix);
           });
  }

  [[nodiscard]] int exit_status() const {
    if (ran_ == 0) {
      throw std::runtime_error{"no workload that can run here starts with the given names"};
    }
    return wrong_ == 0 ? 0 : 1;
  }

 private:
  void print(const workload& work, std::size_t size, const measurement& found,
             const std::string& device) {
    ++ran_;
    wrong_ += found.verified ? 0 : 1;
    if (options_->json) {
      fmt::print(
          R"({{"name": "{}", "n": {}, "ms": {:.6g}, "baseline": "{}", "baseline_ms": {:.6g}, )"
          R"("verified": {}, "scratch_bytes": {}, "input_bytes": {}, "device": {:?}, "commit": "{}"}})"
          "\n",
          work.name, size, found.ms, work.baseline, found.baseline_ms, found.verified,
          found.scratch_bytes, found.input_bytes, device, taut_commit);
    } else {
      fmt::print("{:30} {:>10} {:>10.3f} {:>18} {:>10.3f} {:>8.3g} {:>14.3g} {}\n", work.name, size,
                 found.ms, work.baseline, found.baseline_ms, found.ms / found.baseline_ms,
                 static_cast<double>(found.scratch_bytes) / static_cast<double>(found.input_bytes),
                 found.verified ? "yes" : "NO");
    }
  }

  const options* options_;
  int ran_ = 0;
  int wrong_ = 0;
};

/// The first GPU's name; or nothing, and why on standard error.
std::string gpu_name() {
  try {
    return devices().front().name;
  } catch (const device_error& absence) {
    fmt::print(stderr, "Only the CPU is used ({}).\n", absence.what());
    return {};
  }
}

std::vector<workload> joined(std::initializer_list<std::vector<workload>> lists) {
  std::vector<workload> all;
  for (const std::vector<workload>& list : lists) {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

/// Prints an experiment's figures, and draws them. Throws device_error without a GPU.
void run_experiment(const options& chosen) {
  const std::string device = devices().front().name;
  io::output_file out{chosen.output.empty() ? chosen.experiment + ".svg" : chosen.output};
#ifdef TAUT_HAS_CUDA
  const auto draw =
      std::map<std::string, plot (*)(const std::string&)>{{"hulls", hull_plot},
                                                          {"number-systems", orientation_plot},
                                                          {"sorting", sorting_plot},
                                                          {"groups", groups_plot}};
  const plot found = draw.at(chosen.experiment)(device);
  out.print("{}", found.svg());
  fmt::print("{}\n\n{}", cpu_name(), found.tables());
#endif
  out.commit();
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
  CLI::Option* const plotting =
      app.add_option("--plot", chosen.experiment, "In place of the workloads, draw an experiment")
          ->check(CLI::IsMember{{"hulls", "number-systems", "sorting", "groups"}})
          ->excludes("PREFIX", "--size", "--json", "--soak");
  app.add_option("-o,--output", chosen.output, "The SVG file; by default, the experiment's name")
      ->needs(plotting);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& outcome) {
    return app.exit(outcome) == 0 ? 0 : 2;
  }
  if (!chosen.experiment.empty()) {
    run_experiment(chosen);
    return 0;
  }
  const std::string device = gpu_name();
  if (chosen.soak != 0) {
    fmt::print("{}\n", device.empty() ? cpu_name() : device);
    return soak(static_cast<std::size_t>(chosen.soak), !device.empty()) ? 0 : 1;
  }
  runner running{chosen};
#ifdef TAUT_HAS_CUDA
  if (!device.empty()) {
    running.run(joined({gpu_predicate_workloads(), gpu_workloads(), gpu_sort_workloads(),
                        gpu_pipeline_workloads(), gpu_hull3_workloads(), wide_workloads(),
                        number_workloads()}),
                device);
  }
#endif
  running.run(joined({cpu_predicate_workloads(), cpu_workloads(), cpu_sort_workloads(),
                      cpu_pipeline_workloads(), cpu_hull3_workloads()}),
              cpu_name());
  running.run(file_workloads(), cpu_name());
  return running.exit_status();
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
