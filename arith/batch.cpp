// What the batches on numbers need of the library, apart from their kernels.
#include <array>
#include <cstddef>
#include <string>

#include <taut/arith/detail/elementwise.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>

namespace taut::detail {
namespace {

std::string name_of(operation op) {
  constexpr std::array names{"add", "subtract", "multiply", "compare", "signs_of"};
  return names.at(static_cast<std::size_t>(op));
}

}  // namespace

void require_equal_lengths(operation op, std::size_t a, std::size_t b, std::size_t out) {
  if (a != b || a != out) {
    throw invalid_input{name_of(op) + ": the lengths differ: a has " + std::to_string(a) +
                        " numbers, " +
                        (op == operation::sign ? "" : "b " + std::to_string(b) + ", ") +
                        "and the output " + std::to_string(out)};
  }
}

void require_no_overflow(operation op, first_index fault) {
  if (fault.found()) {
    const bool has_result = op != operation::compare && op != operation::sign;
    throw overflow_error{name_of(op) + ": at index " + std::to_string(fault.index()) +
                             (has_result ? ", the result does not fit or" : ",") +
                             " an operand has overflowed",
                         fault.index()};
  }
}

void spread_on_host(cpu& executor, const elementwise& batch,
                    const std::function<void(std::size_t, std::size_t)>& run) {
  host_call([&] {
    executor_access::backend(executor).for_each_range(batch.size, std::ref(run), batch.used.lanes);
  });
}

}  // namespace taut::detail
