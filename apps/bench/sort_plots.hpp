// The sorts' times on a GPU, which `device` names. Each throws if a timed sort's result is wrong.
#pragma once

#include <string>

#include "bench/plot.hpp"

namespace taut::bench {

/// Against the number of keys, for a few distributions, beside CUB and std::sort.
plot sorting_plot(const std::string& device);

/// Against the size of the segments: where odd-even transposition stops winning.
plot groups_plot(const std::string& device);

}  // namespace taut::bench
