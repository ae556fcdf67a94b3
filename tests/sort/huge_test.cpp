// Sorts and hulls that fill a GPU. They are hidden, so that they run alone and only when named.
#include <cstddef>
#include <cstdint>

#include <taut/core/system.hpp>
#include <taut/geometry/convex_hull.hpp>
#include <taut/sort/sort.hpp>

#include "sort/huge_device.hpp"
#include "support/catch.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

TEST_CASE("more than 2^32 keys are sorted", "[.][huge][gpu]") {
  constexpr std::size_t size = (std::size_t{1} << 32) + 100'000'001;
  if (devices().front().memory_bytes < 10 * size) {
    subject::skip_all("this test needs a GPU with 44 GB of memory");
  }
  gpu executor;
  device_buffer<std::uint32_t> keys{executor, size};
  fill_at_random(executor, keys);
  const key_summary before = summarise(executor, keys);
  REQUIRE(before.descents > size / 3);
  sort(executor, keys);
  const key_summary after = summarise(executor, keys);
  CHECK(after.descents == 0);
  CHECK(after.checksum == before.checksum);
}

TEST_CASE("more than 2^32 points have a hull", "[.][huge][gpu]") {
  constexpr std::size_t size = (std::size_t{1} << 32) + 1000;
  gpu executor;
  device_buffer<std::uint32_t> words{executor, size + 1};
  fill_at_random(executor, words);
  // The points overlap in memory: point i is words i and i + 1.
  const auto* const x = reinterpret_cast<const std::int32_t*>(words.data());
  constexpr std::uint32_t lowest = 1U << 31;
  set_keys(executor, device_span<std::uint32_t>{words}.subspan(size - 5, 2), lowest);
  const device_hull2 hull = convex_hull(executor, device_point2_view{x, x + 1, size, 1});
  CHECK(hull.indices.to_host().front() == size - 5);
  CHECK(hull.area > 0x1.fffp63);
}

TEST_CASE("keys that fill over half of the GPU are refused, and left as they were",
          "[.][huge][gpu]") {
  gpu executor;
  device_buffer<std::uint32_t> keys{executor, devices().front().memory_bytes / 7};
  fill_at_random(executor, keys);
  const key_summary before = summarise(executor, keys);
  CHECK_THROWS_AS(sort(executor, keys), out_of_memory);
  const key_summary after = summarise(executor, keys);
  CHECK(after.descents == before.descents);
  CHECK(after.checksum == before.checksum);

  const auto part = device_span<std::uint32_t>{keys}.subspan(1, 1'000'000);
  sort(executor, part);
  CHECK(summarise(executor, part).descents == 0);
}

}  // namespace
}  // namespace taut::testing
