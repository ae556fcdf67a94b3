#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include <taut/arith/batch.hpp>
#include <taut/arith/boost.hpp>

#include "support/checks.hpp"
#include "support/fibers.hpp"
#include "support/integers.hpp"

namespace taut::testing {
namespace {

using detail::operation;

template <class Executor, class Numbers, class Signs>
void call(operation op, Executor& executor, Numbers& a, const Numbers& b, Signs& signs) {
  switch (op) {
    case operation::add:
      return add(executor, a, b, a);
    case operation::subtract:
      return subtract(executor, a, b, a);
    case operation::multiply:
      return multiply(executor, a, b, a);
    case operation::compare:
      return compare(executor, a, b, signs);
    default:
      return signs_of(executor, a, signs);
  }
}

/// What the GPU does for a narrow number: a wider ring, spread over some threads.
template <int Lanes, template <int, lane_group> class Ring>
void run_in_wider_ring(const detail::elementwise& batch, const Ring<Lanes, thread_group>* /*own*/) {
  using wider = Ring<48, fiber_group<3>>;
  detail::first_index fault;
  run_fibers(wider::group::size, [&] {
    for (std::size_t i = 0; i < batch.size; ++i) {
      batch.apply<wider>(i, fault);
    }
  });
  require_no_overflow(batch.op, fault);
}

/// On the back end under test, with the results in place of `a`. Gives the index of any overflow.
template <class Num>
std::optional<std::uint64_t> run(operation op, std::vector<Num>& a, const std::vector<Num>& b,
                                 std::vector<sign>& signs) {
  subject& tested = subject::current();
  if (tested.kind() == backend_kind::gpu) {
    device_buffer first{tested.device(), a};
    device_buffer found{tested.device(), signs};
    const auto fault = rejected_index(
        [&] { call(op, tested.device(), first, device_buffer{tested.device(), b}, found); });
    a = first.to_host();
    signs = found.to_host();
    return fault;
  }
  if constexpr (Num::lanes <= 48) {
    if (tested.kind() == backend_kind::test) {
      using ring = detail::ring_t<Num>;
      void* const out = op < operation::compare ? static_cast<void*>(a.data()) : signs.data();
      const detail::elementwise batch{op, ring::whole(), a.data(), b.data(), out, a.size()};
      return rejected_index([&] { run_in_wider_ring(batch, static_cast<const ring*>(nullptr)); });
    }
  }
  cpu executor;
  return rejected_index([&] { call(op, executor, a, b, signs); });
}

/// Seeded operands, some of whose results overflow, and what Boost makes of them.
class batch_case {
 public:
  batch_case(operation op, int bits, std::size_t count) : op_{op}, limit_{power_of_two(bits)} {
    std::mt19937_64 random{static_cast<std::uint64_t>(bits)};
    for (std::size_t i = 0; i < count; ++i) {
      const int some = static_cast<int>(random() % bits);
      const int rest = std::min(bits, bits - some + static_cast<int>(random() % 3));
      a.push_back(awkward(random, op == operation::multiply || i % 2 == 0 ? some : bits));
      b.push_back(awkward(random, op == operation::multiply ? rest : bits));
      if (op != operation::multiply && i % 3 == 0) {
        b.back() = a.back() - (a.back().sign() * static_cast<int>(i % 2));
      }
    }
  }

  /// `numbers` has nothing for those that overflowed.
  void check(const std::vector<std::optional<integer>>& numbers, const std::vector<sign>& signs,
             std::optional<std::uint64_t> fault) const {
    std::optional<std::uint64_t> first_overflow;
    for (std::size_t i = 0; i < a.size(); ++i) {
      CAPTURE(op_, i, a[i], b[i]);
      const std::array results{a[i] + b[i], a[i] - b[i], a[i] * b[i], a[i] - b[i], a[i]};
      const integer& result = results.at(static_cast<std::size_t>(op_));
      if (op_ >= operation::compare) {
        REQUIRE(signs[i] == static_cast<sign>(result.sign()));
      } else if (abs(result) < limit_) {
        REQUIRE((numbers[i] == result));
      } else {
        REQUIRE_FALSE(numbers[i].has_value());
        first_overflow = first_overflow.value_or(i);
      }
    }
    CHECK(fault == first_overflow);
  }

  std::vector<integer> a;
  std::vector<integer> b;

 private:
  operation op_;
  integer limit_;
};

template <class Num>
void check_batches(std::size_t count) {
  CAPTURE(Num::lanes, Num::bits);
  for (const operation op : {operation::add, operation::subtract, operation::multiply,
                             operation::compare, operation::sign}) {
    const batch_case test{op, Num::bits, count};
    std::vector<Num> a(count);
    std::vector<Num> b(count);
    std::ranges::transform(test.a, a.begin(), from_cpp_int<Num>);
    std::ranges::transform(test.b, b.begin(), from_cpp_int<Num>);
    std::vector signs(count, static_cast<sign>(99));
    const auto fault = run(op, a, b, signs);
    std::vector<std::optional<integer>> numbers(count);
    std::ranges::transform(a, numbers.begin(), [](const Num& x) {
      return x.overflowed() ? std::nullopt : std::optional<integer>{to_cpp_int(x)};
    });
    test.check(numbers, signs, fault);
  }
}

template <int... Lanes>
void check_both(std::size_t count) {
  count = subject::current().brief() ? 12 : count;
  (check_batches<signed_digit<Lanes>>(count), ...);
  (check_batches<multi_modulus<Lanes>>(count), ...);
}

// One width for each that the GPU is compiled for.
TEST_CASE("batched operations agree with Boost at every width", "[arith][backend]") {
  const bool in_fibers = subject::current().kind() == backend_kind::test;
  check_both<3, 5, 48>(in_fibers ? 60 : 3000);
  if (!in_fibers) {
    check_both<49, 320, 683>(20);
  }
}

TEST_CASE("a batch names its first operand that has overflowed", "[arith][backend]") {
  using num = multi_modulus<3>;
  std::vector<num> a{5, 6, num{1} << 200, -7};
  const std::vector<num> b{5, 7, 1, -8};
  std::vector<sign> signs(4);
  CHECK(run(operation::compare, a, b, signs) == 2);
  CHECK(signs == std::vector{sign::zero, sign::negative, sign::zero, sign::positive});
  CHECK(run(operation::multiply, a, b, signs) == 2);
  CHECK((a[1] == 42 && a[2].overflowed() && a[3] == 56));

  a.clear();
  signs.clear();
  CHECK_FALSE(run(operation::add, a, a, signs).has_value());
}

TEST_CASE("a batch of unequal lengths is refused before it writes", "[arith][host]") {
  const std::vector<signed_digit<3>> a{1, 2, 3};
  std::vector<signed_digit<3>> out{7, 7, 7};
  cpu executor;
  CHECK_THROWS_AS(add(executor, a, std::span{a}.first(2), out), invalid_input);
  CHECK_THROWS_AS(add(executor, a, a, std::span{out}.first(2)), invalid_input);
  CHECK((out[0] == 7));
}

}  // namespace
}  // namespace taut::testing
