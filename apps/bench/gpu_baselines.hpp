// What the GPU workloads are held against. Each is timed on the device alone, with its memory
// allocated beforehand, while taut's time is that of the whole call on the host's clock.
#pragma once

#include <cstddef>
#include <string_view>

#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>
#include <taut/geometry/point.hpp>

namespace taut::bench {

using device_points = device_span<const point2<double>>;

/// The fastest of several kernels that read the points once.
double gpu_read_ms(gpu& executor, device_points points);

/// The fastest of several kernels that write the sign of orient2d, orient3d, incircle or insphere
/// in plain doubles. `arrays` has `count` points for each place in a test.
double plain_determinant_ms(gpu& executor, std::string_view predicate, const double* arrays,
                            std::size_t count);

/// CUB's merge sort of the points, in lexicographic order, with 32-bit indices.
double cub_merge_sort_ms(gpu& executor, device_points points);

/// CUB's radix sort of doubles with 32-bit indices, and of floats alone.
double cub_radix_sort_ms(gpu& executor, device_span<const double> keys);
double cub_radix_sort_ms(gpu& executor, device_span<const float> keys);

/// Complete on return.
void copy_on_device(gpu& executor, void* target, const void* source, std::size_t bytes);

/// One cudaMemcpy of as many bytes from pinned memory.
double pinned_upload_ms(gpu& executor, device_points points);

}  // namespace taut::bench
