// Files of breaklines, which lie beside a survey and have none of its fields.
#pragma once

#include <string>

#include "io/points/point_stream.hpp"

namespace taut::data {

/// Whether the file has only lines and rings, and lacks a field that the options' `where` names.
/// It reads such a file whole, and little of any other.
bool is_breaklines_without_field(const std::string& file, io::read_options options);

}  // namespace taut::data
