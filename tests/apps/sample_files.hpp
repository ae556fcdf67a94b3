// Small files in each format, written from the specifications, for the tests and as fuzzing seeds.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace taut::testing {

template <class... Numbers>
std::string little_endian(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof(numbers)), ...);
  return bytes;
}

template <class... Numbers>
std::string big_endian(Numbers... numbers) {
  std::string bytes;
  const auto append = [&](const std::string& one) { bytes.append(one.rbegin(), one.rend()); };
  (append(little_endian(numbers)), ...);
  return bytes;
}

/// Point i has the class i % 2 + 1, the return number 2, and the source 300 + i.
struct las_sample {
  std::vector<std::array<std::int32_t, 3>> points{{1, 2, 3}, {-4, 6, 0}};
  int minor_version = 2;
  int point_format = 0;
  int extra_bytes = 0;
  std::array<double, 3> scale{0.5, 0.25, 2};
  std::array<double, 3> offset{100, 0, -1};
  std::vector<std::size_t> withheld{};

  [[nodiscard]] std::string bytes() const;
};

std::string npy_sample(const std::string& type, const std::string& shape, const std::string& data,
                       bool fortran_order = false, int version = 1);

/// `data` in gzip's wrapper, as blocks that are stored as they are.
std::string gzip_sample(const std::string& data);

struct named_sample {
  std::string format;
  std::string bytes;
};

/// Each holds the points (1.5, 2, 3), (-4, 0.25, 6) and (7, 8, -9); GeoJSON's z must be asked for.
std::vector<named_sample> triangle_samples();

}  // namespace taut::testing
