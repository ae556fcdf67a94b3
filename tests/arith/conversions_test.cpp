// Numbers in and out, and what happens to those that do not fit.
#include <compare>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <taut/arith/boost.hpp>
#include <taut/arith/decimal.hpp>
#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>

#include "support/checks.hpp"
#include "support/integers.hpp"

namespace taut::testing {
namespace {

using detail::int128;
using detail::uint128;

#define TAUT_NUMBER_TYPES signed_digit_for<200>, multi_modulus_for<200>

template <class Num, class T>
void check_ends(T lowest, T highest) {
  for (const T end : {lowest, highest}) {
    CHECK((Num{end}.template to<T>() == end));
  }
  CHECK_FALSE((Num{lowest} - 1).template fits<T>());
  CHECK_FALSE((Num{highest} + 1).template fits<T>());
  CHECK_THROWS_AS((Num{highest} + 1).template to<T>(), overflow_error);
}

template <class Num, class... T>
void check_limits() {
  (check_ends<Num>(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()), ...);
}

TEMPLATE_TEST_CASE("built-in integers convert exactly, to both ends of their ranges",
                   "[arith][host]", TAUT_NUMBER_TYPES) {
  check_limits<TestType, std::int8_t, unsigned, long long, std::uint64_t>();
  const auto highest = static_cast<int128>(~uint128{0} / 2);
  check_ends<TestType>(-highest - 1, highest);
  check_ends<TestType>(uint128{0}, ~uint128{0});
  CHECK(to_string(TestType{~uint128{0}}) == "340282366920938463463374607431768211455");
  CHECK(to_string(TestType{std::numeric_limits<std::int64_t>::min()}) == "-9223372036854775808");
}

TEST_CASE("a built-in integer that does not fit is reported", "[arith][host]") {
  CHECK(signed_digit<1>{(1 << 19) - 1}.to<int>() == (1 << 19) - 1);
  CHECK(signed_digit<1>{1 << 19}.overflowed());
  CHECK(multi_modulus<1>{-(1 << 26)}.overflowed());
  CHECK(multi_modulus<2>{~std::uint64_t{0}}.overflowed());
  CHECK(wide_int<64>{-1}.limbs[0] == ~std::uint64_t{0});
  CHECK_THROWS_AS(wide_int<64>{std::uint64_t{1} << 63}, overflow_error);
  CHECK_THROWS_AS(wide_int<64>{int128{1} << 64}, overflow_error);
  CHECK_THROWS_AS(wide_int<64>{~uint128{0}}, overflow_error);
  CHECK_THROWS_AS(wide_int<128>{uint128{1} << 127}, overflow_error);
}

TEMPLATE_TEST_CASE("an overflowed number gives no answer", "[arith][host]", TAUT_NUMBER_TYPES) {
  const TestType huge = TestType{1} << TestType::bits;
  REQUIRE(huge.overflowed());
  CHECK_THROWS_AS(huge.sign(), overflow_error);
  CHECK_THROWS_AS(huge == 0, overflow_error);
  CHECK_THROWS_AS(0 < huge, overflow_error);
  CHECK_THROWS_AS(huge <=> 0, overflow_error);
  CHECK_THROWS_AS(to_string(huge), overflow_error);
  CHECK_THROWS_AS(to_cpp_int(huge), overflow_error);
  CHECK_FALSE(huge.template fits<wide_int<1024>>());
  CHECK(signed_digit<40>{huge}.overflowed());
  CHECK_THROWS_AS(TestType{1} << -1, invalid_input);
}

TEMPLATE_TEST_CASE("ordinary operators mix with built-in integers", "[arith][host]",
                   TAUT_NUMBER_TYPES) {
  TestType factorial = 1;
  for (int n = 2; n <= 40; ++n) {
    factorial *= n;
  }
  CHECK(to_string(factorial) == "815915283247897734345611269596115894272000000000");
  TestType sum;
  for (int i = 0; i < 1000; ++i) {  // Far more additions than there are bits.
    sum += factorial;
    sum -= factorial - 1;
  }
  CHECK((sum <=> 1000) == std::strong_ordering::equal);
  CHECK((999 <=> sum) == std::strong_ordering::less);
  CHECK((sum >= 1000 && sum <= 1000 && sum != 1001 && -sum < 0));
}

TEST_CASE("mixed radix orders as the sum of fractions does", "[arith][host]") {
  using num = multi_modulus<4>;
  const num largest = (((num{1} << (num::bits - 1)) - 1) * 2) + 1;
  CHECK(largest.mixed_radix_compare(-largest) == sign::positive);
  CHECK((largest - 1).mixed_radix_compare(largest) == sign::negative);
  CHECK(largest.mixed_radix_compare(largest) == sign::zero);
}

TEMPLATE_TEST_CASE("limbs are written whole or not at all", "[arith][host]", TAUT_NUMBER_TYPES) {
  const TestType lowest = TestType{-1} << 127;
  std::vector<std::uint64_t> limbs{7, 7};
  CHECK_FALSE((lowest - 1).to_limbs(limbs.data(), 2));
  CHECK_FALSE((-lowest).to_limbs(limbs.data(), 2));
  CHECK(limbs == std::vector<std::uint64_t>{7, 7});
  CHECK(lowest.to_limbs(limbs.data(), 2));
  CHECK(limbs == std::vector<std::uint64_t>{0, std::uint64_t{1} << 63});

  limbs.resize(100);
  CHECK(lowest.to_limbs(limbs.data(), 100));
  CHECK(limbs.back() == ~std::uint64_t{0});
  CHECK(TestType::from_limbs(limbs.data(), 100) == lowest);
  limbs[50] -= 1;
  CHECK(TestType::from_limbs(limbs.data(), 100).overflowed());
  CHECK(TestType::from_limbs(nullptr, 0) == 0);
}

TEST_CASE("numbers change width and system if their values fit", "[arith][host]") {
  const signed_digit<40> small = (signed_digit<40>{1} << 900) - ((signed_digit<40>{1} << 900) - 77);
  CHECK(signed_digit<1>{small} == 77);
  CHECK(multi_modulus<1>{small} == 77);
  CHECK(multi_modulus<7>{multi_modulus<1>{-5}} == -5);
  CHECK(multi_modulus<1>{multi_modulus<7>{1} << 25} == 1 << 25);
  CHECK(multi_modulus<1>{multi_modulus<7>{1} << 26}.overflowed());
  CHECK(signed_digit<1>{signed_digit<40>{1} << 19}.overflowed());
}

TEMPLATE_TEST_CASE("decimal text and cpp_int convert exactly", "[arith][host]", TAUT_NUMBER_TYPES,
                   wide_int<192>, wide_int<16384>) {
  std::mt19937_64 random{1};
  integer lowest;
  integer highest;
  if constexpr (detail::is_wide_int<TestType>) {
    lowest = -power_of_two((8 * sizeof(TestType)) - 1);
    highest = -lowest - 1;
  } else {
    highest = power_of_two(TestType::bits) - 1;
    lowest = -highest;
  }
  std::vector<integer> values{
      lowest, highest, 0, 1, -1, pow(integer{10}, 19), pow(integer{10}, 38)};
  for (int i = 0; i < 100; ++i) {
    values.push_back(awkward(random, static_cast<int>(random() % msb(highest))));
  }
  for (const integer& value : values) {
    CAPTURE(value);
    const auto converted = from_cpp_int<TestType>(value);
    REQUIRE(to_string(converted) == value.str());
    REQUIRE(integer{to_cpp_int(converted)} == value);
    REQUIRE((from_string<TestType>(value.str()) == converted));
  }
  for (const integer& value : {highest + 1, lowest - 1, (highest + 1) * 2, lowest * highest}) {
    CHECK_THROWS_AS(from_cpp_int<TestType>(value), overflow_error);
    CHECK_THROWS_AS(from_string<TestType>(value.str()), overflow_error);
  }
}

TEST_CASE("text that is no decimal integer is refused at its first fault", "[arith][host]") {
  const auto fault_in = [](const std::string& text) {
    return rejected_index([&] { static_cast<void>(from_string<wide_int<64>>(text)); });
  };
  CHECK(fault_in("") == 0);
  CHECK(fault_in("-") == 1);
  CHECK(fault_in(" 1") == 0);
  CHECK(fault_in("+12.5") == 3);
  CHECK(fault_in("--1") == 1);
  CHECK(from_string<wide_int<64>>("-0") == 0);
  CHECK(from_string<wide_int<64>>("+" + std::string(100'000, '0') + "12") == 12);
}

}  // namespace
}  // namespace taut::testing
