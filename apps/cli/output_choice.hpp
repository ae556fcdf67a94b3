// Which format a command writes: the one that --format names, or else the output's extension.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/writers.hpp"

namespace taut::cli {

using format_list = std::vector<io::output_format>;

/// Those that suit convex shapes, intersections of half-spaces, and some triangulations.
format_list convex_formats();
format_list intersection_formats();
format_list mesh_formats();

/// Those for polygons with holes, and for the surfaces of solids.
format_list region_formats();

/// Of a command that writes features. With neither a name nor an extension, it is a summary.
io::output_format choose_format(const std::string& name, const std::string& output,
                                const format_list& allowed = convex_formats());

/// Of a command that writes rows. `names` start with "text", which is also for any extension that
/// promises no other format.
std::string choose_row_format(const std::string& name, const std::string& output,
                              std::span<const std::string_view> names);

/// For a command that writes a number a line, which is CSV too.
void require_plain_output(const std::string& output);

void write_result(const io::output_format& form, const std::string& output,
                  const io::feature_set& all);

}  // namespace taut::cli
