#include "sort/sort_device.hpp"

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/sort/detail/lexicographic_sort.hpp>

namespace taut::testing {

template <class T>
void sort_on_device(gpu& executor, std::vector<detail::indexed_pair<T>>& items,
                    std::size_t radix_threshold) {
  detail::device_context& context = *detail::executor_access::context(executor);
  detail::cuda_backend backend{context};
  auto copy = detail::allocate<detail::indexed_pair<T>>(backend, items.size());
  context.upload(copy.data(), items.data(), items.size() * sizeof(items[0]));
  sort_lexicographic(backend, copy, radix_threshold);
  backend.copy_to_host(items.data(), copy.data(), items.size());
}

#define TAUT_INSTANTIATE(T) \
  template void sort_on_device(gpu&, std::vector<detail::indexed_pair<T>>&, std::size_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::testing
