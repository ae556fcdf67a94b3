#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "bench/gpu_baselines.hpp"
#include "bench/workload.hpp"
#include "support/cgal_predicates.hpp"
#include "support/test_table.hpp"

namespace taut::bench {
namespace {

double cgal_ms(const test_table& tests, std::size_t size) {
  std::vector<std::int8_t> answers(size);
  return median_wall_ms([&] { cgal_answers(tests.predicate(), tests.rows(), answers); });
}

measurement on_cpu(std::string_view family, std::size_t size) {
  const test_table tests{family, size};
  std::vector<std::int8_t> signs(size);
  cpu executor;
  return {.ms = median_wall_ms(
              [&] { tests.run<memory_space::host>(executor, tests.arrays().data(), signs); }),
          .baseline_ms = cgal_ms(tests, size),
          .verified = tests.differences_from_cgal(signs) == 0,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = tests.arrays().size_bytes()};
}

workload cpu_row(std::string_view name, std::string_view family) {
  return {name, 10'000'000, "cgal_all_threads", std::bind_front(on_cpu, family)};
}

#ifdef TAUT_HAS_CUDA
measurement on_gpu(std::string_view family, bool beside_cgal, std::size_t size) {
  const test_table tests{family, size};
  gpu executor;
  const device_buffer arrays{executor, tests.arrays()};
  device_buffer<std::int8_t> signs{executor, size};
  return {.ms = median_wall_ms(
              [&] { tests.run<memory_space::device>(executor, arrays.data(), signs); }),
          .baseline_ms =
              beside_cgal ? cgal_ms(tests, size)
                          : plain_determinant_ms(executor, tests.predicate(), arrays.data(), size),
          .verified = tests.differences_from_cgal(signs.to_host()) == 0,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = tests.arrays().size_bytes()};
}

workload gpu_row(std::string_view name, std::string_view family, std::size_t size = 50'000'000) {
  return {name, size, "plain_determinant", std::bind_front(on_gpu, family, false)};
}
#endif

}  // namespace

std::vector<workload> predicate_workloads() {
  return {
      cpu_row("orient2d/cpu/random", "orient2d-random"),
      cpu_row("orient2d/cpu/near_collinear", "orient2d-near"),
      cpu_row("predicates/cpu/orient3d_near", "orient3d-near"),
      cpu_row("predicates/cpu/incircle_near", "incircle-near"),
      cpu_row("predicates/cpu/insphere_near", "insphere-near"),
#ifdef TAUT_HAS_CUDA
      gpu_row("orient2d/gpu/random", "orient2d-random", large),
      gpu_row("orient2d/gpu/near_collinear", "orient2d-near", large),
      {"predicates/gpu/orient2d_wide", 10'000'000, "cgal_all_threads",
       std::bind_front(on_gpu, "orient2d-spread", true)},
      gpu_row("predicates/gpu/orient3d_random", "orient3d-random"),
      gpu_row("predicates/gpu/incircle_random", "incircle-random"),
      gpu_row("predicates/gpu/insphere_random", "insphere-random"),
      gpu_row("predicates/gpu/orient3d_near", "orient3d-near"),
      gpu_row("predicates/gpu/incircle_near", "incircle-near"),
      gpu_row("predicates/gpu/insphere_near", "insphere-near"),
      gpu_row("predicates/gpu/insphere_lattice", "insphere-lattice", 10'000'000),
      gpu_row("tails/gpu/insphere_ulps", "insphere-ulps", 10'000'000),
#endif
  };
}

bool soak(std::size_t count, bool on_device) {
  constexpr std::size_t chunk = 10'000'000;
  std::optional<gpu> device;
  if (on_device) {
    device.emplace();
  }
  cpu host;
  std::size_t all_differences = 0;
  for (const named_predicate& predicate : named_predicates()) {
    std::size_t compared = 0;
    std::size_t differences = 0;
    // CGAL takes far longer over the later families, so they get a smaller share.
    for (const auto& [way, divisor] :
         {std::pair{"near", 1}, {"lattice", 50}, {"ulps", 50}, {"scaled", 500}, {"spread", 500}}) {
      const std::size_t size = (count + divisor - 1) / divisor;
      for (std::size_t first = 0; first < size; first += chunk) {
        std::vector<std::int8_t> signs(std::min(chunk, size - first));
        const test_table tests{fmt::format("{}-{}", predicate.name, way), signs.size(),
                               2 + (first / chunk)};
        tests.run<memory_space::host>(device ? any_executor{*device} : any_executor{host},
                                      tests.arrays().data(), signs);
        compared += signs.size();
        differences += tests.differences_from_cgal(signs);
      }
    }
    fmt::print("{:12} {} tests, {} differ from CGAL's\n", predicate.name, compared, differences);
    static_cast<void>(std::fflush(stdout));
    all_differences += differences;
  }
  return all_differences == 0;
}

}  // namespace taut::bench
