// The library's calls on the back end under test, with arrays in host memory.
#pragma once

#include <cstdint>

#include <taut/core/detail/test_backend.hpp>

#include "support/subject.hpp"

namespace taut::testing {

/// by_executor(any_executor), which makes a public call; or on the test back end, the Call behind
/// that.
template <class Public, class Call>
auto on_subject(Public by_executor, const Call& arguments) {
  if (subject::current().kind() == backend_kind::test) {
    static std::uint64_t calls = 0;
    detail::test_backend backend{++calls};
    return run_on_test_backend(backend, arguments);
  }
  cpu host;
  return by_executor(subject::current().kind() == backend_kind::gpu
                         ? any_executor{subject::current().device()}
                         : any_executor{host});
}

}  // namespace taut::testing
