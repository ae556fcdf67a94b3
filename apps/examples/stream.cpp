// The hull of more points than memory holds: example-stream [COUNT], 5e9 for one. The points are
// made chunk by chunk, and three corners are planted among them.
#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include <sys/resource.h>

#include <taut/geometry/hull_accumulator.hpp>

int main(int argc, char** argv) try {
  using point = taut::point2<std::int32_t>;
  const auto count =
      static_cast<std::uint64_t>(std::clamp(argc > 1 ? std::stod(argv[1]) : 1e7, 10.0, 1e18));
  const std::array<point, 3> corners{{{-1, -1}, {1 << 30, -1}, {-1, 1 << 30}}};
  const std::vector<std::uint64_t> planted{count / 10, count - 1, (count / 10 * 9) - 1};

  taut::cpu cpu;
  taut::hull_accumulator<std::int32_t> all;
  std::vector<point> chunk;
  std::uint64_t state = 1;
  while (all.size() < count) {
    chunk.resize(std::min<std::uint64_t>(count - all.size(), 1 << 22));
    for (point& p : chunk) {
      state = (state * 6364136223846793005) + 1442695040888963407;
      p = {static_cast<std::int32_t>(state >> 36),
           static_cast<std::int32_t>((state >> 12) & 0xffffff)};
    }
    for (std::size_t k = 0; k < corners.size(); ++k) {
      if (planted[k] - all.size() < chunk.size()) {
        chunk[planted[k] - all.size()] = corners.at(k);
      }
    }
    all.add(cpu, chunk);
  }

  const taut::hull2 hull = all.hull();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << all.size() << " points in " << usage.ru_maxrss / 1024 << " MiB; vertices";
  for (const std::uint64_t index : hull.indices) {
    std::cout << ' ' << index;
  }
  std::cout << (hull.indices == planted ? ", as planted\n" : ", which are wrong\n");
  return hull.indices == planted ? 0 : 1;
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
