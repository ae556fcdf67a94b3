// The workloads' inputs, made by all threads.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <oneapi/tbb/parallel_for.h>

#include "families/families.hpp"

namespace taut::bench {

using families::point;
using point_family = point (*)(const families::draw&);
using triple_family = families::triple (*)(const families::draw&);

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

struct triple_arrays {
  point_array a;
  point_array b;
  point_array c;

  triple_arrays(triple_family family, std::size_t size) : a{size}, b{size}, c{size} {
    tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
      const families::triple made = family({.seed = 1, .index = i, .count = size});
      a.span()[i] = made[0];
      b.span()[i] = made[1];
      c.span()[i] = made[2];
    });
  }

  [[nodiscard]] std::size_t bytes() const { return 3 * a.span().size_bytes(); }
};

}  // namespace taut::bench
