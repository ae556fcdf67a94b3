#pragma once

#include <new>

#include <taut/core/detail/float_environment.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {

/// Runs the body of a batched public call: under standard floating-point settings, and with a
/// failed host allocation reported as out_of_memory.
template <class Body>
decltype(auto) host_call(Body body) {
  const standard_floats floats;
  try {
    return body();
  } catch (const std::bad_alloc&) {
    throw out_of_memory{"out of host memory"};
  }
}

}  // namespace taut::detail
