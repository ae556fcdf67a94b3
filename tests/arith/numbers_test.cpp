// The number types' arithmetic against Boost.Multiprecision, at every width and in every group.
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <random>
#include <vector>

#include "arith/number_cases.hpp"
#include "support/catch.hpp"
#include "support/fibers.hpp"
#include "support/integers.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

/// What the cases need to know of a number type.
struct number_traits {
  int bits;
  int other_bits;
  bool shifts_right;

  template <class Num>
  static number_traits of() {
    return {Num::bits, other_system<Num>::bits, has_digits<Num>};
  }
};

/// Seeded cases round the ends of a type's range, with their right outcomes.
class case_maker {
 public:
  case_maker(number_traits traits, int rounds)
      : traits_{traits},
        largest_{power_of_two(traits.bits) - 1},
        random_{static_cast<std::uint64_t>(traits.bits)} {
    made_.limbs = (traits.bits / 64) + 2;
    add_ends();
    for (int round = 0; round < rounds; ++round) {
      add_random();
    }
  }

  [[nodiscard]] const number_cases& cases() const { return made_; }

  void check(const number_results& found) const {
    REQUIRE(found.outcomes.size() == wanted_.size());
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const auto& [a, b, result] = wanted_[i];
      const integer got = from_limbs(std::span{found.limbs}.subspan(i * made_.limbs, made_.limbs));
      if (got != result.value_or(0) || found.outcomes[i] != outcome_of(a, result)) {
        CAPTURE(traits_.bits, i, made_.cases[i].op, made_.cases[i].shift, a, b, got,
                found.outcomes[i].overflowed, result.value_or(0));
        FAIL("the outcome differs from Boost's");
      }
    }
  }

 private:
  struct wanted {
    integer a;
    integer b;
    std::optional<integer> result;  ///< Nothing for an overflow.
  };

  void add_ends() {
    using enum number_operation;
    const int bits = traits_.bits;
    for (const integer& end : {largest_, -largest_}) {
      for (const int small : {-1, 0, 1}) {
        push(add, end, small);
        push(multiply, small, end);
        push(subtract, small, end);
        push(shift_left, small, 0, bits - 1);
        push(shift_left, small, 0, bits);
        push(shift_right, small, 0, 1);
      }
      push(add, end, end);
      push(subtract, end, end);
      push(subtract, end, -end);
      push(multiply, end, end);
      push(negate, end, 0);
      push(shift_right, end, 0, 0);
      push(shift_right, end, 0, std::numeric_limits<int>::max());
      // Operands that do not fit stay overflowed, whatever is done to them.
      push(multiply, end + end.sign(), 0);
      push(subtract, end * 4, end * 4);
      push(shift_right, end * 1000, 0, bits);
    }
    push(shift_left, 0, 0, std::numeric_limits<int>::max());
  }

  /// Results near the limit, on both sides of it, and results that nearly cancel.
  void add_random() {
    using enum number_operation;
    const int bits = traits_.bits;
    const int some = static_cast<int>(random_() % bits);
    const auto value = [&](int width) { return awkward(random_, std::min(width, bits)); };
    const int spare = static_cast<int>(random_() % 5);
    push(add, value(bits), value(spare < 2 ? bits : some));
    push(multiply, value(some), value(bits - some + spare));
    push(multiply, value(some / 2), value(bits / 2));
    push(shift_left, value(some), 0, bits - some + spare - 1);
    const integer a = value(bits);
    push(subtract, a, a - value(some / (spare + 1)));
    push(shift_right, a, 0, spare == 0 ? some / 24 * 24 : some);
    const integer factor = value(some) | 1;
    push(multiply, factor, (largest_ / factor) + (spare % 3) - 1);
  }

  void push(number_operation op, const integer& a, const integer& b, int shift = 0) {
    if (op == number_operation::shift_right && !traits_.shifts_right) {
      return;
    }
    made_.cases.push_back({op, shift});
    for (const integer& value : {a, b}) {
      integer other = awkward(random_, static_cast<int>(random_() % (traits_.bits + 1)));
      other = abs(value + other) > largest_ || abs(value) > largest_ ? 0 : other;
      append_limbs(made_.operands, value + other, made_.limbs);
      append_limbs(made_.operands, other, made_.limbs);
    }
    const integer unit = power_of_two(std::min(shift, 2 * traits_.bits));
    const integer floored = (a - (((a % unit) + unit) % unit)) / unit;
    const std::array results{a + b, a - b, a * b, -a, a * unit, floored};
    const integer& result = results.at(static_cast<std::size_t>(op));
    const bool fits = abs(a) <= largest_ && abs(b) <= largest_ && abs(result) <= largest_;
    wanted_.push_back({a, b, fits ? std::optional{result} : std::nullopt});
  }

  [[nodiscard]] number_outcome outcome_of(const integer& a,
                                          const std::optional<integer>& result) const {
    number_outcome want{};
    want.overflowed = !result;
    if (result) {
      want.direction = want.other_direction = static_cast<sign>(result->sign());
      want.order = static_cast<sign>((*result - a).sign());
      want.equals_a = *result == a;
      want.survives_storage = true;
      want.fits_other_system = want.returns_from_it =
          abs(*result) < power_of_two(traits_.other_bits);
      want.fits_int64 = *result >= -power_of_two(63) && *result < power_of_two(63);
      want.as_int64 = want.fits_int64 ? static_cast<std::int64_t>(*result) : 0;
    }
    return want;
  }

  number_traits traits_;
  integer largest_;
  std::mt19937_64 random_;
  number_cases made_;
  std::vector<wanted> wanted_;
};

template <class Num>
void check_on_host(int rounds) {
  const case_maker maker{number_traits::of<Num>(), rounds};
  const number_cases& all = maker.cases();
  const std::size_t count = all.cases.size();
  number_results found{std::vector<std::uint64_t>(count * all.limbs),
                       std::vector<number_outcome>(count)};
  std::vector<typename Num::stored> storage(count);
  run_fibers(Num::group::size, [&] {
    for (std::size_t i = 0; i < count; ++i) {
      evaluate<Num>({all.cases.data(), all.operands.data(), all.limbs, found.limbs.data(),
                     found.outcomes.data(), storage.data()},
                    i);
    }
  });
  maker.check(found);
}

template <int Lanes, lane_group Group = thread_group>
void check_both_on_host(int rounds) {
  CAPTURE(Lanes, Group::size);
  check_on_host<signed_digit<Lanes, Group>>(rounds);
  check_on_host<multi_modulus<Lanes, Group>>(rounds);
}

TEST_CASE("numbers in one thread agree with Boost at every width", "[arith][host]") {
  check_both_on_host<1>(500);
  check_both_on_host<3>(1000);
  check_both_on_host<33>(200);
  check_both_on_host<683>(10);
}

TEST_CASE("numbers spread over a group of threads agree with Boost", "[arith][host]") {
  check_both_on_host<3, fiber_group<4>>(30);
  check_both_on_host<33, fiber_group<5>>(15);
}

TEST_CASE("partial normalisation folds leading digits that oppose each other", "[arith][host]") {
  using num = signed_digit<5>;
  constexpr int q = 1 << num::digit_bits;
  const auto digits = [](const num& x) {
    return std::array{x.digit(4), x.digit(3), x.digit(2), x.digit(1), x.digit(0)};
  };
  // Any digits make a number in memory. They are given from the highest down.
  const auto with_digits = [](std::array<std::int32_t, 5> given) {
    const std::array words{given[4], given[3], given[2],
                           given[1], given[0], (4 * num::digit_bits) + 1};
    return std::bit_cast<num>(words);
  };
  const auto check = [&](std::array<std::int32_t, 5> given, std::array<std::int32_t, 5> want) {
    const num x = with_digits(given);
    CHECK(digits(x.normalised()) == want);
    CHECK(digits(-(-x).normalised()) == want);
    CHECK(x.normalised() == x);
  };
  check({0, 1, 1 - q, 1 - q, 0}, {0, 0, 0, 1, 0});
  check({1, 1 - q, 1 - q, 1 - q, 1 - q}, {0, 0, 0, 0, 1});
  check({0, 1, 1 - q, 2 - q, -5}, {0, 0, 0, 2, -5});
  check({0, 0, 0, 1, -1}, {0, 0, 0, 0, q - 1});
  check({0, 1, 1 - q, 3, -7}, {0, 0, 1, 3, -7});
  check({0, 1, 0, -3, 0}, {0, 1, 0, -3, 0});
  check({0, 2, 1 - q, 0, 0}, {0, 2, 1 - q, 0, 0});

  const num extreme = with_digits({0, 0, 0, q - 1, q - 1});
  CHECK((extreme + extreme).to<std::int64_t>() == (std::int64_t{1} << 49) - 2);
  CHECK(extreme * -extreme == (num{1} << 49) - (num{1} << 96) - 1);
}

TEST_CASE("mixed radix is right at both ends of the residues' range", "[arith][host]") {
  using ring = detail::residue_ring<5>;
  integer product = 1;
  for (int lane = 0; lane < ring::lane_count; ++lane) {
    product *= detail::modulus_at<ring::lane_count>(lane).prime;
  }
  const auto sign_at = [](const integer& value) {
    std::vector<std::uint64_t> limbs;
    append_limbs(limbs, value, 3);
    return ring::from_limbs({limbs.data(), 3}).mixed_radix_sign();
  };
  CHECK(sign_at(product / 2) == sign::positive);
  CHECK(sign_at(-(product / 2)) == sign::negative);
  CHECK(sign_at((product / 2) + 1) == sign::negative);
  CHECK(sign_at(product) == sign::zero);
}

TEST_CASE("the moduli are the largest primes below 2^31, and leave room", "[arith][host]") {
  const auto by_division = [](std::uint32_t n) {
    std::uint32_t divisor = 3;
    while (n % divisor != 0 && divisor * divisor <= n) {
      divisor += 2;
    }
    return n % divisor != 0;
  };
  std::uint32_t candidate = (1U << 31) + 1;
  double share = 1;
  for (int lane = 0; lane < detail::most_moduli; ++lane) {
    candidate -= 2;
    while (!by_division(candidate)) {
      candidate -= 2;
    }
    REQUIRE(detail::modulus_at<detail::most_moduli>(lane).prime == candidate);
    share *= candidate / 0x1p31;
  }
  CHECK(share > 0.99);  // The sum of fractions relies on it.
}

#ifdef TAUT_HAS_CUDA

template <template <int, lane_group> class System, int Lanes, int Threads>
void check_on_device() {
  CAPTURE(Lanes, Threads);
  const case_maker maker{number_traits::of<System<Lanes, thread_group>>(),
                         subject::current().brief() ? 1 : 100};
  maker.check(
      evaluate_on_device<System, Lanes, Threads>(subject::current().device(), maker.cases()));
}

TEST_CASE("numbers in a thread, part of a warp, a warp or a block agree with Boost",
          "[arith][gpu]") {
#define TAUT_CHECK(lanes, threads)                 \
  check_on_device<signed_digit, lanes, threads>(); \
  check_on_device<multi_modulus, lanes, threads>();
  TAUT_FOR_EACH_DEVICE_FORM(TAUT_CHECK)
}

// Hidden, because no test can follow it in the same process.
TEST_CASE("a kernel that reads an overflowed number fails", "[.][fatal]") {
  CHECK_THROWS_AS(read_overflow_on_device(subject::current().device()), device_error);
}

#endif

}  // namespace
}  // namespace taut::testing
