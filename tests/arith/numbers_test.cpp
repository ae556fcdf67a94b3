#include <array>
#include <barrier>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <thread>
#include <type_traits>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

#include "arith/number_cases.hpp"
#include "support/catch.hpp"
#include "support/subject.hpp"

namespace taut::testing {
namespace {

using integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

/// Seeded cases whose results just fit in `bits`, with their right signs from Boost.
class case_maker {
 public:
  case_maker(int bits, int count) : random_{static_cast<std::uint64_t>(bits)} {
    const integer largest = (integer{1} << bits) - 1;
    for (const integer& end : {largest, integer{-largest}, integer{0}, integer{1}, integer{-1}}) {
      add(operation::add, end, 0);
      add(operation::multiply, -1, end);
      add(operation::subtract, (largest * largest) + end,
          largest * largest);  // Overflow on the way.
    }
    for (int i = 0; i < count; ++i) {
      const int a_bits = static_cast<int>(random_() % bits);
      add(operation::add, awkward(bits - 1), awkward(i % 2 == 0 ? bits - 1 : a_bits));
      add(operation::subtract, awkward(a_bits), awkward(a_bits));
      add(operation::multiply, awkward(a_bits), awkward(bits - a_bits));
    }
  }

  [[nodiscard]] const number_cases& cases() const { return made_; }

  void check(const std::vector<case_signs>& found) const {
    REQUIRE(found.size() == results_.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      CAPTURE(i, made_.cases[i].op, results_[i]);
      const std::array want{static_cast<sign>(results_[i].sign()), sign::negative, sign::zero,
                            sign::positive};
      REQUIRE(std::to_array(found[i].value) == want);
    }
  }

 private:
  /// Below 2^bits: random, or all ones, or one bit, or a few digits with long gaps.
  integer awkward(int bits) {
    const integer ones = (integer{1} << bits) - 1;
    const auto kind = random_() % 4;
    integer value = kind == 0 ? ones : (ones + 1) / 2;
    for (int at = 0; kind >= 2 && at < bits; at += 24) {
      value ^= integer{kind == 2 || random_() % 8 == 0 ? random_() >> 40 : 0} << at;
    }
    return random_() % 2 == 0 ? integer{value & ones} : integer{-(value & ones)};
  }

  /// Terms of mixed signs and sizes, so that one value takes many different digit patterns.
  term_range terms_of(integer rest) {
    const std::size_t first = made_.terms.size();
    for (int shift = 0; rest != 0;) {
      const integer unit = integer{1} << (8 + (random_() % 55));
      integer part = rest % unit;
      if (random_() % 3 == 0) {
        part += part > 0 ? -unit : unit;
      }
      made_.terms.push_back({.mantissa = static_cast<std::int64_t>(part), .exponent = shift});
      rest = (rest - part) / unit;
      shift += static_cast<int>(msb(unit));
    }
    return {.first = first, .count = made_.terms.size() - first};
  }

  void add(operation op, const integer& a, const integer& b) {
    const std::array results{a + b, a - b, a * b};
    results_.push_back(results[static_cast<std::size_t>(op)]);
    made_.cases.push_back({op, terms_of(a), terms_of(b), terms_of(results_.back())});
  }

  std::mt19937_64 random_;
  number_cases made_;
  std::vector<integer> results_;
};

template <class Num>
std::vector<case_signs> evaluate_on_host(const number_cases& all) {
  std::vector<case_signs> signs;
  signs.reserve(all.cases.size());
  for (const number_case& test : all.cases) {
    signs.push_back(evaluate<Num>(all.terms.data(), test));
  }
  return signs;
}

/// Host threads that act as the threads of a warp do, so the shared-lane logic runs without a GPU.
struct host_group {
  static constexpr int size = 4;
  static inline thread_local int own_rank = 0;

  static int rank() { return own_rank; }
  static std::uint32_t shuffle(std::uint32_t value, int from) { return exchange(value)[from]; }

  static std::uint32_t ballot(bool flag) {
    const auto flags = exchange(flag ? 1U << own_rank : 0U);
    return flags[0] | flags[1] | flags[2] | flags[3];
  }

  static std::array<std::uint32_t, size> exchange(std::uint32_t value) {
    static std::barrier meeting{size};
    static std::array<std::array<std::uint32_t, size>, 2> posts;
    static thread_local int turn = 0;
    turn = 1 - turn;
    posts[turn][own_rank] = value;
    meeting.arrive_and_wait();
    return posts[turn];
  }
};

template <template <int, lane_group> class System, int... Lanes>
void check_in_one_thread() {
  const auto check = []<class Num>(std::type_identity<Num>) {
    CAPTURE(Num::bits);
    const case_maker maker{Num::bits, Num::bits < 1000 ? 300 : 25};
    maker.check(evaluate_on_host<Num>(maker.cases()));
  };
  (check(std::type_identity<System<Lanes, thread_group>>{}), ...);
}

TEST_CASE("signed digits agree with Boost at every width", "[arith][host]") {
  check_in_one_thread<signed_digit, 1, 2, 3, 8, 33, 176>();
}

TEST_CASE("residues agree with Boost at every width", "[arith][host]") {
  check_in_one_thread<multi_modulus, 1, 2, 3, 8, 33, 136>();
}

TEMPLATE_TEST_CASE("numbers spread over a group of threads agree with Boost", "[arith][host]",
                   (signed_digit<12, host_group>), (multi_modulus<8, host_group>)) {
  const case_maker maker{TestType::bits, 12};
  std::array<std::vector<case_signs>, host_group::size> found;
  {
    std::array<std::jthread, host_group::size> threads;
    for (int rank = 0; rank < host_group::size; ++rank) {
      threads[rank] = std::jthread{[&, rank] {
        host_group::own_rank = rank;
        found[rank] = evaluate_on_host<TestType>(maker.cases());
      }};
    }
  }
  for (const auto& signs : found) {
    maker.check(signs);
  }
}

TEMPLATE_TEST_CASE("the most negative 64-bit integer converts exactly", "[arith][host]",
                   signed_digit_for<70>, multi_modulus_for<70>) {
  const TestType lowest{std::numeric_limits<std::int64_t>::min()};
  CHECK(lowest.sign() == sign::negative);
  CHECK((lowest + TestType{1, 63}).sign() == sign::zero);
}

TEST_CASE("the moduli are the largest primes below 2^31", "[arith][host]") {
  const auto by_division = [](std::uint32_t n) {
    std::uint32_t divisor = 3;
    while (n % divisor != 0 && divisor * divisor <= n) {
      divisor += 2;
    }
    return n % divisor != 0;
  };
  std::uint32_t candidate = (1U << 31) + 1;
  for (int lane = 0; lane < 136; ++lane) {
    candidate -= 2;
    while (!by_division(candidate)) {
      candidate -= 2;
    }
    REQUIRE(detail::moduli<136>()[lane].prime == candidate);
  }
}

#ifdef TAUT_HAS_CUDA

template <int Lanes, int Threads>
void check_on_device() {
  CAPTURE(Lanes, Threads);
  gpu& executor = subject::current().device();
  const case_maker digits{signed_digit<Lanes>::bits, 100};
  digits.check(evaluate_on_device<signed_digit, Lanes, Threads>(executor, digits.cases()));
  const case_maker residues{multi_modulus<Lanes>::bits, 100};
  residues.check(evaluate_on_device<multi_modulus, Lanes, Threads>(executor, residues.cases()));
}

TEST_CASE("numbers in a thread, part of a warp or a warp agree with Boost", "[arith][gpu]") {
  check_on_device<3, 1>();
  check_on_device<20, 1>();
  check_on_device<12, 4>();
  check_on_device<32, 32>();
  check_on_device<192, 32>();
}

#endif

}  // namespace
}  // namespace taut::testing
