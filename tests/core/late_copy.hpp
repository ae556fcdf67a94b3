#pragma once

#include <cstddef>

namespace taut::testing {

/// Queues a kernel on the default stream that lets the next one start at once, and copies the bytes
/// only a millisecond later.
void queue_late_copy(void* target, const void* source, std::size_t bytes);

}  // namespace taut::testing
