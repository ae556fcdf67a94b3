#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/c_interface.h>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/kit/generate.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

auto open_from_c() {
  taut_executor* opened = nullptr;
  REQUIRE((subject::current().kind() == backend_kind::gpu ? taut_open_gpu(0, &opened)
                                                          : taut_open_cpu(2, &opened)) == TAUT_OK);
  return std::unique_ptr<taut_executor, decltype(&taut_close)>{opened, taut_close};
}

template <class T>
std::vector<T> copy_from_c(const T* first, std::size_t count) {
  return {first, first + count};
}

void require_same_in_c(taut_mesh& got, const triangulation& want) {
  const std::size_t indices = got.simplex_count * (got.dimension + 1);
  CHECK(copy_from_c(got.simplices, indices) == want.simplices.values);
  CHECK(copy_from_c(got.neighbours, indices) == want.neighbours.values);
  CHECK(copy_from_c(got.vertex_of, want.vertex_of.size()) == want.vertex_of);
  taut_free_mesh(&got);
  CHECK(got.simplices == nullptr);
  taut_free_mesh(&got);
}

TEST_CASE("C gets the hulls and triangulations of C++", "[delaunay][executor]") {
  const auto executor = open_from_c();
  cpu host;
  const std::vector<double> numbers = generate(find_family("uniform", 3), 200);
  const std::span flat{reinterpret_cast<const point2<double>*>(numbers.data()), 300};
  const std::span solid{reinterpret_cast<const point3<double>*>(numbers.data()), 200};

  taut_hull hull;
  REQUIRE(taut_convex_hull(executor.get(), numbers.data(), 300, 2, &hull) == TAUT_OK);
  CHECK(hull2{copy_from_c(hull.vertices, hull.vertex_count), hull.dimension, hull.area,
              hull.perimeter} == convex_hull(host, flat));
  taut_free_hull(&hull);
  REQUIRE(taut_convex_hull(executor.get(), numbers.data(), 200, 3, &hull) == TAUT_OK);
  const hull3 want = convex_hull(host, solid);
  CHECK(copy_from_c(hull.vertices, hull.vertex_count) == want.indices);
  CHECK(std::ranges::equal(std::as_bytes(std::span{hull.triangles, 3 * hull.triangle_count}),
                           std::as_bytes(std::span{want.triangles})));
  CHECK((hull.volume == want.volume && hull.area == want.area && hull.dimension == 3));
  taut_free_hull(&hull);

  taut_mesh mesh;
  REQUIRE(taut_delaunay(executor.get(), numbers.data(), 300, 2, &mesh) == TAUT_OK);
  require_same_in_c(mesh, delaunay(host, flat));
  REQUIRE(taut_delaunay(executor.get(), numbers.data(), 200, 3, &mesh) == TAUT_OK);
  require_same_in_c(mesh, delaunay(host, solid));
  const std::vector<std::int32_t> segments{0, 1, 1, 2};
  REQUIRE(taut_constrained_delaunay(executor.get(), numbers.data(), 300, segments.data(), 2,
                                    &mesh) == TAUT_OK);
  require_same_in_c(mesh, delaunay(host, flat, segments));

  REQUIRE(taut_convex_hull(executor.get(), nullptr, 0, 3, &hull) == TAUT_OK);
  REQUIRE(taut_delaunay(executor.get(), nullptr, 0, 2, &mesh) == TAUT_OK);
  CHECK((hull.dimension == -1 && mesh.dimension == -1 && mesh.simplex_count == 0));
  taut_free_hull(&hull);
  taut_free_mesh(&mesh);
}

TEST_CASE("C gets a status and a message for each fault", "[delaunay][executor]") {
  const auto executor = open_from_c();
  const auto refuses = [](taut_status status, const char* reason) {
    CAPTURE(taut_last_error());
    CHECK((status == TAUT_INVALID_INPUT &&
           std::string{taut_last_error()}.find(reason) != std::string::npos));
  };
  const std::vector<double> square{0, 0, 1, 0, 1, 1, 0, 1, std::nan(""), 0};
  const std::vector<std::int32_t> diagonals{0, 2, 1, 3};
  taut_hull hull{};
  hull.vertex_count = 7;
  taut_mesh mesh;
  refuses(taut_convex_hull(executor.get(), square.data(), 5, 2, &hull), "point 4");
  CHECK(hull.vertex_count == 0);
  refuses(taut_convex_hull(nullptr, square.data(), 4, 2, &hull), "executor");
  refuses(taut_convex_hull(executor.get(), square.data(), 4, 2, nullptr), "result");
  refuses(taut_delaunay(executor.get(), square.data(), 2, 4, &mesh), "not 4");
  refuses(taut_delaunay(executor.get(), nullptr, 4, 2, &mesh), "points");
  refuses(taut_constrained_delaunay(executor.get(), square.data(), 4, nullptr, 1, &mesh),
          "segments");
  refuses(taut_constrained_delaunay(executor.get(), square.data(), 4, diagonals.data(), 2, &mesh),
          "cross");
  taut_executor* none = nullptr;
  CHECK(taut_open_gpu(1000, &none) != TAUT_OK);
  CHECK(none == nullptr);
}

}  // namespace
}  // namespace taut::testing
