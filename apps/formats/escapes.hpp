// Text and numbers as each output format must spell them.
#pragma once

#include <string>
#include <string_view>

namespace taut::formats {

/// Text that is not valid UTF-8 is taken as Latin-1.
std::string as_utf8(std::string text);

/// In quotes.
std::string json_string(std::string_view text);

/// `null` for infinity and NaN.
std::string json_number(double value);

/// A finite decimal number in C's notation, in JSON's narrower one.
std::string json_spelling(std::string_view number);

/// Whether `text` is a number that JSON's readers would give back unchanged.
bool is_plain_number(std::string_view text);

/// In quotes where RFC 4180 needs them.
std::string table_cell(std::string_view text, char delimiter);

std::string xml_text(std::string_view text);

}  // namespace taut::formats
