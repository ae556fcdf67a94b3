// NumPy's header, and one triangulation's simplices as an array of indices.
#include <bit>

#include "io/write/long_text.hpp"
#include "io/write/writers.hpp"

namespace taut::io {

std::string npy_header(std::string_view type, std::size_t rows, std::size_t columns) {
  // With the ten bytes before it, the text has 128.
  return std::string{"\x93NUMPY\1\0\x76\0", 10} +
         fmt::format("{:117}\n",
                     fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                                 std::endian::native == std::endian::little ? '<' : '>', type, rows,
                                 columns));
}

void write_npy(output_file& out, const feature_set& all) {
  const feature shape = all.at(0);
  out.write(npy_header("i8", shape.mesh.size(), shape.mesh.width));
  write_items(out, shape.mesh.size(), [&](std::size_t t, std::string& bytes) {
    for (const std::int32_t corner : shape.mesh[t]) {
      const auto row = std::bit_cast<std::array<char, 8>>(shape.points.index(corner));
      bytes.append(row.data(), row.size());
    }
  });
}

}  // namespace taut::io
