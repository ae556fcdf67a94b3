// A hull on the CPU, then on the GPU if there is one, from plain C++.
#include <exception>
#include <iostream>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

int main() try {
  const std::vector<taut::point2<double>> points{{0, 0}, {4, 0}, {2, 1}, {4, 3}, {2, 0}, {0, 3}};

  taut::cpu cpu;
  const taut::hull2 hull = taut::convex_hull(cpu, points);
  std::cout << "vertices";
  for (const auto index : hull.indices) {
    std::cout << ' ' << index;
  }
  std::cout << ", area " << hull.area << ", perimeter " << hull.perimeter << '\n';

  try {
    taut::gpu gpu;
    const taut::device_buffer on_device{gpu, points};
    const taut::device_hull2 same = taut::convex_hull(gpu, on_device);
    std::cout << (same.to_host() == hull ? "the GPU agrees\n" : "the GPU differs\n");
  } catch (const taut::device_error& absence) {
    std::cout << absence.what() << '\n';
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
