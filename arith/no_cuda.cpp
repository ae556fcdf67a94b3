// The batches on device memory, in a build without a CUDA toolkit. They let the same programs link.
#include <taut/arith/detail/elementwise.hpp>
#include <taut/core/detail/device_context.hpp>

void taut::detail::run_on_device(gpu& /*executor*/, elementwise /*batch*/) {
  throw_no_cuda();
}
