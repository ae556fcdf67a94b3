#include "bench/gpu_baselines.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <type_traits>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include <taut/core/device_buffer.hpp>

#include "bench/cuda_check.cuh"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

constexpr int block_threads = 256;

auto make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "create an event");
  return std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, decltype(&cudaEventDestroy)>{
      event, cudaEventDestroy};
}

template <class Queue>
double median_device_ms(const gpu& executor, Queue queue) {
  const auto start = make_event();
  const auto stop = make_event();
  return median_ms([&] {
    check(cudaEventRecord(start.get(), executor.stream()), "record an event");
    queue();
    check(cudaEventRecord(stop.get(), executor.stream()), "record an event");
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
  int processors = 0;
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, executor.device()),
        "count the multiprocessors");
  const std::size_t enough =
      std::max<std::size_t>((items + (block_threads * each) - 1) / (block_threads * each), 1);
  double best = std::numeric_limits<double>::infinity();
  for (const std::size_t waves : {8, 64, 1 << 20}) {
    const auto blocks = static_cast<unsigned>(std::min(enough, waves * processors));
    best = std::min(best, median_device_ms(executor, [&] {
                      kernel<<<blocks, block_threads, 0, executor.stream()>>>(items, arguments...);
                      check(cudaGetLastError(), "launch a kernel");
                    }));
  }
  return best;
}

/// use(i, load(i)) for every item, with `Each` loads in flight in each thread.
template <std::size_t Each, class Load, class Use>
__device__ void stream_items(std::size_t count, Load load, Use use) {
  for (std::size_t first = (std::size_t{blockIdx.x} * block_threads * Each) + threadIdx.x;
       first < count; first += std::size_t{gridDim.x} * blockDim.x * Each) {
    decltype(load(first)) items[Each];
#pragma unroll
    for (std::size_t k = 0; k < Each; ++k) {
      items[k] = load(min(first + (k * block_threads), count - 1));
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

__device__ double2 fetch(const double2* p) {
  return __ldcs(p);
}

__device__ double3 fetch(const double3* p) {
  return {__ldg(&p->x), __ldg(&p->y), __ldg(&p->z)};
}

__device__ double2 operator-(double2 p, double2 q) {
  return {p.x - q.x, p.y - q.y};
}

__device__ double3 operator-(double3 p, double3 q) {
  return {p.x - q.x, p.y - q.y, p.z - q.z};
}

__device__ double lift(double2 v) {
  return (v.x * v.x) + (v.y * v.y);
}

__device__ double lift(double3 v) {
  return (v.x * v.x) + (v.y * v.y) + (v.z * v.z);
}

/// Of x and y alone.
template <class Vector>
__device__ double determinant(Vector u, Vector v) {
  return (u.x * v.y) - (u.y * v.x);
}

__device__ double determinant(double3 u, double3 v, double3 w) {
  return (u.z * determinant(v, w)) - (v.z * determinant(u, w)) + (w.z * determinant(u, v));
}

/// With each vector's squared length as the last column.
__device__ double determinant(double2 u, double2 v, double2 w) {
  return determinant(double3{u.x, u.y, lift(u)}, {v.x, v.y, lift(v)}, {w.x, w.y, lift(w)});
}

__device__ double determinant(double3 a, double3 b, double3 c, double3 d) {
  return ((lift(b) * determinant(a, c, d)) - (lift(a) * determinant(b, c, d))) +
         ((lift(d) * determinant(a, b, c)) - (lift(c) * determinant(a, b, d)));
}

/// A test is an origin, and a point for each of the determinant's `Rows`.
template <class Point, std::size_t Each, int... Rows>
__global__ void determinant_kernel(std::size_t count, const Point* arrays, std::int8_t* signs) {
  struct test {
    Point origin;
    Point ends[sizeof...(Rows)];
  };
  const auto load = [&](std::size_t i) {
    return test{fetch(arrays + i), {fetch(arrays + ((Rows + 1) * count) + i)...}};
  };
  stream_items<Each>(count, load, [&](std::size_t i, const test& t) {
    const double value = determinant((t.ends[Rows] - t.origin)...);
    signs[i] = static_cast<std::int8_t>(int{value > 0} - int{value < 0});
  });
}

template <class Point, int... Rows>
double determinant_ms(gpu& executor, const double* arrays, std::size_t count) {
  device_buffer<std::int8_t> signs{executor, count};
  const auto time = [&](auto kernel, std::size_t each) {
    return best_grid_ms(executor, kernel, each, count, reinterpret_cast<const Point*>(arrays),
                        signs.data());
  };
  return std::min({time(determinant_kernel<Point, 1, Rows...>, 1),
                   time(determinant_kernel<Point, 2, Rows...>, 2),
                   time(determinant_kernel<Point, 4, Rows...>, 4)});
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
double cub_sort_ms(gpu& executor, Sort sort) {
  std::size_t bytes = 0;
  check(sort(nullptr, bytes), "sort");
  device_buffer<std::byte> temporary{executor, bytes};
  return median_device_ms(executor, [&] { check(sort(temporary.data(), bytes), "sort"); });
}

}  // namespace

double gpu_read_ms(gpu& executor, device_points points) {
  device_buffer<double> sink{executor, 1};
  const auto time = [&](auto kernel, std::size_t each) {
    return best_grid_ms(executor, kernel, each, points.size(), as_vectors(points), sink.data());
  };
  return std::min({time(read_kernel<1>, 1), time(read_kernel<4>, 4), time(read_kernel<8>, 8)});
}

double plain_determinant_ms(gpu& executor, std::string_view predicate, const double* arrays,
                            std::size_t count) {
  const std::map<std::string_view, double (*)(gpu&, const double*, std::size_t)> times{
      {"orient2d", determinant_ms<double2, 0, 1>},
      {"orient3d", determinant_ms<double3, 0, 1, 2>},
      {"incircle", determinant_ms<double2, 0, 1, 2>},
      {"insphere", determinant_ms<double3, 0, 1, 2, 3>}};
  return times.at(predicate)(executor, arrays, count);
}

double cub_merge_sort_ms(gpu& executor, device_points points) {
  const std::size_t count = points.size();
  device_buffer<double2> sorted{executor, count};
  const device_buffer indices{executor, first_indices(count)};
  device_buffer<std::uint32_t> order{executor, count};
  return cub_sort_ms(executor, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortPairsCopy(
        temporary, bytes, as_vectors(points), indices.data(), sorted.data(), order.data(),
        static_cast<std::uint32_t>(count), by_x_then_y{}, executor.stream());
  });
}

double cub_radix_sort_ms(gpu& executor, device_span<const double> keys) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  device_buffer<double> sorted{executor, count};
  const device_buffer indices{executor, first_indices(count)};
  device_buffer<std::uint32_t> order{executor, count};
  return cub_sort_ms(executor, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(temporary, bytes, keys.data(), sorted.data(),
                                           indices.data(), order.data(), count, 0, 64,
                                           executor.stream());
  });
}

double cub_radix_sort_ms(gpu& executor, device_span<const float> keys) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  device_buffer<float> sorted{executor, count};
  return cub_sort_ms(executor, [&](void* temporary, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(temporary, bytes, keys.data(), sorted.data(), count, 0,
                                          32, executor.stream());
  });
}

void copy_on_device(gpu& executor, void* target, const void* source, std::size_t bytes) {
  check(cudaMemcpy(target, source, bytes, cudaMemcpyDeviceToDevice), "copy");
  executor.synchronize();
}

double pinned_upload_ms(gpu& executor, device_points points) {
  const std::size_t bytes = points.size() * sizeof(point2<double>);
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), "allocate pinned host memory");
  const std::unique_ptr<void, decltype(&cudaFreeHost)> pinned{memory, cudaFreeHost};
  check(cudaMemcpy(pinned.get(), points.data(), bytes, cudaMemcpyDeviceToHost),
        "fill pinned memory");
  device_buffer<std::byte> target{executor, bytes};
  return median_device_ms(executor, [&] {
    check(cudaMemcpyAsync(target.data(), pinned.get(), bytes, cudaMemcpyHostToDevice,
                          executor.stream()),
          "upload");
  });
}

}  // namespace taut::bench
