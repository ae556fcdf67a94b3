// The public sort calls, and their failures.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include <taut/sort/sort.hpp>

#include "support/checks.hpp"

namespace taut::testing {
namespace {

using order_list = std::vector<std::uint64_t>;

/// A user's own point, with its members in another order.
struct cell {
  std::int32_t y;
  std::int32_t x;

  friend bool operator==(const cell&, const cell&) = default;
};

TEST_CASE("each call sorts what it is given", "[sort][executor]") {
  in_each_memory([](auto& executor, auto place, auto fetch) {
    const std::vector<float> unsorted{3, 1, 2, 1, -5};
    auto keys = place(unsorted);
    auto order = place(order_list(5));
    argsort(executor, keys, order);
    CHECK(fetch(order) == order_list{4, 1, 3, 2, 0});
    CHECK(fetch(keys) == unsorted);

    segmented_sort(executor, keys, place(std::vector<std::int64_t>{0, 3, 3, 5}));
    CHECK(fetch(keys) == std::vector<float>{1, 2, 3, -5, 1});
    auto letters = place(std::vector{'a', 'b', 'c', 'd', 'e'});
    segmented_sort_pairs(executor, keys, letters, place(order_list{0, 1, 5}),
                         sort_method::odd_even);
    CHECK(fetch(letters) == std::vector{'a', 'd', 'e', 'b', 'c'});
    sort_pairs(executor, keys, letters, sort_method::slice);
    CHECK(fetch(letters) == std::vector{'d', 'a', 'e', 'b', 'c'});

    auto cells = place(std::vector<cell>{{1, 2}, {2, 1}, {0, 2}});
    sort(executor, cells);
    CHECK(fetch(cells) == std::vector<cell>{{2, 1}, {0, 2}, {1, 2}});

    auto none = place(order_list{});
    sort(executor, none);
    argsort(executor, none, none);
    segmented_sort(executor, none, none);
    segmented_sort(executor, none, place(order_list{0, 0}));
  });
}

TEST_CASE("wrong offsets and lengths are named, and nothing moves", "[sort][executor]") {
  in_each_memory([](auto& executor, auto place, auto fetch) {
    const std::vector<double> unsorted{4, 3, 2, 1};
    auto keys = place(unsorted);
    const auto fault_in = [&](const order_list& offsets) {
      return rejected_index([&] { segmented_sort(executor, keys, place(offsets)); });
    };
    CHECK(fault_in({1, 4}) == 0);
    CHECK(fault_in({0}) == 0);
    CHECK(fault_in({0, 2, 3}) == 2);
    CHECK(fault_in({0, 3, 2, 1, 4}) == 2);
    CHECK(fault_in({0, 2, ~std::uint64_t{0}, 4}) == 2);
    CHECK_THROWS_AS(segmented_sort(executor, keys, place(order_list{})), invalid_input);
    auto three = place(order_list(3));
    CHECK_THROWS_AS(sort_pairs(executor, keys, three), invalid_input);
    CHECK_THROWS_AS(argsort(executor, keys, three), invalid_input);
    CHECK(fetch(keys) == unsorted);
  });
}

TEST_CASE("whichever allocation fails, the keys and values are as they were", "[sort][host]") {
  order_list unsorted(30'000);
  std::ranges::generate(unsorted, std::mt19937_64{1});
  const order_list offsets{0, 10, 400, 1000, 30'000};
  for (const sort_method method : {sort_method::slice, sort_method::odd_even}) {
    order_list keys = unsorted;
    order_list values = unsorted;
    auto job = detail::segmented(detail::job_for(keys, values, method), offsets);
    job.tuning.capacity = 1024;
    std::size_t failures = 0;
    for (;; ++failures) {
      detail::test_backend backend{failures};
      backend.fail_after(failures);
      try {
        run_sort(backend, job);
        break;
      } catch (const out_of_memory&) {
        REQUIRE((keys == unsorted && values == unsorted));
      }
    }
    CHECK(failures >= 6);
    CHECK(std::is_sorted(keys.begin() + 1000, keys.end()));
  }
}

}  // namespace
}  // namespace taut::testing
