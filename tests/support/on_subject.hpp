#pragma once

#include "support/subject.hpp"

namespace taut::testing {

/// by_executor(cpu or gpu) or by_backend(test_backend), whichever is under test.
template <class Public, class Generic>
auto on_subject(Public by_executor, Generic by_backend) {
  if (subject::current().kind() == backend_kind::test) {
    static std::uint64_t calls = 0;
    detail::test_backend backend{++calls};
    return by_backend(backend);
  }
  cpu host;
  return subject::current().kind() == backend_kind::gpu ? by_executor(subject::current().device())
                                                        : by_executor(host);
}

}  // namespace taut::testing
