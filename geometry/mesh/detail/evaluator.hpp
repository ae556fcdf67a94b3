// Signs, values and nearest doubles of formulas that are written once for any kind of number.
//
// A formula is a function f(Num{}) that returns a Num. It is tried in balls, and then in exact
// floats. Kernels come in pairs, so that only the second pays for those.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/arith/detail/ball.hpp>
#include <taut/arith/detail/exact_float.hpp>
#include <taut/core/detail/primitives.hpp>
#include <taut/core/detail/select.hpp>

namespace taut::detail {

/// Thrown where a device's exact floats were too short. The host then takes the call.
struct exceeds_device {};

/// Without `Exact` it only filters, and once `is_open`, its answers mean nothing.
template <bool Exact>
struct evaluator {
  static constexpr bool is_exact = Exact;

  first_index* lost = nullptr;  ///< May be null on the host.
  bool is_open = false;

  template <class F>
  TAUT_INLINE sign sign_of(F f) {
    return sign_of(f(ball{}), f);
  }

  /// The same, for a formula that plain balls would often leave open.
  template <class F>
  TAUT_INLINE sign fine_sign_of(F f) {
    return sign_of(coarsened(f(fine_ball{})), f);
  }

  /// The same, for a caller that has the formula's ball.
  template <class F>
  TAUT_INLINE sign sign_of(const ball& found, [[maybe_unused]] F f) {
    if (found.is_within(1)) [[likely]] {
      return detail::sign_of(found.value());
    }
    if constexpr (Exact) {
      return exactly(f).sign();
    }
    is_open = true;
    return sign::zero;
  }

  /// To 2^-50 of itself.
  template <class F>
  [[nodiscard]] TAUT_OUT_OF_LINE scaled_float value_of(F f) const {
    static_assert(Exact);
    if (const fine_ball found = f(fine_ball{}); found.is_within(0x1p-50)) {
      return scaled_float::of(found.middle, 0);
    }
    return exactly(f).rounded();
  }

  template <class F>
  [[nodiscard]] TAUT_OUT_OF_LINE exact_float exactly(F f) const {
    const exact_float found = f(exact_float{});
    note(found);
    return found;
  }

  [[nodiscard]] TAUT_INLINE scaled_float rounded(const exact_float& number) const {
    note(number);
    return number.rounded();
  }

  /// The high part is the double nearest to the quotient, and a tie goes to the even one. Requires
  /// a divisor that is not zero.
  [[nodiscard]] TAUT_OUT_OF_LINE fine_ball nearest(const exact_float& dividend,
                                                   const exact_float& divisor) const {
    note(dividend);
    note(divisor);
    if (dividend.sign() == sign::zero || divisor.sign() == sign::zero) {
      return {};
    }
    const scaled_float rough_divisor = divisor.rounded();
    double found = (dividend.rounded() / rough_divisor).rounded();
    if (!is_finite(found)) {
      return beside(found, 0, INFINITY);
    }
    // That is the nearest double, or else its neighbour on the side of the rest is.
    exact_float rest = dividend - (exact_float{found} * divisor);
    if (rest.sign() != sign::zero) {
      const double next =
          std::nextafter(found, rest.sign() == divisor.sign() ? HUGE_VAL : -HUGE_VAL);
      const exact_float other =
          is_finite(next) ? rest - (exact_float{next - found} * divisor) : rest;
      const exact_float both = rest + other;
      note(both);
      if (both.sign() == sign::zero ? bit_cast<std::uint64_t>(next) % 2 == 0
                                    : both.sign() == rest.sign() && is_finite(next)) {
        found = next;
        rest = other;
      }
    }
    note(rest);
    const double low = (rest.rounded() / rough_divisor).rounded();
    return beside(found + 0.0, low, (0x1p-52 * std::fabs(low)) + ball::underflow);
  }

 private:
  /// A device's thread ends here. With wrong signs, its walks could leave their arrays.
  TAUT_INLINE void note([[maybe_unused]] const exact_float& number) const {
#ifdef __CUDA_ARCH__
    if (number.is_lost()) {
      lost->report(0);
      asm volatile("exit;" ::: "memory");
    }
#endif
  }

  TAUT_INLINE static fine_ball beside(double high, double low, double radius) {
    fine_ball number;
    number.middle = {high, low};
    number.radius = radius;
    return number;
  }
};

/// A step may have assume_plain(), as site_reader does. With `Plain`, its kernel then makes no
/// calls, and so needs far fewer registers.
template <class Step, bool Plain = false>
struct filtered_step {
  Step step;

  [[gnu::flatten]] TAUT_INLINE bool operator()(std::size_t i) const {
    evaluator<false> filter;
    if constexpr (Plain) {
      Step own = step;
      own.assume_plain();
      own(filter, i);
    } else {
      step(filter, i);
    }
    return filter.is_open;
  }
};

template <class Step>
struct exact_step {
  Step step;
  const std::uint64_t* listed;
  first_index* lost;

  TAUT_INLINE void operator()(std::size_t k) const {
    evaluator<true> exact{lost};
    step(exact, listed != nullptr ? listed[k] : k);
  }
};

/// step(evaluator<true>&, i) for `count` listed i, or with null for the first `count`.
template <backend Backend, class Step>
void for_each_exactly(Backend& backend, const std::uint64_t* listed, std::size_t count, Step step) {
  constexpr std::size_t weight = 256;
  if (count != 0) {
    const fault_watch watch{backend};
    backend.for_each(count, exact_step<Step>{step, listed, watch.get()}, weight);
    watch.check([](std::uint64_t /*item*/) { throw exceeds_device{}; });
  }
}

template <backend Backend, class Step>
scratch<std::uint64_t> left_open(Backend& backend, std::size_t count, Step step) {
  if constexpr (Backend::space == memory_space::device && requires { step.assume_plain(); }) {
    if (Step{step}.assume_plain()) {
      return select_indices(backend, count, filtered_step<Step, true>{step});
    }
  }
  return select_indices(backend, count, filtered_step<Step>{step});
}

/// step(evaluator&, i) for every i with the filter, and again exactly where that leaves it open.
template <backend Backend, class Step>
void for_each_settled(Backend& backend, std::size_t count, Step step) {
  const auto open = left_open(backend, count, step);
  for_each_exactly(backend, open.data(), open.size(), step);
}

}  // namespace taut::detail
