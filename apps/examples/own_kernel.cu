// The exact predicate inside a kernel of one's own: which points lie in a triangle?
#include <cstddef>
#include <exception>
#include <iostream>
#include <vector>

#include <taut/geometry/predicates.hpp>

namespace {

using point = taut::point2<double>;

__global__ void in_triangle(point a, point b, point c, taut::device_span<const point> points,
                            int* inside) {
  const std::size_t i = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (i < points.size()) {
    const point p = points.data()[i];
    const bool outside = taut::orient2d(a, b, p) == taut::sign::negative ||
                         taut::orient2d(b, c, p) == taut::sign::negative ||
                         taut::orient2d(c, a, p) == taut::sign::negative;
    inside[i] = outside ? 0 : 1;
  }
}

}  // namespace

int main() try {
  // On the long side, then one ulp beyond it, then outside by the least that a double can be.
  const std::vector<point> points{{0.5, 0.5}, {0.5, 0.5000000000000001}, {0.5, -5e-324}};

  taut::gpu gpu;
  const taut::device_buffer on_device{gpu, points};
  taut::device_buffer<int> inside{gpu, points.size()};
  in_triangle<<<1, 32>>>({0, 0}, {1, 0}, {0, 1}, on_device, inside.data());
  for (const int answer : inside.to_host()) {
    std::cout << (answer != 0 ? "inside " : "outside ");
  }
  std::cout << '\n';
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
