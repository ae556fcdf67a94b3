// Sorts that fill a GPU. Their keys are made and checked there.
#include "sort/huge_device.hpp"

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/hash.hpp>

namespace taut::testing {

void fill_at_random(gpu& executor, device_span<std::uint32_t> keys) {
  detail::cuda_backend backend{executor};
  backend.for_each(keys.size(), [=] __device__(std::size_t i) {
    keys.data()[i] = static_cast<std::uint32_t>(detail::hash(i));
  });
}

void set_keys(gpu& executor, device_span<std::uint32_t> keys, std::uint32_t value) {
  detail::cuda_backend backend{executor};
  backend.for_each(keys.size(), [=] __device__(std::size_t i) { keys.data()[i] = value; });
}

key_summary summarise(gpu& executor, device_span<const std::uint32_t> keys) {
  constexpr std::size_t stride = std::size_t{1} << 20;
  detail::cuda_backend backend{executor};
  const auto memory = detail::allocate_zeroed<key_summary>(backend, 1);
  key_summary* const total = memory.data();
  backend.for_each(stride, [=] __device__(std::size_t first) {
    key_summary part{};
    for (std::size_t i = first; i < keys.size(); i += stride) {
      part.checksum += detail::hash(keys.data()[i]);
      part.descents += i != 0 && keys.data()[i - 1] > keys.data()[i] ? 1 : 0;
    }
    detail::atomic_add(total->checksum, part.checksum);
    detail::atomic_add(total->descents, part.descents);
  });
  return backend.read(total);
}

}  // namespace taut::testing
