#pragma once

#include <cstddef>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace taut::io {

/// Numbered strings of bytes that do not fit in memory. Their file has no name, so it goes with the
/// process however that ends. Failures throw file_error.
class spill_file {
 public:
  explicit spill_file(std::string folder) : folder_{std::move(folder)} {}

  void add(std::string_view bytes);
  [[nodiscard]] std::string at(std::size_t number);

 private:
  void require_sound() const;

  std::string folder_;
  std::fstream stream_;
  std::vector<std::streamoff> offsets_{0};
};

}  // namespace taut::io
