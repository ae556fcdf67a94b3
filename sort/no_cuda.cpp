// The sorts of device memory, in a build without a CUDA toolkit. None can be reached.
#include <taut/core/detail/device_context.hpp>
#include <taut/sort/detail/sort_calls.hpp>

namespace taut::detail {

int call_sort(gpu& /*executor*/, const sort_job& /*job*/, std::true_type /*on_device*/) {
  throw_no_cuda();
}

void call_argsort(gpu& /*executor*/, const argsort_job& /*job*/, std::true_type /*on_device*/) {
  throw_no_cuda();
}

}  // namespace taut::detail
