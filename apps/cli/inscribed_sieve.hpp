#pragma once

#include <cstdint>
#include <span>

#include <taut/core/cpu.hpp>
#include <taut/geometry/point.hpp>

#include "io/points/interior_sieve.hpp"

namespace taut::cli {

/// A sieve that holds most of the points' hull, and only what lies strictly inside that.
io::interior_sieve inscribed_sieve(cpu& host, std::span<const point2<std::int32_t>> points);

}  // namespace taut::cli
