#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <cuda_runtime_api.h>

#include <taut/core/device_buffer.hpp>
#include <taut/geometry/hull_groups.hpp>
#include <taut/sort/sort.hpp>

#include "core/late_copy.hpp"
#include "support/catch.hpp"
#include "support/hard_inputs.hpp"
#include "support/space_inputs.hpp"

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

/// Holds a stream up until it goes, or for at most some seconds.
class stream_gate {
 public:
  explicit stream_gate(cudaStream_t stream) : stream_{stream} {
    const auto wait = [](void* opened) {
      static_cast<std::future<void>*>(opened)->wait_for(std::chrono::seconds{10});
    };
    REQUIRE(cudaLaunchHostFunc(stream, wait, &opened_) == cudaSuccess);
  }
  stream_gate(const stream_gate&) = delete;
  stream_gate& operator=(const stream_gate&) = delete;

  ~stream_gate() {
    open_.set_value();
    cudaStreamSynchronize(stream_);
  }

 private:
  cudaStream_t stream_;
  std::promise<void> open_;
  std::future<void> opened_ = open_.get_future();
};

// Not under compute-sanitizer, which runs one stream at a time.
TEST_CASE("freeing a result waits for no other stream, and its memory serves again",
          "[core][gpu][threads]") {
  gpu executor = gpu::with_own_stream(0);
  const gpu other = gpu::with_own_stream(0);
  const device_buffer points{executor, plain_points<double>(families::disk, 100'000)};
  const hull2 first = convex_hull(executor, points).to_host();
  std::optional<device_buffer<char>> large{std::in_place, executor, std::size_t{1} << 28};
  const char* const address = large->data();
  const stream_gate gate{other.stream()};
  large.reset();
  CHECK(device_buffer<char>{executor, std::size_t{1} << 28}.data() == address);
  CHECK(convex_hull(executor, points).to_host() == first);
  CHECK(cudaStreamQuery(other.stream()) == cudaErrorNotReady);
}

TEST_CASE("a large result's memory serves the next of about its size", "[core][gpu]") {
  constexpr std::size_t bytes = 50'000'000;
  gpu executor;
  const device_buffer points{executor, plain_points<double>(families::circle, 400'000)};
  const char* const address = device_buffer<char>{executor, bytes}.data();
  CHECK(convex_hull(executor, points).dimension == 2);
  CHECK(device_buffer<char>{executor, bytes + 1000}.data() == address);
}

class counted_memory final : public device_memory_resource {
 public:
  std::size_t held = 0;
  std::size_t limit = ~std::size_t{0};

  void* allocate(std::size_t bytes, cudaStream_t /*stream*/) override {
    void* data = nullptr;
    if (held + bytes > limit || cudaMalloc(&data, bytes) != cudaSuccess) {
      throw std::bad_alloc{};
    }
    held += bytes;
    return data;
  }

  void deallocate(void* data, std::size_t bytes, cudaStream_t /*stream*/) noexcept override {
    cudaFree(data);
    held -= bytes;
  }
};

TEST_CASE("a caller's memory resource gives all memory, and gets all back", "[core][gpu]") {
  const auto memory = std::make_shared<counted_memory>();
  const auto points = plain_points<double>(families::disk, 100'000);
  {
    gpu executor{nullptr, memory};
    const device_buffer there{executor, points};
    const device_hull2 hull = convex_hull(executor, there);
    CHECK(hull.to_host() == subject::current().hull(points));
    CHECK(memory->held >= (16 * points.size()) + (8 * hull.indices.size()));
    memory->limit = memory->held;
    CHECK_THROWS_AS(convex_hull(executor, there), out_of_memory);
  }
  CHECK(memory->held == 0);
}

TEST_CASE("an error that the caller has handled does not come back", "[core][gpu][large]") {
  gpu executor;
  const device_buffer points{executor, plain_points<double>(families::circle, 100'000)};
  const device_buffer offsets{executor, std::vector{0, 20, 100'000}};
  REQUIRE(cudaSetDevice(-1) != cudaSuccess);
  CHECK(convex_hulls(executor, points, offsets).size() == 2);
}

TEST_CASE("a call leaves a new thread without a context", "[core][gpu][threads]") {
  void* address = nullptr;
  REQUIRE(cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", &address, 12000, 0) == cudaSuccess);
  const auto work = [current = reinterpret_cast<int (*)(void**)>(address)] {
    {
      gpu executor = gpu::with_own_stream(0);
      static_cast<void>(convex_hull(executor, plain_points<double>(families::circle, 100'000)));
    }
    void* context = static_cast<void*>(&context);
    current(&context);
    return context;
  };
  CHECK(std::async(std::launch::async, work).get() == nullptr);
}

/// What `queue` puts in an executor's stream, as a CUDA graph.
class captured_work {
 public:
  template <class Queue>
  captured_work(const gpu& executor, Queue queue) : stream_{executor.stream()} {
    REQUIRE(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal) == cudaSuccess);
    queue();
    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamEndCapture(stream_, &graph) == cudaSuccess);
    graph_.reset(graph);
    cudaGraphExec_t replay = nullptr;
    REQUIRE(cudaGraphInstantiate(&replay, graph) == cudaSuccess);
    replay_.reset(replay);
  }

  /// Once `given` is in the `input`.
  template <class T>
  void launch_on(const std::vector<T>& given, device_buffer<T>& input) const {
    cudaMemcpyAsync(input.data(), given.data(), given.size() * sizeof(T), cudaMemcpyHostToDevice,
                    stream_);
    REQUIRE(cudaGraphLaunch(replay_.get(), stream_) == cudaSuccess);
  }

 private:
  cudaStream_t stream_;
  std::unique_ptr<CUgraph_st, cudaError_t (*)(cudaGraph_t)> graph_{nullptr, cudaGraphDestroy};
  std::unique_ptr<CUgraphExec_st, cudaError_t (*)(cudaGraphExec_t)> replay_{nullptr,
                                                                            cudaGraphExecDestroy};
};

TEST_CASE("a hull is captured in a graph, and replayed on other points", "[core][gpu]") {
  constexpr std::size_t count = 200'000;
  gpu executor = gpu::with_own_stream(0);
  device_buffer<point2<double>> points{executor, count};
  device_buffer<std::uint64_t> ring{executor, count};
  device_buffer<hull_status> status{executor, 1};
  std::optional<device_buffer<char>> dropped{std::in_place, executor, 100};
  const captured_work replay{executor, [&] {
                               dropped.reset();
                               convex_hull_async(executor, points, ring, status);
                             }};
  for (const auto family : {families::disk, families::circle, families::disk}) {
    const auto given = plain_points<double>(family, count);
    replay.launch_on(given, points);
    std::vector<std::uint64_t> got = ring.to_host();
    got.resize(status.to_host()[0].vertices);
    CHECK(got == subject::current().hull(given).indices);
  }
}

TEST_CASE("a 3D hull is captured in a graph, and replayed on other points", "[core][gpu]") {
  constexpr std::size_t count = 50'000;
  gpu executor = gpu::with_own_stream(0);
  device_buffer<point3<double>> points{executor, count};
  device_buffer<std::uint64_t> indices{executor, count};
  device_buffer<std::array<std::uint64_t, 3>> triangles{executor, 2 * count};
  device_buffer<hull3_status> status{executor, 1};
  const captured_work replay{
      executor, [&] { convex_hull_async(executor, points, indices, triangles, status); }};
  for (const std::string_view family : {"ball", "sphere", "lattice"}) {
    const auto given = space_points<double>(family, count, 1);
    replay.launch_on(given, points);
    const hull3 want = convex_hull(executor.host(), given);
    REQUIRE(status.to_host()[0] == hull3_status{want.indices.size(), want.triangles.size(), 0});
    CHECK(
        std::ranges::equal(std::span{indices.to_host().data(), want.indices.size()}, want.indices));
    CHECK(std::ranges::equal(std::span{triangles.to_host().data(), want.triangles.size()},
                             want.triangles));
  }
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
