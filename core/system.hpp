// What this build and this machine offer.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace taut {

/// The library's version, as "major.minor.patch".
[[nodiscard]] std::string_view version();

/// The vector instructions that the CPU executor uses on this machine, such as "AVX2".
[[nodiscard]] std::string_view vector_instructions();

struct device_info {
  std::string name;
  int compute_capability = 0;  ///< 90 stands for 9.0.
  std::size_t memory_bytes = 0;
};

/// The GPUs, by CUDA's numbering. With none, throws a device_error that says why.
[[nodiscard]] std::vector<device_info> devices();

/// The number of this thread's current GPU, on which a new gpu executor runs. Throws likewise.
[[nodiscard]] int current_device();

}  // namespace taut
