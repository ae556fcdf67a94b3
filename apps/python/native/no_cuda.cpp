// Streams, in a build without a CUDA toolkit.
#include <taut/core/detail/device_context.hpp>

#include "python/native/own_stream.hpp"

namespace taut::python {

streamed_gpu open_gpu(int /*device*/) {
  detail::throw_no_cuda();
}

int current_device() {
  detail::throw_no_cuda();
}

}  // namespace taut::python
