// One triangulation's simplices as a NumPy array of indices.
#include <bit>

#include "io/write/long_text.hpp"
#include "io/write/writers.hpp"

namespace taut::io {

void write_npy(output_file& out, const feature_set& all) {
  const feature shape = all.at(0);
  // With the ten bytes before it, the header has 128.
  const std::string header = fmt::format(
      "{{'descr': '{}i8', 'fortran_order': False, 'shape': ({}, {}), }}",
      std::endian::native == std::endian::little ? '<' : '>', shape.mesh.size(), shape.mesh.width);
  out.write({"\x93NUMPY\1\0\x76\0", 10});
  out.print("{:117}\n", header);
  write_items(out, shape.mesh.size(), [&](std::size_t t, std::string& bytes) {
    for (const std::int32_t corner : shape.mesh[t]) {
      const auto row = std::bit_cast<std::array<char, 8>>(shape.points.index(corner));
      bytes.append(row.data(), row.size());
    }
  });
}

}  // namespace taut::io
