#include <taut/core/detail/device_scope.hpp>

#include <cuda.h>
#include <cudaTypedefs.h>

#include <taut/core/detail/cuda_runtime.hpp>

namespace taut::detail {
namespace {

/// Through the runtime, so that a program starts where no driver is installed.
template <class Function>
Function driver_function(const char* name) {
  constexpr unsigned version = 12000;
  void* address = nullptr;
  const cudaError_t status =
      cudaGetDriverEntryPointByVersion(name, &address, version, cudaEnableDefault);
  check(status == cudaSuccess && address == nullptr ? cudaErrorInsufficientDriver : status,
        "load the driver");
  return reinterpret_cast<Function>(address);
}

struct context_functions {
  PFN_cuCtxGetCurrent_v4000 current = driver_function<decltype(current)>("cuCtxGetCurrent");
  PFN_cuCtxPushCurrent_v4000 push = driver_function<decltype(push)>("cuCtxPushCurrent");
  PFN_cuCtxPopCurrent_v4000 pop = driver_function<decltype(pop)>("cuCtxPopCurrent");
  PFN_cuDeviceGet_v2000 device = driver_function<decltype(device)>("cuDeviceGet");
  PFN_cuDevicePrimaryCtxRetain_v7000 retain =
      driver_function<decltype(retain)>("cuDevicePrimaryCtxRetain");
};

/// Only the first call can throw, and that is the one that finds a context.
const context_functions& driver() {
  static const context_functions loaded;
  return loaded;
}

bool pushes(CUcontext context) {
  CUcontext current = nullptr;
  return driver().current(&current) == CUDA_SUCCESS && current != context &&
         driver().push(context) == CUDA_SUCCESS;
}

}  // namespace

CUctx_st* current_context() {
  check(cudaFree(nullptr), "start the GPU");
  CUcontext context = nullptr;
  if (driver().current(&context) != CUDA_SUCCESS || context == nullptr) {
    throw device_error{"cannot find the current GPU's context"};
  }
  return context;
}

// It is never released, as the runtime's own hold on it is not.
CUctx_st* primary_context(int device) {
  check(cudaInitDevice(device, 0, 0), "start the GPU");
  CUdevice handle{};
  CUcontext context = nullptr;
  if (driver().device(&handle, device) != CUDA_SUCCESS ||
      driver().retain(&context, handle) != CUDA_SUCCESS) {
    throw device_error{"cannot find the GPU's context"};
  }
  return context;
}

device_scope::device_scope(CUctx_st* context) noexcept : has_pushed_{pushes(context)} {}

device_scope::~device_scope() {
  if (CUcontext popped = nullptr; has_pushed_) {
    driver().pop(&popped);
  }
}

}  // namespace taut::detail
