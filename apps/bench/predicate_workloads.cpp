#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <taut/geometry/kit/detail/test_families.hpp>

#include "bench/gpu_baselines.hpp"
#include "bench/test_table.hpp"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

measurement on_cpu(std::string_view family, std::size_t size) {
  const test_table tests{family, size};
  std::vector<std::int8_t> signs(size);
  cpu executor;
  return {.ms = median_wall_ms(
              [&] { tests.run<memory_space::host>(executor, tests.arrays().data(), signs); }),
          .baseline_ms = tests.cgal_ms(),
          .verified = tests.differences_from_cgal(signs) == 0,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = tests.arrays().size_bytes()};
}

#ifdef TAUT_HAS_CUDA
measurement on_gpu(std::string_view family, bool beside_cgal, std::size_t size) {
  const test_table tests{family, size};
  gpu executor;
  const device_buffer arrays{executor, tests.arrays()};
  device_buffer<std::int8_t> signs{executor, size};
  return {.ms = median_wall_ms(
              [&] { tests.run<memory_space::device>(executor, arrays.data(), signs); }),
          .baseline_ms = beside_cgal ? tests.cgal_ms()
                                     : plain_determinant_ms(
                                           executor,
                                           static_cast<int>(&find_predicate(tests.predicate()) -
                                                            named_predicates().data()),
                                           arrays.data(), size),
          .verified = tests.differences_from_cgal(signs.to_host()) == 0,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = tests.arrays().size_bytes()};
}
#endif

}  // namespace

std::vector<workload> cpu_predicate_workloads() {
  const auto row = [](std::string_view name, std::string_view family) {
    return workload{name, 10'000'000, "cgal_all_threads", std::bind_front(on_cpu, family)};
  };
  return {row("orient2d/cpu/random", "orient2d-random"),
          row("orient2d/cpu/near_collinear", "orient2d-near"),
          row("predicates/cpu/orient3d_near", "orient3d-near"),
          row("predicates/cpu/incircle_near", "incircle-near"),
          row("predicates/cpu/insphere_near", "insphere-near")};
}

#ifdef TAUT_HAS_CUDA
std::vector<workload> gpu_predicate_workloads() {
  const auto row = [](std::string_view name, std::string_view family,
                      std::size_t size = 50'000'000) {
    return workload{name, size, "plain_determinant", std::bind_front(on_gpu, family, false)};
  };
  return {row("orient2d/gpu/random", "orient2d-random", 100'000'000),
          row("orient2d/gpu/near_collinear", "orient2d-near", 100'000'000),
          {"predicates/gpu/orient2d_wide", 10'000'000, "cgal_all_threads",
           std::bind_front(on_gpu, "orient2d-spread", true)},
          row("predicates/gpu/orient3d_random", "orient3d-random"),
          row("predicates/gpu/incircle_random", "incircle-random"),
          row("predicates/gpu/insphere_random", "insphere-random"),
          row("predicates/gpu/orient3d_near", "orient3d-near"),
          row("predicates/gpu/incircle_near", "incircle-near"),
          row("predicates/gpu/insphere_near", "insphere-near"),
          row("predicates/gpu/insphere_lattice", "insphere-lattice", 10'000'000),
          row("predicates/gpu/insphere_ulps", "insphere-ulps", 10'000'000)};
}
#endif

bool soak(std::size_t count, bool on_device) {
  constexpr std::size_t chunk = 10'000'000;
  std::optional<gpu> device;
  if (on_device) {
    device.emplace();
  }
  cpu host;
  std::size_t all_differences = 0;
  for (const families::predicate_figure& figure : families::predicate_figures) {
    std::size_t compared = 0;
    std::size_t differences = 0;
    // CGAL takes far longer over the later families, so they get a smaller share.
    for (const auto& [way, divisor] :
         {std::pair{"near", 1}, {"lattice", 50}, {"ulps", 50}, {"scaled", 500}, {"spread", 500}}) {
      const auto size = detail::divide_up<std::size_t>(count, divisor);
      for (std::size_t first = 0; first < size; first += chunk) {
        std::vector<std::int8_t> signs(std::min(chunk, size - first));
        const test_table tests{fmt::format("{}-{}", figure.name, way), signs.size(),
                               2 + (first / chunk)};
        tests.run<memory_space::host>(device ? any_executor{*device} : any_executor{host},
                                      tests.arrays().data(), signs);
        compared += signs.size();
        differences += tests.differences_from_cgal(signs);
      }
    }
    fmt::print("{:12} {} tests, {} differ from CGAL's\n", figure.name, compared, differences);
    static_cast<void>(std::fflush(stdout));
    all_differences += differences;
  }
  return all_differences == 0;
}

}  // namespace taut::bench
