#pragma once

#include <cstddef>

namespace taut::detail {

/// The most memory that this process could have in all without being killed: what it has and what
/// is free, within its container's limit. Linux grants more, and fails only when that is touched.
/// It reads the system's files, so it suits large requests only.
std::size_t host_memory_limit();

}  // namespace taut::detail
