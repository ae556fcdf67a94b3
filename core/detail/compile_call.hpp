// TAUT_COMPILE_CALL(Call) compiles an operation: in a .cpp file for the CPU, and in a .cu file for
// the GPU. In a build without CUDA, the first also stands in for the second. See call.hpp.
#pragma once

#include <taut/core/detail/call.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>

#ifdef __CUDACC__
#include <taut/core/detail/cuda_backend.cuh>
#endif

namespace taut::detail {

template <class Call>
result_in<Call, memory_space::host> run_on_cpu(cpu& executor, const Call& arguments) {
  return host_call(arguments.name, [&] {
    call<cpu_backend> on{host_of(executor), host_of(executor), arguments.name};
    return run(on, arguments);
  });
}

#ifdef __CUDACC__
template <class Call>
result_in<Call, memory_space::device> run_on_gpu(gpu& executor, const Call& arguments) {
  return host_call(arguments.name, [&] {
    cuda_backend backend{executor};
    call<cuda_backend> on{backend, host_of(executor), arguments.name};
    if constexpr (requires { requires !Call::synchronizes; }) {
      return run(on, arguments);
    } else {
      auto result = run(on, arguments);
      executor.synchronize();
      return result;
    }
  });
}
#elif !defined(TAUT_HAS_CUDA)
template <class Call>
result_in<Call, memory_space::device> run_on_gpu(gpu& /*executor*/, const Call& /*arguments*/) {
  throw_no_cuda();
}
#endif

}  // namespace taut::detail

#define TAUT_COMPILE_ON(space, function, executor, Call) \
  template result_in<Call, memory_space::space> function(executor&, const Call&)

#ifdef __CUDACC__
#define TAUT_COMPILE_CALL(Call) TAUT_COMPILE_ON(device, run_on_gpu, gpu, Call)
#elif defined(TAUT_HAS_CUDA)
#define TAUT_COMPILE_CALL(Call) TAUT_COMPILE_ON(host, run_on_cpu, cpu, Call)
#else
#define TAUT_COMPILE_CALL(Call)                 \
  TAUT_COMPILE_ON(host, run_on_cpu, cpu, Call); \
  TAUT_COMPILE_ON(device, run_on_gpu, gpu, Call)
#endif
