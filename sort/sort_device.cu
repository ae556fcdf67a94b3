// The sorts of arrays in device memory.
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/sort/detail/argsort.hpp>
#include <taut/sort/detail/device_passes.cuh>
#include <taut/sort/detail/sort_calls.hpp>

namespace taut::detail {

template int run_sort(cuda_backend&, const sort_job&);
template void run_argsort(cuda_backend&, const argsort_job&);

int call_sort(gpu& executor, const sort_job& job, std::true_type /*on_device*/) {
  return host_call([&] {
    cuda_backend backend{*executor_access::context(executor)};
    const int levels = run_sort(backend, job);
    executor.synchronize();
    return levels;
  });
}

void call_argsort(gpu& executor, const argsort_job& job, std::true_type /*on_device*/) {
  host_call([&] {
    cuda_backend backend{*executor_access::context(executor)};
    run_argsort(backend, job);
    executor.synchronize();
  });
}

}  // namespace taut::detail
