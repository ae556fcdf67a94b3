// The experiment of the 2015 lecture on exact arithmetic in CUDA: one unfiltered orientation
// template, timed in both number systems against their length.
#pragma once

#include <string>

#include "bench/plot.hpp"

namespace taut::bench {

/// Needs a GPU, which `device` names. Throws if a timed kernel's signs differ from GMP's.
plot orientation_plot(const std::string& device);

}  // namespace taut::bench
