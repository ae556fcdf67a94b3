// Checks on a number type that use only its operators and sign, so they run wherever it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>
#include <taut/core/gpu.hpp>

namespace taut::testing {

/// An integer as the sum of some terms in a shared array.
struct term_range {
  std::size_t first;
  std::size_t count;
};

enum class operation : std::uint8_t { add, subtract, multiply };

struct number_case {
  operation op;
  term_range a;
  term_range b;
  term_range result;
};

/// The signs of the result r, then of r - expected + k for k = -1, 0, 1.
struct case_signs {
  sign value[4];
};

struct number_cases {
  std::vector<detail::dyadic> terms;
  std::vector<number_case> cases;
};

template <class Num>
TAUT_OUT_OF_LINE Num assemble(const detail::dyadic* terms, term_range range) {
  Num sum;
  for (std::size_t i = range.first; i < range.first + range.count; ++i) {
    sum = sum + Num{terms[i].mantissa, terms[i].exponent};
  }
  return sum;
}

template <class Num>
TAUT_HOST_DEVICE case_signs evaluate(const detail::dyadic* terms, const number_case& test) {
  const Num a = assemble<Num>(terms, test.a);
  const Num b = assemble<Num>(terms, test.b);
  Num result = test.op == operation::add ? a + b : a - b;
  if (test.op == operation::multiply) {
    result = a * b;
  }
  const Num excess = result - assemble<Num>(terms, test.result);
  case_signs signs{};
  for (int k = 0; k < 4; ++k) {
    signs.value[k] = (k == 0 ? result : excess + Num{k - 2}).sign();
  }
  return signs;
}

/// `evaluate` on the GPU, with `Threads` to each number.
template <template <int, lane_group> class System, int Lanes, int Threads>
std::vector<case_signs> evaluate_on_device(gpu& executor, const number_cases& all);

}  // namespace taut::testing
