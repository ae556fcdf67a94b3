// Text and numbers as each output format must spell them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace taut::io {

/// In quotes.
std::string json_string(std::string_view text);

/// `null` for infinity and NaN.
std::string json_number(double value);

/// A finite decimal number in C's notation, in JSON's narrower one.
std::string json_spelling(std::string_view number);

/// Whether `text` is a number that JSON's readers would give back unchanged.
bool is_plain_number(std::string_view text);

/// In quotes where RFC 4180 needs them. What a spreadsheet would run as a formula gets an
/// apostrophe in front.
std::string table_cell(std::string_view text, char delimiter);

/// The names, with `prefix` and then a number where they must differ from others or those `taken`.
std::vector<std::string> distinct_names(std::vector<std::string> names,
                                        const std::vector<std::string>& taken,
                                        std::string_view prefix);

std::string xml_text(std::string_view text);

}  // namespace taut::io
