// What the calls run on, and their few operations on arrays in either memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/huge_pages.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/points/detail/gather.hpp>

#include "python/native/arrays.hpp"
#include "python/native/own_stream.hpp"

namespace taut::python {

/// Arrays in host memory, with either executor.
template <class Executor>
struct in_host_memory {
  using tag = detail::host_memory_tag;
  template <class T>
  using values = std::vector<T>;

  Executor& on;
  cpu& host;

  /// The executor whose own memory this is.
  [[nodiscard]] cpu& home() const { return host; }

  template <class T>
  [[nodiscard]] values<T> make(std::size_t count) const {
    return detail::make_vector<T>(count);
  }

  template <class T>
  [[nodiscard]] values<T> placed(values<T> from_host) const {
    return from_host;
  }

  template <class T>
  [[nodiscard]] values<T> fetched(const void* data, std::size_t count) const {
    return {static_cast<const T*>(data), static_cast<const T*>(data) + count};
  }

  [[nodiscard]] values<std::uint64_t> counting(std::size_t count) const {
    values<std::uint64_t> numbers = make<std::uint64_t>(count);
    std::iota(numbers.begin(), numbers.end(), std::uint64_t{0});
    return numbers;
  }

  void gather(const detail::gather_job& job) const {
    detail::executor_access::backend(host).for_each(job.count, job);
  }

  template <class T>
  [[nodiscard]] owned_array result(values<T> found) const {
    return own(std::move(found));
  }
};

struct in_device_memory {
  using tag = detail::device_memory_tag;
  template <class T>
  using values = device_buffer<T>;

  gpu& on;

  [[nodiscard]] gpu& home() const { return on; }

  [[nodiscard]] detail::device_context& context() const {
    return *detail::executor_access::context(on);
  }

  template <class T>
  [[nodiscard]] values<T> make(std::size_t count) const {
    return {on, count};
  }

  template <class T>
  [[nodiscard]] values<T> placed(const std::vector<T>& from_host) const {
    return {on, from_host};
  }

  template <class T>
  [[nodiscard]] std::vector<T> fetched(const void* data, std::size_t count) const {
    std::vector<T> copies = detail::make_vector<T>(count);
    if (count != 0) {
      context().download(copies.data(), data, count * sizeof(T));
    }
    return copies;
  }

  [[nodiscard]] values<std::uint64_t> counting(std::size_t count) const {
    values<std::uint64_t> numbers{on, count};
    detail::count_on_device(on, numbers);
    return numbers;
  }

  void gather(const detail::gather_job& job) const { detail::gather_on_device(on, job); }

  /// An empty result gets an address too, since consumers ask CUDA where it lies.
  template <class T>
  [[nodiscard]] owned_array result(values<T> found) const {
    const bool empty = found.empty();
    owned_array bytes = own(empty ? make<T>(1) : std::move(found), context().device());
    bytes.shape.front() *= empty ? 0 : 1;
    return bytes;
  }
};

template <class Memory>
constexpr bool is_device = std::is_same_v<Memory, in_device_memory>;

/// The points at `indices`, or with none the first `count`, as a contiguous array.
template <class Memory>
owned_array gathered(const Memory& memory, const array& points, const std::uint64_t* indices,
                     std::size_t count) {
  const int dimension = dimension_of(points);
  auto copies = memory.template make<std::byte>(count * dimension * points.itemsize());
  memory.gather({points_of(points), dimension, indices, count, copies.data()});
  return memory.result(std::move(copies)).as(points.dtype(), points.ndim() == 1 ? 0 : dimension);
}

/// A result as int64, with `columns` numbers a row or else in one dimension.
template <class Memory, class Values>
owned_array integer_result(const Memory& memory, Values found, std::size_t columns = 0) {
  return memory.result(std::move(found)).as(nb::dtype<std::int64_t>(), columns);
}

/// The host's cores, and perhaps a GPU. It serves one call at a time.
class executor {
 public:
  executor(int device, unsigned threads) : host_{threads} {
    if (device != no_device) {
      device_.emplace(open_gpu(device));
    }
  }

  [[nodiscard]] std::uintptr_t stream() const {
    return device_ ? reinterpret_cast<std::uintptr_t>(device_->stream.get()) : 0;
  }

  /// Exports work(memory), for the memory that `values` lie in. Work on a device has ended by
  /// then, so any stream may use the results.
  template <class Work>
  auto run(const array& values, Work work) {
    return exported(without_gil([&] {
      if (!lies_on_device(values)) {
        return device_ ? work(in_host_memory<gpu>{device_->executor, host_})
                       : work(in_host_memory<cpu>{host_, host_});
      }
      auto found = work(device());
      device().on.synchronize();
      return found;
    }));
  }

  /// Results keep their executor's pool alive, so it is not enough to drop the executor.
  void release() {
    if (device_) {
      device_->executor.release_scratch();
    }
  }

  [[nodiscard]] cpu& host() { return host_; }

  [[nodiscard]] in_device_memory device() {
    if (!device_) {
      throw device_error{"this executor has no GPU"};
    }
    return {device_->executor};
  }

 private:
  cpu host_;
  std::optional<streamed_gpu> device_;
};

}  // namespace taut::python
