// The points of a file in any format. docs/formats.md gives the rules.
#pragma once

#include <string>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// The names that read_options::format takes.
std::vector<std::string> input_formats();

/// The one that a file's extension gives, or else none.
std::string format_of_name(const std::string& path);

/// The paths, with each folder's files in its place: those at any depth, in the order of their
/// names, but for hidden ones and `output`. Throws file_error if it has none, or several formats.
std::vector<std::string> with_folders_listed(std::span<const std::string> paths,
                                             const read_options& options,
                                             const std::string& output = "-");

/// Undoes gzip and the encoding of text. Returns `stated`, or else the format that the content
/// shows, or else the one that the name's extension gives, or else "table". Throws file_error.
std::string open_format(byte_source& source, const std::string& stated = {});

/// Gives all the source's points to the sink. Throws file_error.
void read_points(byte_source& source, const read_options& options, point_sink& sink);

}  // namespace taut::io
