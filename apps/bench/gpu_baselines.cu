#include "bench/gpu_baselines.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <type_traits>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/device_buffer.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>

#include "bench/workload.hpp"

namespace taut::bench {
namespace {

using detail::check;
using detail::cuda_backend;
using detail::grid_rank;
using detail::grid_threads;

constexpr int block_threads = 256;

auto make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "create an event");
  return std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, decltype(&cudaEventDestroy)>{
      event, cudaEventDestroy};
}

template <class Queue>
double median_device_ms(const cuda_backend& backend, Queue queue) {
  const auto start = make_event();
  const auto stop = make_event();
  return median_ms([&] {
    check(cudaEventRecord(start.get(), backend.stream()), "record an event");
    queue();
    check(cudaEventRecord(stop.get(), backend.stream()), "record an event");
    check(cudaEventSynchronize(stop.get()), "run a baseline");
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start.get(), stop.get()), "time a baseline");
    return double{ms};
  });
}

/// The best time of a kernel that takes `each` items a thread at once, over several grid sizes.
template <class Kernel, class... Arguments>
double best_grid_ms(gpu& executor, Kernel kernel, std::size_t each, std::size_t items,
                    Arguments... arguments) {
  cuda_backend backend{executor};
  double best = std::numeric_limits<double>::infinity();
  for (const std::size_t waves : {8, 64, 1 << 20}) {
    const std::size_t blocks = backend.blocks_for(items, block_threads * each, waves);
    best = std::min(best, median_device_ms(backend, [&] {
                      backend.launch(kernel, blocks, block_threads, items, arguments...);
                    }));
  }
  return best;
}

/// use(i, load(i)) for every item, with `Each` loads in flight in each thread.
template <std::size_t Each, class Load, class Use>
__device__ void stream_items(std::size_t count, Load load, Use use) {
  for (std::size_t first = (std::size_t{blockIdx.x} * block_threads * Each) + threadIdx.x;
       first < count; first += grid_threads() * Each) {
    decltype(load(first)) items[Each];
#pragma unroll
    for (std::size_t k = 0; k < Each; ++k) {
      items[k] = load(detail::min(first + (k * block_threads), count - 1));
    }
#pragma unroll
    for (std::size_t k = 0; k < Each; ++k) {
      if (first + (k * block_threads) < count) {
        use(first + (k * block_threads), items[k]);
      }
    }
  }
}

template <std::size_t Each>
__global__ void read_kernel(std::size_t count, const double2* points, double* sink) {
  double sum = 0;
  stream_items<Each>(
      count, [&](std::size_t i) { return __ldcs(points + i); },
      [&](std::size_t /*i*/, double2 p) { sum += p.x + p.y; });
  if (sum == 0x1.23456789abcdep-900) {  // Keeps the loads alive, and never writes.
    *sink = sum;
  }
}

template <class F, std::size_t Each>
__global__ void determinant_kernel(std::size_t count, const double* arrays, std::int8_t* signs) {
  using test = detail::test_points<F, double>;
  const auto load = [&](std::size_t i) {
    test loaded;
#pragma unroll
    for (int k = 0; k < F::points; ++k) {
      const double* const point = arrays + (((k * count) + i) * F::dimension);
      if constexpr (F::dimension == 2) {
        const double2 both = __ldcs(reinterpret_cast<const double2*>(point));
        loaded.at[k][0] = both.x;
        loaded.at[k][1] = both.y;
      } else {
        for (int axis = 0; axis < 3; ++axis) {
          loaded.at[k][axis] = __ldg(point + axis);
        }
      }
    }
    return loaded;
  };
  stream_items<Each>(count, load, [&](std::size_t i, const test& t) {
    double components[detail::components_of<F>];
#pragma unroll
    for (int k = 0; k < detail::components_of<F>; ++k) {
      components[k] = t.to(k) - t.from(k);
    }
    signs[i] = static_cast<std::int8_t>(detail::sign_of(detail::evaluate<F>(components)));
  });
}

__global__ void number_kernel(std::size_t count, std::uint32_t* indices) {
  if (grid_rank() < count) {
    indices[grid_rank()] = static_cast<std::uint32_t>(grid_rank());
  }
}

struct by_x_then_y {
  __device__ bool operator()(double2 a, double2 b) const {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
  }
};

const double2* as_vectors(device_points points) {
  return reinterpret_cast<const double2*>(points.data());
}

/// The time of sort(temporary storage, its size in bytes), one of CUB's.
template <class Sort>
double cub_sort_ms(gpu& executor, const cuda_backend& backend, Sort sort) {
  std::size_t bytes = 0;
  check(sort(nullptr, bytes), "sort");
  device_buffer<std::byte> temporary{executor, bytes};
  return median_device_ms(backend, [&] { check(sort(temporary.data(), bytes), "sort"); });
}

device_buffer<std::uint32_t> numbered(gpu& executor, cuda_backend& backend, std::size_t count) {
  device_buffer<std::uint32_t> indices{executor, count};
  backend.launch(number_kernel, detail::divide_up<std::size_t>(count, block_threads), block_threads,
                 count, indices.data());
  return indices;
}

}  // namespace

double gpu_read_ms(gpu& executor, device_points points) {
  device_buffer<double> sink{executor, 1};
  const auto time = [&](auto kernel, std::size_t each) {
    return best_grid_ms(executor, kernel, each, points.size(), as_vectors(points), sink.data());
  };
  return std::min({time(read_kernel<1>, 1), time(read_kernel<4>, 4), time(read_kernel<8>, 8)});
}

double plain_determinant_ms(gpu& executor, int formula, const double* arrays, std::size_t count) {
  using namespace detail;
  device_buffer<std::int8_t> signs{executor, count};
  const auto time = [&](auto kernel, std::size_t each) {
    return best_grid_ms(executor, kernel, each, count, arrays, signs.data());
  };
  double best = 0;
  formula_list<orient2d_formula, orient3d_formula, incircle_formula, insphere_formula>::with(
      formula, [&]<class F>(F) {
        best = std::min({time(determinant_kernel<F, 1>, 1), time(determinant_kernel<F, 2>, 2),
                         time(determinant_kernel<F, 4>, 4)});
      });
  return best;
}

double cub_merge_sort_ms(gpu& executor, device_points points) {
  const std::size_t count = points.size();
  cuda_backend backend{executor};
  device_buffer<double2> sorted{executor, count};
  const device_buffer indices = numbered(executor, backend, count);
  device_buffer<std::uint32_t> order{executor, count};
  return cub_sort_ms(executor, backend, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortPairsCopy(
        temporary, bytes, as_vectors(points), indices.data(), sorted.data(), order.data(),
        static_cast<std::uint32_t>(count), by_x_then_y{}, backend.stream());
  });
}

double cub_radix_sort_ms(gpu& executor, device_span<const double> keys) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  cuda_backend backend{executor};
  device_buffer<double> sorted{executor, count};
  const device_buffer indices = numbered(executor, backend, count);
  device_buffer<std::uint32_t> order{executor, count};
  return cub_sort_ms(executor, backend, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(temporary, bytes, keys.data(), sorted.data(),
                                           indices.data(), order.data(), count, 0, 64,
                                           backend.stream());
  });
}

double cub_radix_sort_ms(gpu& executor, device_span<const float> keys) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  const cuda_backend backend{executor};
  device_buffer<float> sorted{executor, count};
  return cub_sort_ms(executor, backend, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(temporary, bytes, keys.data(), sorted.data(), count, 0,
                                          32, backend.stream());
  });
}

void copy_on_device(gpu& executor, void* target, const void* source, std::size_t bytes) {
  check(cudaMemcpy(target, source, bytes, cudaMemcpyDeviceToDevice), "copy");
  executor.synchronize();
}

double pinned_upload_ms(gpu& executor, device_points points) {
  const std::size_t bytes = points.size() * sizeof(point2<double>);
  const cuda_backend backend{executor};
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), "allocate pinned host memory");
  const std::unique_ptr<void, decltype(&cudaFreeHost)> pinned{memory, cudaFreeHost};
  check(cudaMemcpy(pinned.get(), points.data(), bytes, cudaMemcpyDeviceToHost),
        "fill pinned memory");
  device_buffer<std::byte> target{executor, bytes};
  return median_device_ms(backend, [&] {
    check(cudaMemcpyAsync(target.data(), pinned.get(), bytes, cudaMemcpyHostToDevice,
                          backend.stream()),
          "upload");
  });
}

}  // namespace taut::bench
