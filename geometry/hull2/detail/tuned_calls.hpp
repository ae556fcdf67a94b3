// The compiled hulls with their tuning laid open, for the public calls and for tests.
#pragma once

#include <span>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>
#include <taut/sort/detail/indexed_pair.hpp>

namespace taut::detail {

/// The parallel pipeline on the CPU, however few the points.
template <coordinate T>
hull2 pipeline_on_host(cpu& executor, strided_points<T> points, const hull2_tuning& tuning);

template <coordinate T>
device_hull2 pipeline_on_device(gpu& executor, strided_points<T> points,
                                const hull2_tuning& tuning);

/// Uploads the survivors of a cull on the host, and finds their hull on the GPU.
template <coordinate T>
device_hull2 finish_on_device(gpu& executor, std::span<const indexed_pair<T>> survivors,
                              const hull2_tuning& tuning);

}  // namespace taut::detail
