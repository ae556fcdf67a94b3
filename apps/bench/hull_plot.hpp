#pragma once

#include <string>

#include "bench/plot.hpp"

namespace taut::bench {

/// The hull workloads over four sizes, beside CGAL and Qhull. `device` names the GPU.
plot hull_plot(const std::string& device);

}  // namespace taut::bench
