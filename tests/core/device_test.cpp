#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <cuda_runtime_api.h>

#include <taut/core/device_buffer.hpp>
#include <taut/sort/sort.hpp>

#include "core/late_copy.hpp"
#include "support/catch.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

TEST_CASE("a device buffer holds its values, and is empty once moved from", "[core][gpu]") {
  gpu& executor = subject::current().device();
  for (const std::size_t count : {0, 1, 100'000}) {
    const std::vector<int> values(count, 7);
    device_buffer first{executor, values};
    const device_buffer<int> second = std::exchange(first, {});
    CHECK(second.to_host() == values);
    CHECK(first.to_host().empty());
  }
}

// Not under compute-sanitizer, which takes a refused allocation for a fault.
TEST_CASE("after out_of_memory the executor still works", "[core][gpu][large]") {
  gpu executor;
  CHECK_THROWS_AS((device_buffer<char>{executor, std::size_t{1} << 45}), out_of_memory);
  const device_buffer points{executor, std::vector<point2<float>>{{0, 0}, {1, 0}, {0, 1}}};
  CHECK(convex_hull(executor, points).area == 0.5);
}

TEST_CASE("a result may outlive its executor and its stream", "[core][gpu]") {
  const auto points = plain_points<double>(families::disk, 100'000);
  cudaStream_t stream = nullptr;
  REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  std::optional<device_hull2> hull;
  {
    gpu executor{stream};
    hull = convex_hull(executor, device_buffer{executor, points});
  }
  CHECK(hull->to_host() == subject::current().hull(points));
  REQUIRE(cudaStreamDestroy(stream) == cudaSuccess);
  hull.reset();
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("a call waits for a kernel that lets it start early", "[core][gpu]") {
  gpu executor;
  // Each size comes twice, as the loading of a kernel at its first launch may wait by itself.
  for (const std::size_t count : {20, 20, 2000, 2000, 50'000, 50'000}) {
    const auto points = plain_points<double>(families::disk, count);
    const std::size_t bytes = count * sizeof(points[0]);
    const device_buffer source{executor, points};
    device_buffer for_hull{executor, std::vector<point2<double>>(count)};
    device_buffer for_sort{executor, std::vector<point2<double>>(count)};

    queue_late_copy(for_hull.data(), source.data(), bytes);
    CHECK(convex_hull(executor, for_hull).to_host() == subject::current().hull(points));

    queue_late_copy(for_sort.data(), source.data(), bytes);
    taut::sort(executor, for_sort);
    auto sorted = points;
    std::ranges::sort(sorted, {}, [](point2<double> p) { return std::pair{p.x, p.y}; });
    CHECK(for_sort.to_host() == sorted);
  }
}

TEST_CASE("the device's default memory pool is left alone", "[core][gpu]") {
  subject::current().hull(plain_points<double>(families::disk, 100'000));
  cudaMemPool_t pool = nullptr;
  REQUIRE(cudaDeviceGetDefaultMemPool(&pool, 0) == cudaSuccess);
  for (const auto attribute : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrUsedMemHigh}) {
    std::uint64_t value = 1;
    REQUIRE(cudaMemPoolGetAttribute(pool, attribute, &value) == cudaSuccess);
    CHECK(value == 0);
  }
}

}  // namespace
}  // namespace taut::testing
