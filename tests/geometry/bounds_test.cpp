#include <algorithm>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include <taut/geometry/measure/detail/bounds_call.hpp>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

group_boxes tested_boxes(any_host_points points, const std::vector<std::int64_t>& groups,
                         bool by_label) {
  using by = detail::grouping::by;
  return on_subject(
      [&](any_executor on) {
        return by_label ? bounds_by_label(on, points, groups) : bounds(on, points, groups);
      },
      detail::bounds_call{points,
                          {by_label ? by::labels : by::offsets, any_host_integers{groups}}});
}

template <class T>
bounding_box box_by_search(const std::vector<point3<T>>& points, std::size_t first,
                           std::size_t end) {
  constexpr std::uint64_t none = bounding_box::none;
  bounding_box box{{none, none, none}, {none, none, none}};
  for (int axis = 0; axis < 3 && first != end; ++axis) {
    const auto on_axis = [axis](point3<T> p) { return std::array{p.x, p.y, p.z}.at(axis); };
    const auto some = std::span{points}.subspan(first, end - first);
    box.lowest[axis] = first + (std::ranges::min_element(some, {}, on_axis) - some.begin());
    box.highest[axis] = first + (std::ranges::max_element(some, {}, on_axis) - some.begin());
  }
  return box;
}

TEMPLATE_TEST_CASE("a box is named by the first points that touch it", "[pipeline][backend]",
                   double, float, std::int32_t, std::int64_t) {
  using limits = std::numeric_limits<TestType>;
  const std::array<TestType, 7> values{
      limits::lowest(), limits::max(), limits::min(), TestType{0}, -TestType{0}, 1, -1};
  const std::vector<std::int64_t> offsets{0, 0, 1, 3, 35, 68, 68, 1200, 40'000};
  std::mt19937 random{1};
  std::vector<point3<TestType>> points(offsets.back());
  std::ranges::generate(points, [&] {
    return point3<TestType>{values.at(random() % 7), values.at(3 + (random() % 2)),
                            static_cast<TestType>(random() % 30'000)};
  });
  std::vector<bounding_box> want;
  std::vector<std::int64_t> labels;
  for (std::size_t g = 0; g + 1 < offsets.size(); ++g) {
    want.push_back(box_by_search(points, offsets[g], offsets[g + 1]));
    labels.resize(offsets[g + 1], -static_cast<std::int64_t>(g));
  }
  CHECK(tested_boxes(points, offsets, false).boxes == want);
  CHECK(tested_boxes(points, {0, offsets.back()}, false).boxes ==
        std::vector{box_by_search(points, 0, points.size())});
  CHECK(tested_boxes(points, labels, true) ==
        group_boxes{{want[7], want[6], want[4], want[3], want[2], want[1]},
                    {-7, -6, -4, -3, -2, -1}});
}

TEST_CASE("a box follows frames and wide numbers, and refuses NaN", "[pipeline][executor]") {
  constexpr std::uint64_t none = bounding_box::none;
  in_each_memory([](auto& on, auto place, auto /*fetch*/) {
    const auto stored = place(std::vector<point2<std::int32_t>>{{1, 5}, {3, 4}, {2, 6}});
    CHECK(bounds(on, framed(stored, {.scale = {-0.1, 0.1, 1}})) ==
          bounding_box{{1, 1, none}, {0, 2, none}});
    const detail::int128 far = detail::int128{1} << 100;
    CHECK(bounds(on, place(std::vector<point2<wide_int<128>>>{{far, 0}, {far + 1, 0}})) ==
          bounding_box{{0, 0, none}, {1, 0, none}});
    std::vector<point2<double>> points(100);
    points[71].y = std::numeric_limits<double>::quiet_NaN();
    CHECK(rejected_index([&] { (void)bounds(on, place(points)); }) == 71);
  });
}

}  // namespace
}  // namespace taut::testing
