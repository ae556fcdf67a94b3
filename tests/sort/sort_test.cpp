// The sorts' results, on every back end.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include <taut/core/detail/test_backend.hpp>
#include <taut/sort/detail/slice_map.hpp>
#include <taut/sort/detail/sort_by.hpp>

#include "support/catch.hpp"
#include "support/keys.hpp"
#include "support/sorting.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

using enum sort_method;

constexpr detail::sort_tuning small_buckets{.capacity = 1024};
constexpr detail::sort_tuning no_samples{.capacity = 1024, .spare_samples = -100};

std::vector<double> keys_of(std::string_view family, std::size_t size) {
  return make_keys(family, size, size);
}

/// Half are any bits at all, and half are at the ends of the range or beside zero.
template <class T>
T odd_number(std::mt19937_64& random) {
  using word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  constexpr word top = detail::top_bit<word>;
  constexpr word infinity = detail::infinity_bits<word>;
  constexpr std::array<word, 6> edges{0, 1, infinity - 1, infinity, infinity + 1, top - 1};
  const auto bits = static_cast<word>(random());
  return std::bit_cast<T>(random() % 2 == 0 ? bits : edges.at(random() % 6) | (bits & top));
}

template <class Key>
std::vector<Key> odd_keys(std::size_t size) {
  std::mt19937_64 random{size};
  std::vector<Key> keys(size);
  for (Key& key : keys) {
    if constexpr (std::is_arithmetic_v<Key>) {
      key = odd_number<Key>(random);
    } else {
      key.x = odd_number<decltype(key.x)>(random);
      key.y = odd_number<decltype(key.x)>(random);
      if constexpr (requires { key.z; }) {
        key.z = odd_number<decltype(key.x)>(random);
      }
    }
  }
  return keys;
}

TEST_CASE("every distribution is sorted stably", "[sort][backend]") {
  for (const auto family : key_families) {
    CAPTURE(family);
    require_sorts(keys_of(family, 3000));
    if (!subject::current().skips(3)) {
      require_sorts(keys_of(family, 9000), {.method = odd_even, .tuning = small_buckets});
      require_sorts(keys_of(family, 30'000));
      require_sorts(keys_of(family, 30'000), {.method = slice, .tuning = no_samples});
    }
  }
}

TEST_CASE("so is every distribution that takes several levels", "[sort][backend][large]") {
  for (const auto family : key_families) {
    CAPTURE(family);
    const bool on_gpu = subject::current().kind() == backend_kind::gpu;
    require_sorts(keys_of(family, 300'000), {.tuning = small_buckets});
    require_sorts(keys_of(family, on_gpu ? 3'000'000 : 100'000));
  }
}

TEST_CASE("every method is right at sizes round each boundary", "[sort][backend]") {
  for (const std::size_t boundary :
       {1, 3, 8, 16, 32, 256, 512, 1024, 1536, 2048, 3584, 4096, 6144, 8192, 16'384, 65'536}) {
    for (const std::size_t size : {boundary - 1, boundary, boundary + 1}) {
      for (const sort_method method : {automatic, slice, odd_even}) {
        if (subject::current().skips(11) || (method == odd_even && size > 10'000)) {
          continue;
        }
        require_sorts(keys_of("reversed", size), {.method = method});
        require_sorts(keys_of("zipf", size), {.method = method, .tuning = small_buckets});
      }
    }
  }
}

TEST_CASE("odd-even transposition is right on millions of keys", "[sort][executor][large]") {
  const bool on_gpu = subject::current().kind() == backend_kind::gpu;
  require_sorts(keys_of("reversed", on_gpu ? 3'000'001 : 1'000'001), {.method = odd_even});
}

TEMPLATE_TEST_CASE("zeros tie, NaNs go last, and no bit of a key changes", "[sort][backend]", float,
                   double, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, point2<float>,
                   point2<double>, point3<std::int32_t>, point3<double>) {
  for (const std::size_t size : {31, 700, 20'000}) {
    const std::vector keys = odd_keys<TestType>(size);
    for (const sort_case& how :
         std::vector<sort_case>{{.value_bytes = 0},
                                {.method = slice, .misalignment = 1},
                                {.method = slice, .tuning = no_samples},
                                {.method = odd_even, .tuning = small_buckets},
                                {.tuning = small_buckets, .argsort = true},
                                {.misalignment = 1, .argsort = true, .wide_indices = true}}) {
      if (!subject::current().skips(13)) {
        require_sorts(keys, how);
      }
    }
  }
}

TEST_CASE("points whose first coordinates are all tied are sorted by the rest", "[sort][backend]") {
  for (const int distinct : {1, 3, 150}) {
    CAPTURE(distinct);
    std::mt19937 random{1};
    std::vector<point3<double>> points(20'000);
    const auto one_of = [&](int count) { return static_cast<double>(random() % count); };
    std::ranges::generate(points,
                          [&] { return point3{one_of(distinct), one_of(2), one_of(5000)}; });
    require_sorts(points, {.method = slice, .tuning = small_buckets});
    require_sorts(points, {.tuning = small_buckets, .argsort = true});
  }
}

TEST_CASE("the smallest buckets, which wide items get on some GPUs, work too", "[sort][backend]") {
  for (const char* family : {"equal", "zipf", "reversed"}) {
    for (const std::size_t size : {600, 1290, 5000}) {
      for (const sort_method method : {automatic, slice, odd_even}) {
        if (!subject::current().skips(4)) {
          require_sorts(keys_of(family, size), {.method = method, .tuning = {.capacity = 512}});
        }
      }
    }
  }
}

TEST_CASE("odd-even transposition carries a key across tiles", "[sort][backend]") {
  std::vector<double> keys = keys_of("sorted", 2100);
  std::swap(keys[1020], keys[1030]);
  require_sorts(keys, {.method = odd_even, .tuning = small_buckets, .always = true});
}

TEST_CASE("values of any size and alignment move with their keys", "[sort][backend]") {
  for (const int bytes : {1, 2, 3, 8, 12, 16, 20, 24, 63, 64}) {
    for (const int misalignment : {0, 1, 4}) {
      for (const std::size_t size : {20, 9001}) {
        const sort_method method = misalignment == 4 ? automatic : slice;
        if (!subject::current().skips(7)) {
          require_sorts(odd_keys<point3<double>>(size),
                        {.method = method, .value_bytes = bytes, .misalignment = misalignment});
        }
      }
    }
  }
}

TEST_CASE("segments of all sizes are sorted side by side", "[sort][backend]") {
  std::mt19937 random{1};
  std::vector<std::uint64_t> offsets{0, 0};
  for (const unsigned size : {1, 2, 31, 32, 33, 0, 511, 512, 513, 1024, 1025, 4096, 4097, 9000}) {
    offsets.push_back(offsets.back() + size);
    for (int tiny = 0; tiny < 30; ++tiny) {
      offsets.push_back(offsets.back() + (random() % (size % 2 == 0 ? 5 : 40)));
    }
  }
  for (const sort_method method : {automatic, odd_even}) {
    require_sorts(odd_keys<point2<double>>(offsets.back()), {.method = method, .offsets = offsets});
    require_sorts(odd_keys<float>(offsets.back()),
                  {.method = method, .tuning = {.capacity = 1024, .tiny = 5}, .offsets = offsets});
  }
}

/// Keys that give the sample of each of `levels` levels only the lowest that are left. All others
/// then share the last slice, in the order that they had.
std::vector<std::uint64_t> fool_samples(std::size_t size, int levels, int capacity) {
  std::mt19937_64 random{size};
  std::vector<std::uint64_t> keys(size);
  std::ranges::generate(keys, [&] { return random() | detail::top_bit<std::uint64_t>; });
  std::vector<std::size_t> left(size);
  std::iota(left.begin(), left.end(), std::size_t{0});
  for (int level = 0; level < levels; ++level) {
    const detail::sort_sizes sizes{capacity, 0, 0};
    const int samples = detail::oversampling
                        << std::clamp(sizes.wanted_slice_bits(left.size()),
                                      detail::fewest_slice_bits, detail::most_slice_bits);
    for (int k = 0; k < samples; ++k) {
      keys[left[detail::sample_position(left.size(), samples, k)]] = std::uint64_t{2} * level;
    }
    std::erase_if(left, [&](std::size_t i) { return keys[i] == std::uint64_t{2} * level; });
  }
  return keys;
}

TEST_CASE("keys that fool every sample cost only the stated levels", "[sort][backend]") {
  constexpr std::size_t size = 40'000;
  const sort_case how{.method = slice, .tuning = small_buckets};
  const int honest = require_sorts(fool_samples(size, 0, 1024), how).levels;
  CHECK(honest <= 2);
  CHECK(require_sorts(fool_samples(size, 2, 1024), how).levels >= 3);
  CHECK(require_sorts(fool_samples(size, 25, 1024), how).levels <= 1 + 2 + 16);

  // Against even slices, the worst keys are those that part a few bits at a time.
  std::vector<std::uint64_t> nested(1500);
  for (std::size_t i = 0; i < nested.size(); ++i) {
    nested[i] = i < 64 ? std::uint64_t{1} << i : i % 2;
  }
  CHECK(require_sorts(nested, {.method = slice, .tuning = no_samples}).levels == 16);
}

TEST_CASE("scratch memory is at most 1.25 times what is sorted", "[sort][backend][large]") {
  constexpr std::size_t size = 1'000'000;
  const auto limit = [](std::size_t item_bytes) {
    const std::size_t workspaces =
        subject::current().kind() == backend_kind::gpu ? 0 : cpu{}.threads();
    return (size * item_bytes * 5 / 4) + (workspaces * 100'000);
  };
  CHECK(require_sorts(odd_keys<float>(size), {.value_bytes = 0}).scratch_bytes <= limit(4));
  CHECK(require_sorts(odd_keys<double>(size), {.argsort = true}).scratch_bytes <= limit(16));
  CHECK(require_sorts(odd_keys<point2<float>>(size), {.argsort = true}).scratch_bytes <= limit(16));
  sort_case half_in_groups{.value_bytes = 0};
  for (std::size_t begin = 0; begin < size / 2; begin += 33) {
    half_in_groups.offsets.push_back(begin);
  }
  half_in_groups.offsets.push_back(size);
  CHECK(require_sorts(odd_keys<float>(size), half_in_groups).scratch_bytes <= limit(4));
}

TEST_CASE("the merge sort takes runs of every length", "[sort][host]") {
  constexpr std::size_t tile = detail::merge_tile;
  std::vector<std::size_t> sizes(70);
  std::iota(sizes.begin(), sizes.end(), 1);
  sizes.insert(sizes.end(),
               {tile - 1, tile, tile + 1, 2 * tile, (3 * tile) + 5, (8 * tile) + 1, 11 * tile});
  for (const std::size_t size : sizes) {
    for (const std::string_view family : {"uniform", "sixteen", "sorted", "reversed"}) {
      std::vector<double> keys = keys_of(family, size);
      detail::test_backend backend{size};
      auto items = detail::allocate<double>(backend, size);
      std::ranges::copy(keys, items.data());
      sort_by(backend, items, std::less{});
      std::ranges::sort(keys);
      CAPTURE(size, family);
      CHECK(std::vector(items.data(), items.data() + size) == keys);
    }
  }
}

}  // namespace
}  // namespace taut::testing
