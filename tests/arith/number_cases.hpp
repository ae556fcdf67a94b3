// One operation on a number type and all that can be asked of its result, in a form that runs
// wherever the type does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>
#include <taut/core/gpu.hpp>

namespace taut::testing {

enum class number_operation : std::uint8_t {
  add,
  subtract,
  multiply,
  negate,
  shift_left,
  shift_right
};

/// Its operands a and b are each the difference of two arrays of limbs, so that one value comes in
/// many forms.
struct number_case {
  number_operation op;
  int shift;
};

/// All else is zero after an overflow.
struct number_outcome {
  bool overflowed;
  sign direction;
  sign other_direction;  ///< By mixed radix, or of the normalised digits.
  sign order;            ///< Of the result and a, by < and >.
  bool equals_a;
  bool survives_storage;
  bool fits_other_system;  ///< At the same number of lanes,
  bool returns_from_it;    ///< and if so, whether it comes back the same.
  bool fits_int64;
  std::int64_t as_int64;

  friend bool operator==(const number_outcome&, const number_outcome&) = default;
};

/// Pointers to what a batch of cases reads and writes, on the host or the device.
template <class Stored>
struct case_memory {
  const number_case* cases;
  const std::uint64_t* operands;  ///< Four for each case.
  int limbs;
  std::uint64_t* results;
  number_outcome* outcomes;
  Stored* storage;
};

struct number_cases {
  int limbs = 0;
  std::vector<number_case> cases;
  std::vector<std::uint64_t> operands;
};

struct number_results {
  std::vector<std::uint64_t> limbs;
  std::vector<number_outcome> outcomes;
};

template <class Num>
constexpr bool has_digits = requires { Num::digit_bits; };

template <class Num>
using other_system =
    std::conditional_t<has_digits<Num>, multi_modulus<Num::lanes, typename Num::group>,
                       signed_digit<Num::lanes, typename Num::group>>;

template <class Num>
TAUT_OUT_OF_LINE Num operand(const std::uint64_t* limbs, int count) {
  return Num::from_limbs(limbs, count) - Num::from_limbs(limbs + count, count);
}

template <class Num>
TAUT_OUT_OF_LINE Num result_of(const number_case& test, const Num& a, const Num& b) {
  switch (test.op) {
    case number_operation::add:
      return a + b;
    case number_operation::subtract:
      return a - b;
    case number_operation::multiply:
      return a * b;
    case number_operation::negate:
      return -a;
    case number_operation::shift_right:
      if constexpr (has_digits<Num>) {
        return a >> test.shift;
      }
      [[fallthrough]];
    default:
      return a << test.shift;
  }
}

/// Case `i`, by every thread of the group. One of them reports, a different one for each case.
template <class Num>
TAUT_HOST_DEVICE void evaluate(const case_memory<typename Num::stored>& memory, std::size_t i) {
  const int limbs = memory.limbs;
  const Num a = operand<Num>(memory.operands + (4 * i * limbs), limbs);
  const Num b = operand<Num>(memory.operands + (((4 * i) + 2) * limbs), limbs);
  Num result = result_of(memory.cases[i], a, b);

  number_outcome found{};
  found.overflowed = !result.to_limbs(memory.results + (i * limbs), limbs) && result.overflowed();
  if (!result.overflowed()) {
    found.direction = result.sign();
    if constexpr (has_digits<Num>) {
      result = result.normalised();
      found.other_direction = result.sign();
    } else {
      found.other_direction = result.mixed_radix_sign();
    }
    found.order = static_cast<sign>(static_cast<int>(result > a) - static_cast<int>(result < a));
    found.equals_a = result == a;
    result.store(memory.storage[i]);
    found.survives_storage = Num::load(memory.storage[i]) == result;
    const other_system<Num> converted{result};
    found.fits_other_system = !converted.overflowed();
    found.returns_from_it = found.fits_other_system && Num{converted} == result;
    found.fits_int64 = result.template fits<std::int64_t>();
    found.as_int64 = found.fits_int64 ? result.template to<std::int64_t>() : 0;
  }
  if (Num::group::rank() == static_cast<int>(i % Num::group::size)) {
    memory.outcomes[i] = found;
  }
}

/// The lanes and threads that are tested on the device: every size of warp_group, and blocks.
#define TAUT_FOR_EACH_DEVICE_FORM(APPLY) \
  APPLY(3, 1)                            \
  APPLY(5, 2)                            \
  APPLY(12, 4)                           \
  APPLY(12, 8)                           \
  APPLY(33, 16)                          \
  APPLY(320, 32)                         \
  APPLY(320, 320)                        \
  APPLY(683, 96)

template <template <int, lane_group> class System, int Lanes, int Threads>
number_results evaluate_on_device(gpu& executor, const number_cases& all);

/// Asks for the sign of a number that has overflowed, in a kernel. That ends the CUDA context.
void read_overflow_on_device(gpu& executor);

}  // namespace taut::testing
