#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/test_backend.hpp>
#include <taut/core/system.hpp>

#include "support/catch.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

TEST_CASE("for_each visits every item once, on no more threads than allowed", "[core][host]") {
  for (const unsigned threads : {1U, 2U}) {
    detail::cpu_backend backend{threads};
    for (const std::size_t count : {0, 1, 10'000, 10'001, 200'000}) {
      std::vector<int> visits(count);
      std::vector<std::thread::id> visitors(count);
      backend.for_each(count, [&](std::size_t i) {
        ++visits[i];
        visitors[i] = std::this_thread::get_id();
      });
      CHECK(visits == std::vector(count, 1));
      CHECK(std::set(visitors.begin(), visitors.end()).size() <= threads);
    }
  }
}

TEST_CASE("the test back end shuffles its work and poisons its memory", "[core][host]") {
  detail::test_backend backend{1};
  std::vector<std::size_t> order;
  backend.for_each(100, [&](std::size_t i) { order.push_back(i); });
  CHECK(std::set(order.begin(), order.end()).size() == 100);
  CHECK_FALSE(std::ranges::is_sorted(order));
  const auto fresh = detail::allocate<std::uint8_t>(backend, 100);
  CHECK(std::count(fresh.data(), fresh.data() + fresh.size(), 0) == 0);
}

TEST_CASE("host scratch memory is reused, and its peak is reported", "[core][host]") {
  detail::block_cache cache;
  const void* first = nullptr;
  {
    const detail::scratch<char> large{cache, 1000};
    const detail::scratch<char> small{cache, 10};
    first = large.data();
  }
  CHECK(detail::scratch<char>{cache, 900}.data() == first);
  CHECK(cache.peak_bytes() == 1010);
  cache.clear();
  CHECK(cache.peak_bytes() == 0);
}

TEST_CASE("an impossible size is out_of_memory", "[core][host]") {
  detail::block_cache cache;
  constexpr std::size_t wraps_to_zero = (std::numeric_limits<std::size_t>::max() / 8) + 1;
  CHECK_THROWS_AS((detail::scratch<double>{cache, wraps_to_zero}), out_of_memory);
}

TEST_CASE("a gpu executor exists just where devices are listed", "[core][host]") {
  const auto succeeds = [](auto call) {
    try {
      call();
      return true;
    } catch (const device_error& absence) {
      CHECK(std::string{absence.what()}.starts_with("no GPU: "));
      return false;
    }
  };
  CHECK(succeeds([] { return gpu{}; }) == succeeds([] { return devices().at(0); }));
}

TEST_CASE("several executors work at once", "[core][backend][threads]") {
  const auto points = plain_points<double>(families::disk, 200'000);
  const hull2 want = subject::current().hull(points);
  const bool on_gpu = subject::current().kind() == backend_kind::gpu;
  std::array<hull2, 4> found;
  {
    std::vector<std::jthread> threads;
    threads.reserve(found.size());
    for (hull2& hull : found) {
      threads.emplace_back([&] {
        if (on_gpu) {
          gpu executor;
          hull = convex_hull(executor, device_buffer{executor, points}).to_host();
        } else {
          cpu executor;
          hull = convex_hull(executor, points);
        }
      });
    }
  }
  for (const hull2& hull : found) {
    CHECK(hull == want);
  }
}

}  // namespace
}  // namespace taut::testing
