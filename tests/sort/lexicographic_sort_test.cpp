#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <tuple>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/test_backend.hpp>
#include <taut/sort/detail/lexicographic_sort.hpp>

#include "sort/sort_device.hpp"
#include "support/catch.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

using detail::indexed_pair;

template <class Backend, class T>
void sort_on_host(Backend backend, std::vector<indexed_pair<T>>& items,
                  std::size_t radix_threshold) {
  auto copy = detail::allocate<indexed_pair<T>>(backend, items.size());
  std::ranges::copy(items, copy.data());
  sort_lexicographic(backend, copy, radix_threshold);
  std::copy_n(copy.data(), items.size(), items.begin());
}

template <class T>
void require_sorts(const std::vector<point2<T>>& points) {
  if (points.size() > 1000 && subject::current().skips(7)) {
    return;
  }
  std::vector<indexed_pair<T>> shuffled;
  shuffled.reserve(points.size());
  for (const point2<T> p : points) {
    shuffled.push_back({p.x, p.y, shuffled.size()});
  }
  auto want = shuffled;
  std::ranges::stable_sort(want, {}, [](const auto& item) { return std::pair{item.x, item.y}; });
  std::ranges::shuffle(shuffled, std::mt19937_64{points.size()});

  for (const std::size_t radix_threshold : {std::size_t{1}, detail::default_radix_threshold}) {
    CAPTURE(radix_threshold);
    auto got = shuffled;
    if (subject::current().kind() == backend_kind::cpu) {
      sort_on_host(detail::cpu_backend{0}, got, radix_threshold);
    } else if (subject::current().kind() == backend_kind::test) {
      sort_on_host(detail::test_backend{1}, got, radix_threshold);
    } else {
#ifdef TAUT_HAS_CUDA
      sort_on_device(subject::current().device(), got, radix_threshold);
#endif
    }
    const auto fields = [](const auto& item) { return std::tuple{item.x, item.y, item.index}; };
    REQUIRE(std::ranges::equal(got, want, {}, fields, fields));
  }
}

TEMPLATE_TEST_CASE("the sort's order is std::stable_sort's", "[sort][backend]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    for (const std::size_t count : {1, 2, 100, 10'001}) {
      CAPTURE(family, count);
      require_sorts(hard_points<TestType>(family, count, count));
    }
  }
  require_sorts(plain_points<TestType>(families::gaussian, 200'000));
}

TEST_CASE("runs of equal x are settled at every length round the limit", "[sort][backend]") {
  for (std::size_t run = detail::longest_settled_run - 1; run <= detail::longest_settled_run + 2;
       ++run) {
    CAPTURE(run);
    std::vector<point2<double>> points;
    for (std::size_t i = 0; i < 3 * run; ++i) {
      points.push_back({static_cast<double>(i % 3), static_cast<double>(i % 7)});
    }
    require_sorts(points);
  }
}

}  // namespace
}  // namespace taut::testing
