"""An exact predicate in a kernel that CuPy compiles. The argument is taut's include folder."""

import sys

OPTIONS = ("-std=c++20", "-default-device", "--device-int128")
SOURCE = """
#include <taut/geometry/single.hpp>

extern "C" __global__ void sides(const double2* points, int count, signed char* signs) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    signs[i] = static_cast<signed char>(taut::single::orient2d({1, 0}, {0, 1}, points[i]));
  }
}
"""


def main(include: str) -> None:
    import cupy

    # On the line, one ulp beyond it, and short of it by the least that a double can be.
    points = cupy.array([[0.5, 0.5], [0.5, 0.5000000000000001], [1, -5e-324]])
    signs = cupy.empty(len(points), cupy.int8)
    sides = cupy.RawKernel(SOURCE, "sides", options=(*OPTIONS, f"-I{include}"))
    sides((1,), (32,), (points, cupy.int32(len(points)), signs))
    print(signs.tolist())


if __name__ == "__main__":
    main(sys.argv[1])
