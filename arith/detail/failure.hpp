#pragma once

#include <taut/core/detail/host_device.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {

/// Throws Error on the host. On the device it ends the kernel as a failed assertion does, whatever
/// NDEBUG says: CUDA prints `message`, and the next call that waits returns an error.
template <class Error>
TAUT_OUT_OF_LINE void fail(const char* message) {
#ifdef __CUDA_ARCH__
  __assert_fail(message, "taut", 0, "a number");
#else
  throw Error{message};
#endif
}

}  // namespace taut::detail
