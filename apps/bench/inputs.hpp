// The workloads' inputs, made by all threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <taut/geometry/point.hpp>

#include "support/parallel.hpp"

namespace taut::bench {

using point = point2<double>;
using space_point = point3<double>;

template <class Point>
constexpr int dimension_of = sizeof(Point) / sizeof(double);

template <class Point>
std::span<const double> numbers_of(std::span<const Point> points) {
  return {&points.front().x, points.size() * dimension_of<Point>};
}

/// Points in ordinary, pageable memory, which the threads that fill them are the first to touch.
class point_array {
 public:
  explicit point_array(std::size_t size)
      : points_{std::make_unique_for_overwrite<point[]>(size)}, size_{size} {}

  point_array(std::string_view family, std::size_t size) : point_array{size} {
    testing::generate_all(find_family(family, 2), size, reinterpret_cast<double*>(points_.get()));
  }

  [[nodiscard]] std::span<point> span() const { return {points_.get(), size_}; }

 private:
  std::unique_ptr<point[]> points_;
  std::size_t size_;
};

template <class Point>
std::vector<Point> point_vector(std::string_view family, std::size_t size) {
  std::vector<Point> points(size);
  testing::generate_all(find_family(family, sizeof(Point) / sizeof(double)), size,
                        reinterpret_cast<double*>(points.data()));
  return points;
}

/// The offsets that cut `size` items into groups of `group`, and a last one of the rest.
inline std::vector<std::uint64_t> even_offsets(std::size_t group, std::size_t size) {
  std::vector<std::uint64_t> offsets;
  for (std::size_t begin = 0; begin < size; begin += group) {
    offsets.push_back(begin);
  }
  offsets.push_back(size);
  return offsets;
}

}  // namespace taut::bench
