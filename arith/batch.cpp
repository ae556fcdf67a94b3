// What the batches on numbers need of the library, apart from their kernels.
#include <array>
#include <cstddef>
#include <string>

#include <taut/arith/detail/elementwise.hpp>
#include <taut/core/detail/compile_call.hpp>

namespace taut::detail {

const char* name_of(operation op) {
  constexpr std::array names{"add", "subtract", "multiply", "compare", "signs_of"};
  return names.at(static_cast<std::size_t>(op));
}

void require_equal_lengths(operation op, std::size_t a, std::size_t b, std::size_t out) {
  if (a != b || a != out) {
    throw invalid_input{std::string{name_of(op)} + ": the lengths differ: a has " +
                        std::to_string(a) + " numbers, " +
                        (op == operation::sign ? "" : "b " + std::to_string(b) + ", ") +
                        "and the output " + std::to_string(out)};
  }
}

void require_no_overflow(operation op, first_index fault) {
  if (fault.found()) {
    const bool has_result = op != operation::compare && op != operation::sign;
    throw overflow_error{std::string{name_of(op)} + ": at index " + std::to_string(fault.index()) +
                             (has_result ? ", the result does not fit or" : ",") +
                             " an operand has overflowed",
                         fault.index()};
  }
}

first_index run(call<cpu_backend>& on, const elementwise_call& asked) {
  first_index fault;
  on.backend.for_each_range(
      asked.batch.size,
      [&](std::size_t begin, std::size_t end) { asked.apply(asked.batch, begin, end, fault); },
      asked.batch.used.lanes);
  return fault;
}

TAUT_COMPILE_CALL(elementwise_call);

}  // namespace taut::detail
