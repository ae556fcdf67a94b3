// The compiled measures, for callers that keep only the hulls' vertices.
#pragma once

#include <vector>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/measure.hpp>

namespace taut::detail {

/// All arrays lie in the executor's own memory.
std::vector<hull_measures> measure_rings(cpu& executor, const point_layout& points,
                                         ring_list hulls);
device_buffer<hull_measures> measure_rings(gpu& executor, const point_layout& points,
                                           ring_list hulls);

}  // namespace taut::detail
