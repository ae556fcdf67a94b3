// An operation is written once, and its entries follow.
//
// A Call is a struct of the operation's arguments, with these members:
//
//   name              for errors and profilers
//   result<Space>     what it returns where its arrays lie in that memory
//   uploaded(up)      the same call on device copies of its host arrays. Where copying all would
//                     not do, it has a function run_from_host(gpu&, const Call&) instead
//   synchronizes      optional, and false if `run` itself waits for as much as the caller needs
//
// Beside it stands run(call<Backend>&, const Call&), the operation itself. TAUT_COMPILE_CALL, in
// compile_call.hpp, compiles that for the CPU and the GPU.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <taut/core/detail/arrays.hpp>
#include <taut/core/detail/host_call.hpp>

namespace taut::detail {

class cpu_backend;

/// What one call works with.
template <class Backend>
struct call {
  static constexpr memory_space space = Backend::space;

  Backend& backend;
  cpu_backend& host;  ///< For the steps that have no form on a device.
  const char* name;

  /// An array of a result, which outlives the call.
  template <class T>
  [[nodiscard]] array_in<space, T> make(std::size_t count) const {
    return backend.template make_result<T>(count);
  }
};

template <class Call, memory_space Space>
using result_in = Call::template result<Space>;

/// Both take arrays in the executor's own memory.
template <class Call>
result_in<Call, memory_space::host> run_on_cpu(cpu& executor, const Call& arguments);

template <class Call>
result_in<Call, memory_space::device> run_on_gpu(gpu& executor, const Call& arguments);

/// Keeps device copies of host arrays for the length of a call.
class uploader {
 public:
  explicit uploader(gpu& executor) : executor_{&executor} {}

  [[nodiscard]] gpu& executor() const { return *executor_; }

  template <class T>
  std::span<T> operator()(std::span<T> values) {
    copies_.emplace_back(*executor_, std::as_bytes(values));
    return {reinterpret_cast<T*>(copies_.back().data()), values.size()};
  }

 private:
  gpu* executor_;
  std::vector<device_buffer<std::byte>> copies_;
};

/// The call on arrays that lie in `Space`, where its result then lies too.
template <memory_space Space, class Call>
result_in<Call, Space> perform(executor_for<Space> executor, const Call& arguments) {
  if constexpr (Space == memory_space::device) {
    return run_on_gpu(executor, arguments);
  } else {
    gpu* const device = executor.device();
    if (device == nullptr) {
      return run_on_cpu(executor.host(), arguments);
    }
    return host_call(arguments.name, [&] {
      if constexpr (requires { run_from_host(*device, arguments); }) {
        return run_from_host(*device, arguments);
      } else {
        uploader up{*device};
        return on_host(run_on_gpu(*device, arguments.uploaded(up)));
      }
    });
  }
}

}  // namespace taut::detail
