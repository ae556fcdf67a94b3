// The sorts of arrays in device memory.
#include <taut/core/detail/compile_call.hpp>
#include <taut/sort/detail/argsort.hpp>
#include <taut/sort/detail/device_passes.cuh>
#include <taut/sort/detail/sort_calls.hpp>

namespace taut::detail {

template int run_sort(cuda_backend&, const sort_job&);
template void run_argsort(cuda_backend&, const argsort_job&);

TAUT_COMPILE_CALL(sort_job);
TAUT_COMPILE_CALL(argsort_job);

}  // namespace taut::detail
