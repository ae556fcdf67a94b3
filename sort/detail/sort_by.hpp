// A sort by comparisons alone, for items that have no key to slice or take digits of.
#pragma once

#include <algorithm>

#include <taut/core/detail/backend.hpp>

#ifdef __CUDACC__
#include <cub/device/device_merge_sort.cuh>

#include <taut/core/detail/cuda_backend.cuh>
#else
#include <taut/core/detail/cpu_backend.hpp>
#endif

namespace taut::detail {

/// `less` must be a total order.
template <backend Backend, class T, class Less>
void sort_by(Backend& /*backend*/, scratch<T>& items, Less less) {
  std::sort(items.data(), items.data() + items.size(), less);
}

#ifdef __CUDACC__

template <class T, class Less>
void sort_by(cuda_backend& backend, scratch<T>& items, Less less) {
  backend.run_cub("sort", [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(temporary, bytes, items.data(), items.size(), less,
                                          backend.stream());
  });
}

#else

/// Shares are sorted side by side, and then merged in pairs.
template <class T, class Less>
void sort_by(cpu_backend& backend, scratch<T>& items, Less less) {
  const std::size_t count = items.size();
  const std::size_t share = std::max((count / backend.threads()) + 1, cpu_backend::serial_work);
  // step(first, middle, last) for each stretch of twice `half`.
  const auto for_each_stretch = [&](std::size_t half, auto step) {
    const auto run = [&](std::size_t i) {
      step(2 * i * half, std::min(((2 * i) + 1) * half, count),
           std::min(2 * (i + 1) * half, count));
    };
    backend.for_each((count + (2 * half) - 1) / (2 * half), run, cpu_backend::serial_work);
  };
  std::size_t half = (share + 1) / 2;
  for_each_stretch(half, [&](std::size_t first, std::size_t /*middle*/, std::size_t last) {
    std::sort(items.data() + first, items.data() + last, less);
  });
  auto merged = allocate<T>(backend, 2 * half < count ? count : 0);
  for (half *= 2; half < count; half *= 2) {
    for_each_stretch(half, [&](std::size_t first, std::size_t middle, std::size_t last) {
      const T* const from = items.data();
      std::merge(from + first, from + middle, from + middle, from + last, merged.data() + first,
                 less);
    });
    std::swap(items, merged);
  }
}

#endif

}  // namespace taut::detail
