// What the calls run on, and their few operations on arrays in either memory.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "python/native/arrays.hpp"
#include "python/native/signals.hpp"

namespace taut::python {

/// The memory that a call's arrays lie in, and its executor.
template <memory_space Space>
struct memory {
  static constexpr memory_space space = Space;
  static constexpr bool on_host = Space == memory_space::host;

  executor_for<Space> on;

  template <class T>
  [[nodiscard]] array_in<Space, T> make(std::size_t count) const {
    if constexpr (on_host) {
      return std::vector<T>(count);
    } else {
      return {on, count};
    }
  }

  template <class T>
  [[nodiscard]] array_in<Space, T> placed(std::vector<T> from_host) const {
    if constexpr (on_host) {
      return from_host;
    } else {
      return {on, from_host};
    }
  }

  template <class T>
  [[nodiscard]] std::vector<T> fetched(const T* data, std::size_t count) const {
    if constexpr (on_host) {
      return {data, data + count};
    } else {
      return to_host(on, device_span{data, count});
    }
  }

  /// A result with `columns` Numbers a row, or else in one dimension. On a device an empty one gets
  /// an address too, since consumers ask CUDA where it lies.
  template <class Number = std::int64_t, class Values>
  [[nodiscard]] owned_array result(Values found, std::size_t columns = 0) const {
    if constexpr (on_host) {
      return own(std::move(found)).as(nb::dtype<Number>(), columns);
    } else {
      const bool empty = found.empty();
      owned_array bytes = own(empty ? Values{on, 1} : std::move(found), on.device());
      bytes.shape.front() *= empty ? 0 : 1;
      return bytes.as(nb::dtype<Number>(), columns);
    }
  }

  /// Points that are not wide, as their stored numbers.
  [[nodiscard]] owned_array points(basic_point_buffer<Space> copies) const {
    const auto taken = [&](auto& values) {
      return result<std::remove_cvref_t<decltype(*values.data())>>(std::move(values),
                                                                   copies.dimension);
    };
    return std::visit(taken, copies.values);
  }

  /// Adds the points at `indices` under `name`. If they are wide or have a frame, those are the
  /// nearest doubles, and `exact` has the points themselves.
  void add_points(named_results& results, const char* name, const any_points<Space>& all,
                  const any_integers<Space>& indices) const {
    add_points(results, name, gather(on, all, indices));
  }

  void add_points(named_results& results, const char* name,
                  basic_point_buffer<Space> copies) const {
    if constexpr (on_host) {
      if (!copies.frame.is_plain() || copies.type() == coordinate_type::wide) {
        results.emplace_back(name, result<double>(nearest_doubles(on, copies), copies.dimension));
        results.emplace_back("exact", own_points(std::move(copies)));
        return;
      }
    }
    results.emplace_back(name, points(std::move(copies)));
  }
};

/// The host's cores, and perhaps a GPU: with a caller's stream, or else one that waits for no other
/// unless DLPack makes it. It serves one call at a time.
class executor {
 public:
  executor(int device, unsigned threads, std::optional<std::uintptr_t> stream) : host_{threads} {
    if (device != no_device) {
      device_.emplace(stream ? gpu{device, std::bit_cast<CUstream_st*>(*stream)}
                             : gpu::with_own_stream(device));
      device_->host() = cpu{threads};
      device_->host().set_interrupt_check(check_signals);
    }
    host_.set_interrupt_check(check_signals);
  }

  [[nodiscard]] std::uintptr_t stream() const {
    return device_ ? reinterpret_cast<std::uintptr_t>(device_->stream()) : 0;
  }

  /// Exports work(memory), for the memory that `values` lie in. Work on a device has ended by
  /// then, so any stream may use the results.
  template <class Work>
  auto run(const array& values, Work work) {
    return exported(without_gil([&] {
      if (!lies_on_device(values)) {
        return work(host_memory());
      }
      auto found = work(device());
      device().on.synchronize();
      return found;
    }));
  }

  /// The same for work whose arrays all lie on the host.
  template <class Work>
  auto run_on_host(Work work) {
    return exported(without_gil([&] { return work(host_memory()); }));
  }

  /// Closing a GPU's executor waits for the device, which a destructor would do with the GIL.
  void release() { device_.reset(); }

  cpu& host() { return host_; }

  memory<memory_space::device> device() {
    if (!device_) {
      throw device_error{"this executor has no GPU"};
    }
    return {*device_};
  }

 private:
  memory<memory_space::host> host_memory() {
    return {device_ ? any_executor{*device_} : any_executor{host_}};
  }

  cpu host_;
  std::optional<gpu> device_;
};

}  // namespace taut::python
