// The cull's hot pass, which marks the points that a fence does not enclose.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull3/detail/fence.hpp>

namespace taut::detail {

/// As the `keep` of a selection. The CPU and the GPU overload mark_members for it.
struct beyond_fence {
  point_array points;
  point_format format;
  fence3 bounds;

  [[nodiscard]] TAUT_INLINE fence_image image_of(mesh_point s) const {
    return bounds.map.of(format.offset(s, bounds.map.origin));
  }

  TAUT_INLINE bool operator()(std::size_t i) const {
    return !bounds.encloses(image_of(read_mesh_point(points, i)));
  }
};

inline void mark_members(cpu_backend& backend, std::size_t count, const beyond_fence& keep,
                         index_set set) {
  const auto mark = [&](std::size_t block) {
    const std::size_t first = block * fence_block_points;
    const std::size_t end = std::min(first + fence_block_points, count);
    mark_outside(keep.bounds, keep.points, keep.format, first, end - first,
                 set.masks + (first / index_set::run));
    for (std::size_t r = first / index_set::run; r * index_set::run < end; ++r) {
      set.places[r] = count_bits(set.masks[r]);
    }
  };
  backend.for_each(divide_up(count, fence_block_points), mark, fence_block_points);
}

#ifdef __CUDACC__

/// A thread has this many points in flight at once, to cover the memory's latency.
constexpr int fence_loads = 4;
constexpr int fence_threads = 256;

template <coordinate T>
__global__ void __launch_bounds__(fence_threads)
    fence_kernel(const __grid_constant__ beyond_fence keep, index_set set) {
  using stored = std::conditional_t<std::same_as<T, std::int64_t>, T, double>;
  const std::size_t size = keep.points.size;
  const std::size_t first = (std::size_t{blockIdx.x} * fence_threads * fence_loads) + threadIdx.x;
  point3<T> loaded[fence_loads];
#pragma unroll
  for (int k = 0; k < fence_loads; ++k) {
    const std::size_t i = detail::min(first + (std::size_t{fence_threads} * k), size - 1);
    loaded[k] = {keep.points.at<T>(i, 0), keep.points.at<T>(i, 1), keep.points.at<T>(i, 2)};
  }
  const mesh_point origin = keep.bounds.map.origin;
#pragma unroll
  for (int k = 0; k < fence_loads; ++k) {
    const std::size_t i = first + (std::size_t{fence_threads} * k);
    const fence_image p =
        keep.bounds.map.of({difference<stored>(loaded[k].x, bit_cast<stored>(origin.x)),
                            difference<stored>(loaded[k].y, bit_cast<stored>(origin.y)),
                            difference<stored>(loaded[k].z, bit_cast<stored>(origin.z))});
    const std::uint32_t mask = __ballot_sync(whole_warp, !keep.bounds.encloses(p) && i < size);
    if (i % index_set::run == 0 && i < size) {
      set.masks[i / index_set::run] = mask;
      set.places[i / index_set::run] = count_bits(mask);
    }
  }
}

inline void mark_members(cuda_backend& backend, std::size_t count, const beyond_fence& keep,
                         index_set set) {
  const auto kernel = with_coordinate_type(
      keep.points.type, [](auto number) { return &fence_kernel<decltype(number)>; });
  backend.launch(kernel, divide_up(count, std::size_t{fence_threads} * fence_loads), fence_threads,
                 keep, set);
}

#endif

}  // namespace taut::detail
