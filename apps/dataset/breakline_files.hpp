// Files of breaklines, which lie beside a survey and have none of its fields.
#pragma once

#include <set>
#include <span>
#include <string>

#include "io/points/point_stream.hpp"

namespace taut::data {

/// The files that `where` leaves alone, each with a warning: those of only lines and rings that
/// lack one of its fields, unless all files are such. It reads those whole, and little of others.
std::set<std::string> exempt_breaklines(std::span<const std::string> files,
                                        const io::read_options& options);

}  // namespace taut::data
