#pragma once

#include <span>
#include <string>
#include <string_view>

namespace taut::io {

/// ` (did you mean "NAME"?)` for the name that `typed` is a likely slip for; or else nothing.
std::string suggestion(std::string_view typed, std::span<const std::string> names);

}  // namespace taut::io
