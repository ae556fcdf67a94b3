#include <taut/core/detail/device_scope.hpp>

#include <cuda.h>
#include <cudaTypedefs.h>

#include <taut/core/detail/cuda_runtime.hpp>

namespace taut::detail {
namespace {

/// Through the runtime, so that a program starts where no driver is installed.
template <class Function>
Function driver_function(const char* name) noexcept {
  constexpr unsigned version = 12000;
  void* address = nullptr;
  cudaGetDriverEntryPointByVersion(name, &address, version, cudaEnableDefault);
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

const context_functions& driver() noexcept {
  static const context_functions loaded;
  return loaded;
}

/// Whatever finds a context calls this first, so a scope, which is given one, needs no check.
void start(cudaError_t status) {
  check(status, "start the GPU");
  const auto& [current, push, pop, device, retain] = driver();
  if (current == nullptr || push == nullptr || pop == nullptr || device == nullptr ||
      retain == nullptr) {
    check(cudaErrorInsufficientDriver, "load the driver");
  }
}

bool pushes(CUcontext context) noexcept {
  CUcontext current = nullptr;
  return driver().current(&current) == CUDA_SUCCESS && current != context &&
         driver().push(context) == CUDA_SUCCESS;
}

}  // namespace

CUctx_st* current_context() {
  start(cudaFree(nullptr));
  CUcontext context = nullptr;
  if (driver().current(&context) != CUDA_SUCCESS || context == nullptr) {
    throw device_error{"cannot find the current GPU's context"};
  }
  return context;
}

// It is never released, as the runtime's own hold on it is not.
CUctx_st* primary_context(int device) {
  start(cudaInitDevice(device, 0, 0));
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
