// Requests to read files, from Python's arguments.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dataset/reading.hpp"
#include "python/native/arrays.hpp"

namespace taut::python {

/// What the package sets, beside the readers' own options.
struct reading : io::read_options {
  std::optional<std::string> condition;
  std::string crs;
  std::string to_crs;
  bool planar = false;
  bool by_file = false;
  std::optional<double> percent;
};

/// Its warnings go to `doubts`.
data::read_request request_for(const std::vector<nb::bytes>& files, const reading& asked,
                               std::vector<std::string>& doubts);

inline nb::bytes bytes_of(const std::string& text) {
  return nb::bytes{text.data(), text.size()};
}

nb::list byte_list(std::span<const std::string> texts);

}  // namespace taut::python
