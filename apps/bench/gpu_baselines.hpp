// What the GPU workloads are held against. Each is timed on the device alone, with its memory
// allocated beforehand, while taut's time is that of the whole call on the host's clock.
#pragma once

#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>
#include <taut/geometry/point.hpp>

namespace taut::bench {

using device_points = device_span<const point2<double>>;

/// The fastest of several kernels that read the points once.
double gpu_read_ms(gpu& executor, device_points points);

/// The fastest of several kernels that write the sign of the determinant in plain doubles.
double plain_determinant_ms(gpu& executor, device_points a, device_points b, device_points c);

/// CUB's merge sort of the points, in lexicographic order, with 32-bit indices.
double cub_merge_sort_ms(gpu& executor, device_points points);

/// One cudaMemcpy of as many bytes from pinned memory.
double pinned_upload_ms(gpu& executor, device_points points);

}  // namespace taut::bench
