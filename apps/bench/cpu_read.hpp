#pragma once

#include <span>

#include "bench/inputs.hpp"

namespace taut::bench {

/// The fastest of several plain passes in which all threads read the points once.
double cpu_read_ms(std::span<const point> points);

}  // namespace taut::bench
