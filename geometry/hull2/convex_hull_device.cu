// The GPU's pipeline.
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/hull2/detail/cull_pass_cuda.cuh>
#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull2/detail/measures_cuda.cuh>
#include <taut/geometry/hull2/detail/tuned_calls.hpp>

namespace taut::detail {
namespace {

template <coordinate T>
device_hull2 finish(gpu& executor, cuda_backend& backend, candidates<T> kept,
                    const hull2_tuning& tuning) {
  const auto make_indices = [&](std::size_t count) {
    return device_buffer<std::uint64_t>{executor, count};
  };
  return finish_hull<device_hull2>(backend, std::move(kept), make_indices, tuning);
}

}  // namespace

template <coordinate T>
device_hull2 pipeline_on_device(gpu& executor, strided_points<T> points,
                                const hull2_tuning& tuning) {
  cuda_backend backend{*executor_access::context(executor)};
  return finish(executor, backend, cull_interior(backend, points, tuning), tuning);
}

template <coordinate T>
device_hull2 finish_on_device(gpu& executor, std::span<const indexed_pair<T>> survivors,
                              const hull2_tuning& tuning) {
  device_context& context = *executor_access::context(executor);
  cuda_backend backend{context};
  auto kept = allocate<indexed_pair<T>>(backend, survivors.size());
  context.upload(kept.data(), survivors.data(), survivors.size_bytes());
  return finish(executor, backend, std::move(kept), tuning);
}

#define TAUT_INSTANTIATE(T)                                                               \
  template device_hull2 pipeline_on_device(gpu&, strided_points<T>, const hull2_tuning&); \
  template device_hull2 finish_on_device(gpu&, std::span<const indexed_pair<T>>,          \
                                         const hull2_tuning&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
