#include <taut/sort/detail/primitives.hpp>

#include <utility>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/number_types.hpp>

namespace taut::detail {

template <class T>
void comparison_sort(cuda_backend& backend, scratch<indexed_pair<T>>& items) {
  backend.run_cub("sort", [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(temporary, bytes, items.data(), items.size(),
                                          lexicographic_order{}, backend.stream());
  });
}

template <class Key>
void sort_pairs(cuda_backend& backend, scratch<Key>& keys, scratch<std::uint32_t>& values) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  auto other_keys = allocate<Key>(backend, count);
  auto other_values = allocate<std::uint32_t>(backend, count);
  cub::DoubleBuffer<Key> key_buffers{keys.data(), other_keys.data()};
  cub::DoubleBuffer<std::uint32_t> value_buffers{values.data(), other_values.data()};
  backend.run_cub("sort", [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(temporary, bytes, key_buffers, value_buffers, count, 0,
                                           8 * sizeof(Key), backend.stream());
  });
  if (key_buffers.Current() != keys.data()) {
    keys = std::move(other_keys);
  }
  if (value_buffers.Current() != values.data()) {
    values = std::move(other_values);
  }
}

#define TAUT_INSTANTIATE(T) template void comparison_sort(cuda_backend&, scratch<indexed_pair<T>>&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
template void sort_pairs(cuda_backend&, scratch<std::uint32_t>&, scratch<std::uint32_t>&);
template void sort_pairs(cuda_backend&, scratch<std::uint64_t>&, scratch<std::uint32_t>&);

}  // namespace taut::detail
