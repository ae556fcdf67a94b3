#include "bench/hull_plot.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include <taut/core/cpu.hpp>

#include "bench/workload.hpp"

namespace taut::bench {
namespace {

measurement verified_run(const std::vector<workload>& all, std::string_view name, double size) {
  const measurement found =
      std::ranges::find(all, name, &workload::name)->run(static_cast<std::size_t>(size));
  if (!found.verified) {
    throw std::runtime_error{fmt::format("{} is wrong for {} points", name, size)};
  }
  return found;
}

void add_size(panel& part, double size, const measurement& on_gpu, const measurement& on_cpu) {
  part.curves.at(0).points.push_back({size, on_gpu.ms});
  part.curves.at(1).points.push_back({size, on_gpu.baseline_ms});
  part.curves.at(2).points.push_back({size, on_cpu.ms});
}

}  // namespace

plot hull_plot(const std::string& device) {
  const std::vector<curve> curves{{"taut on an " + device, {}},
                                  {"CGAL (2D) or Qhull (3D), on one thread", {}},
                                  {fmt::format("taut on {} threads", cpu{}.threads()), {}}};
  const std::vector<double> sizes{1e4, 1e5, 1e6, 1e7};
  panel plane{"Points in a disk, beside CGAL", curves};
  panel space{"Points in a ball, beside Qhull", curves};
  for (const double size : sizes) {
    add_size(plane, size, verified_run(gpu_workloads(), "hull2/gpu/small_disk", size),
             verified_run(cpu_workloads(), "hull2/cpu/disk", size));
    add_size(space, size, verified_run(gpu_hull3_workloads(), "hull3/gpu/ball", size),
             verified_run(cpu_hull3_workloads(), "hull3/cpu/ball", size));
  }
  return {"The time for a convex hull", "Points", "Milliseconds", sizes, {plane, space}};
}

}  // namespace taut::bench
