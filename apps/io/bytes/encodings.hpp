// What may be wrapped round a format's own bytes. Each call looks at the front of the source.
#pragma once

#include "io/bytes/byte_source.hpp"

namespace taut::io {

/// Inflates gzip, with any number of members.
void undo_gzip(byte_source& source);

/// Drops a byte-order mark, and turns UTF-16 into UTF-8.
void undo_text_encoding(byte_source& source);

/// Of a name or a cell that is UTF-8 or Latin-1.
std::string as_utf8(std::string_view text);

/// Throws a file_error that says what the data seems to be, unless it is text.
void require_text(byte_source& source);

/// All three, for a source that can only be text.
void open_text(byte_source& source);

}  // namespace taut::io
