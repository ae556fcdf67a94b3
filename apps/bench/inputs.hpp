// The workloads' inputs, made by all threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>

#include <oneapi/tbb/parallel_for.h>

#include <taut/geometry/kit/detail/point_families.hpp>

namespace taut::bench {

using families::point;
using point_family = point (*)(const families::draw&);

/// Points in ordinary, pageable memory, which the threads that fill them are the first to touch.
class point_array {
 public:
  explicit point_array(std::size_t size)
      : points_{std::make_unique_for_overwrite<point[]>(size)}, size_{size} {}

  point_array(point_family family, std::size_t size) : point_array{size} {
    tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
      points_[i] = family({.seed = 1, .index = i, .count = size});
    });
  }

  [[nodiscard]] std::span<point> span() const { return {points_.get(), size_}; }

 private:
  std::unique_ptr<point[]> points_;
  std::size_t size_;
};

/// Whether holds(i) for every i, asked by all threads.
template <class Holds>
bool for_all(std::size_t count, Holds holds) {
  std::atomic<bool> all = true;
  const auto ask = [&](std::size_t i) {
    if (!holds(i)) {
      all = false;
    }
  };
  for (std::size_t i = 0; count <= 1024 && i < count; ++i) {
    ask(i);
  }
  if (count > 1024) {
    tbb::parallel_for(std::size_t{0}, count, ask);
  }
  return all;
}

}  // namespace taut::bench
