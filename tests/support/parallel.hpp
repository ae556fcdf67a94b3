// Making and checking large input on all threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <taut/geometry/kit/generate.hpp>

namespace taut::testing {

/// Writes all `count` items of a family to `coordinates`.
inline void generate_all(const input_family& family, std::size_t count, double* coordinates,
                         std::uint64_t seed = 1) {
  using range = tbb::blocked_range<std::size_t>;
  const auto each = static_cast<std::size_t>(family.points) * family.dimension;
  tbb::parallel_for(range{0, count, 4096}, [&](const range& part) {
    generate(family, count, seed, part.begin(),
             {coordinates + (part.begin() * each), part.size() * each});
  });
}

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

}  // namespace taut::testing
