// Element-wise operations on arrays of signed_digit or multi_modulus numbers, from plain C++.
//
// With a cpu executor the arrays are contiguous host ranges. With a gpu they are device_spans or
// device_buffers, of up to 1,024 lanes a number, and the call waits for the stream. The numbers are
// all of one type, of thread_group; the GPU spreads each over as many threads as suits its width.
// `out` may be `a` or `b`, but must not overlap them otherwise.
//
// Each call throws invalid_input, having written nothing, if the lengths differ. It throws
// overflow_error, with the first such index, if a result does not fit or an operand has overflowed:
// those results are then overflowed() or sign::zero, and all others are right.
#pragma once

#include <taut/arith/detail/elementwise.hpp>
#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>

namespace taut {

/// out[i] = a[i] + b[i]
template <class Executor, detail::numbers_for<Executor> A,
          detail::array_of<Executor, detail::element_of<A>> B,
          detail::array_of<Executor, detail::element_of<A>> Out>
void add(Executor& executor, const A& a, const B& b, Out&& out) {
  detail::run_batch(executor, detail::operation::add, a, b, out);
}

/// out[i] = a[i] - b[i]
template <class Executor, detail::numbers_for<Executor> A,
          detail::array_of<Executor, detail::element_of<A>> B,
          detail::array_of<Executor, detail::element_of<A>> Out>
void subtract(Executor& executor, const A& a, const B& b, Out&& out) {
  detail::run_batch(executor, detail::operation::subtract, a, b, out);
}

/// out[i] = a[i] * b[i]
template <class Executor, detail::numbers_for<Executor> A,
          detail::array_of<Executor, detail::element_of<A>> B,
          detail::array_of<Executor, detail::element_of<A>> Out>
void multiply(Executor& executor, const A& a, const B& b, Out&& out) {
  detail::run_batch(executor, detail::operation::multiply, a, b, out);
}

/// out[i] = the sign of a[i] - b[i], even where that difference would not fit.
template <class Executor, detail::numbers_for<Executor> A,
          detail::array_of<Executor, detail::element_of<A>> B, detail::array_of<Executor, sign> Out>
void compare(Executor& executor, const A& a, const B& b, Out&& out) {
  detail::run_batch(executor, detail::operation::compare, a, b, out);
}

/// out[i] = a[i].sign()
template <class Executor, detail::numbers_for<Executor> A, detail::array_of<Executor, sign> Out>
void signs_of(Executor& executor, const A& a, Out&& out) {
  detail::run_batch(executor, detail::operation::sign, a, a, out);
}

}  // namespace taut
