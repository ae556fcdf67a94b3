// Points in other libraries' structs, and in one's own.
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <Eigen/Core>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#ifdef TAUT_HAS_CUDA
#include <vector_types.h>
#endif

#include <taut/geometry/struct_view.hpp>

#include "support/checks.hpp"

namespace taut::testing {
namespace {

struct body {
  char name;
  glm::vec3 position;
  float mass;
};

/// Its axes are neither in order nor side by side.
struct station {
  std::int64_t height;
  std::int64_t north;
  std::int16_t code;
  std::int64_t east;
};

/// Enough for the vector loops, and exact in every coordinate type. No two axes are alike.
template <class Make>
auto scattered(Make make) {
  std::vector<decltype(make(0, 0, 0))> points;
  for (int i = 0; i < 9000; ++i) {
    points.push_back(make(i * i % 1009, i * 37 % 503, ((i * i) + i) % 251));
  }
  return points;
}

template <class Point, class T, int Dimension>
std::vector<Point> scattered_as() {
  return scattered([](int x, int y, [[maybe_unused]] int z) {
    if constexpr (Dimension == 2) {
      return Point{static_cast<T>(x), static_cast<T>(y)};
    } else {
      return Point{static_cast<T>(x), static_cast<T>(y), static_cast<T>(z)};
    }
  });
}

/// view(array), in each memory, has the hull of the same points as taut's own.
template <int Dimension, class Element, class View>
void check_view(const std::vector<Element>& elements, View view) {
  using plain = std::conditional_t<Dimension == 2, point2<double>, point3<double>>;
  cpu host;
  const auto want = convex_hull(host, scattered_as<plain, double, Dimension>());
  REQUIRE(want.dimension == Dimension);
  const auto agrees_with = [&](const auto& got) {
    return got.indices == want.indices && within_ulps(got.area, want.area);
  };
  CHECK(agrees_with(convex_hull(host, view(elements))));
  CHECK(view(std::span<const Element>{}).size() == 0);
  CHECK(view(device_span<Element>{}).size() == 0);

  // The device form finds the same places, though it may not look at the elements.
  const device_span<const Element> as_if{elements.data(), elements.size()};
  CHECK(detail::point_array{view(as_if)} == detail::point_array{view(elements)});
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& device = subject::current().device();
    const device_buffer<std::byte> bytes{device, std::as_bytes(std::span{elements})};
    const device_span there{reinterpret_cast<const Element*>(bytes.data()), elements.size()};
    CHECK(agrees_with(convex_hull(device, view(there)).to_host()));
  }
}

template <class Point2, class Point3, class T>
void check_library_points() {
  const auto flat = [](const auto& array) { return view2(array); };
  check_view<2>(scattered_as<Point2, T, 2>(), flat);
  check_view<2>(scattered_as<Point3, T, 3>(), flat);
  check_view<3>(scattered_as<Point3, T, 3>(), [](const auto& array) { return view3(array); });
}

TEST_CASE("other libraries' points go in through a view", "[pipeline][executor]") {
  check_library_points<Eigen::Vector2d, Eigen::Vector3d, double>();
  check_library_points<glm::vec2, glm::vec3, float>();
#ifdef TAUT_HAS_CUDA
  check_library_points<double2, double3, double>();
#endif
}

TEST_CASE("a view finds coordinates among other members", "[pipeline][executor]") {
  const auto bodies = scattered([](int x, int y, int z) { return body{'b', {x, y, z}, -1}; });
  check_view<3>(bodies, [](const auto& array) { return view3(array, &body::position); });

  const auto stations = scattered([](int x, int y, int z) { return station{z, y, -1, x}; });
  check_view<2>(stations,
                [](const auto& array) { return view2(array, &station::east, &station::north); });
  const auto height = [](const station& place) -> const std::int64_t& { return place.height; };
  check_view<3>(stations, [&](const auto& array) {
    return view3(array, &station::east, &station::north, height);
  });
}

TEST_CASE("a view refers to the elements themselves", "[pipeline][host]") {
  std::array<Eigen::Vector2i, 3> corners{{{0, 0}, {2, 0}, {0, 2}}};
  const point2_view<std::int32_t> view = view2(corners);
  corners[1].x() = 5;
  cpu host;
  CHECK(convex_hull(host, view).area == 5);
}

template <class... Arguments>
concept viewable = requires(Arguments&&... given) { view2(std::forward<Arguments>(given)...); };

TEST_CASE("a view that would dangle or stray is refused", "[pipeline][host]") {
  const auto copy = [](const body& whole) { return whole.position; };
  STATIC_REQUIRE(viewable<std::span<glm::vec2>>);
  STATIC_REQUIRE(viewable<device_buffer<glm::vec2>&>);
  STATIC_REQUIRE(!viewable<std::vector<glm::vec2>>);
  STATIC_REQUIRE(!viewable<device_buffer<glm::vec2>>);
  STATIC_REQUIRE(!viewable<std::vector<body>&, decltype(copy)>);

  const std::vector<Eigen::VectorXd> on_the_heap(3, Eigen::VectorXd::Zero(2));
  CHECK_THROWS_WITH(view2(on_the_heap), contains("within the array's elements"));
}

}  // namespace
}  // namespace taut::testing
