// A cell of a file as text for names and messages.
#pragma once

#include <string>
#include <string_view>

namespace taut::io {

/// A cell's text: doubled quotes are single again.
std::string unquoted(std::string_view cell);

/// The same for use as a name, with blanks for control characters.
std::string cell_text(std::string_view cell);

/// A cell's text for a message: in quotes, short, and with no control characters.
std::string excerpt(std::string_view cell);

}  // namespace taut::io
