// Lists of indices, as programs print them: between blanks, commas, line ends and brackets, perhaps
// after a line of names. Lines that start with # are comments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/text_file.hpp"

namespace taut::io {

/// Whether the text has at most one word a line, or is one flat list in brackets.
bool is_index_list(std::string_view text);

/// Throws a file_error that names the line.
std::vector<std::int64_t> read_index_list(const text_file& file);

/// The same, with two on each line unless the whole list is in brackets.
std::vector<std::int64_t> read_index_pairs(const text_file& file);

/// Throws a file_error that names the place, such as line 3, unless `value` is a whole number.
std::int64_t as_index(double value, const std::string& file, const char* unit, std::uint64_t place);

}  // namespace taut::io
