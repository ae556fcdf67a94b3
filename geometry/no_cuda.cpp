// The calls on device memory, in a build without a CUDA toolkit. They let the same programs link;
// none can be reached, since no gpu executor can be made.
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/hull2/detail/tuned_calls.hpp>
#include <taut/geometry/hull2/detail/wide_calls.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

stage_counts run_tests(gpu& /*executor*/, const test_arrays& /*tests*/,
                       device_memory_tag /*memory*/) {
  throw_no_cuda();
}

void queue_tests(gpu& /*executor*/, const test_arrays& /*tests*/,
                 device_span<std::uint64_t> /*status*/) {
  throw_no_cuda();
}

template <coordinate T>
device_hull2 pipeline_on_device(gpu& /*executor*/, strided_points<T> /*points*/,
                                const hull2_tuning& /*tuning*/) {
  throw_no_cuda();
}

template <coordinate T>
device_hull2 finish_on_device(gpu& /*executor*/, std::span<const indexed_pair<T>> /*survivors*/,
                              const hull2_tuning& /*tuning*/) {
  throw_no_cuda();
}

device_hull2 wide_pipeline_on_device(gpu& /*executor*/, wide_points /*points*/,
                                     const wide_hull_options& /*options*/) {
  throw_no_cuda();
}

#define TAUT_INSTANTIATE(T)                                                               \
  template device_hull2 pipeline_on_device(gpu&, strided_points<T>, const hull2_tuning&); \
  template device_hull2 finish_on_device(gpu&, std::span<const indexed_pair<T>>,          \
                                         const hull2_tuning&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
