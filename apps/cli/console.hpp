// What the program says on standard error, and in which words.
#pragma once

#include <string>

#include "dataset/reading.hpp"
#include "io/bytes/message.hpp"

namespace taut::cli {

/// With each option as its flag.
std::string worded(const io::message& words);

/// A line after the program's name.
void warn(const io::message& doubt);

/// The request with its warnings and its progress shown, for as long as the result lives.
data::read_request on_console(data::read_request request);

}  // namespace taut::cli
