#include "support/wide_tests.hpp"

#include <algorithm>
#include <array>

#include <gmpxx.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <taut/core/detail/hash.hpp>

namespace taut::testing {
namespace {

using index_range = tbb::blocked_range<std::size_t>;
constexpr std::size_t test_coordinates = 6;

constexpr int limbs_for(int bits) {
  return (bits + 63) / 64;
}

/// Random integers that depend only on a test's index.
class draws {
 public:
  explicit draws(std::size_t test) : state_{detail::hash(test + 1)} {}

  /// Below 2^bits in magnitude, of either sign. If `full`, at least half of that.
  void next(mpz_class& number, int bits, bool full) {
    const int limbs = limbs_for(bits);
    std::generate_n(mpz_limbs_write(number.get_mpz_t(), limbs), limbs, [&] { return word(); });
    mpz_limbs_finish(number.get_mpz_t(), limbs);
    mpz_tdiv_r_2exp(number.get_mpz_t(), number.get_mpz_t(), bits);
    if (full) {
      mpz_setbit(number.get_mpz_t(), bits - 1);
    }
    if (word() >> 63 != 0) {
      number = -number;
    }
  }

 private:
  std::uint64_t word() { return detail::hash(++state_); }

  std::uint64_t state_;
};

using coordinates = std::array<mpz_class, test_coordinates>;

/// `factors` is room to work in.
void draw_test(wide_family family, int bits, std::size_t test, coordinates& made,
               std::array<mpz_class, 4>& factors) {
  draws random{test};
  if (family == wide_family::random) {
    for (mpz_class& coordinate : made) {
      random.next(coordinate, bits - 1, false);
    }
    return;
  }
  for (mpz_class& factor : factors) {
    random.next(factor, (bits / 2) - 1, true);
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    random.next(made[axis], bits - 2, false);
    made[2 + axis] = made[axis] + (factors[2] * factors[axis]);
    made[4 + axis] = made[axis] + (factors[3] * factors[axis]);
  }
  made[5] += test % 2;
}

}  // namespace

wide_tests::wide_tests(wide_family family, int bits, std::size_t size)
    : size_{size},
      limbs_{limbs_for(bits)},
      words_{std::make_unique_for_overwrite<std::uint64_t[]>(offset(3, 0, 0))} {
  tbb::parallel_for(index_range{0, size}, [&](const index_range& range) {
    coordinates made;
    std::array<mpz_class, 4> factors;
    for (std::size_t test = range.begin(); test < range.end(); ++test) {
      draw_test(family, bits, test, made, factors);
      for (std::size_t k = 0; k < test_coordinates; ++k) {
        const std::span limbs = words().subspan(offset(k / 2, test, k % 2), limbs_);
        for (int i = 0; i < limbs_; ++i) {
          limbs[i] = mpz_getlimbn(made[k].get_mpz_t(), i);
        }
        if (made[k] < 0) {
          mpn_neg(limbs.data(), limbs.data(), limbs_);
        }
      }
    }
  });
}

gmp_tests::gmp_tests(const wide_tests& tests)
    : size_{tests.size()},
      limbs_{tests.limbs()},
      magnitudes_{std::make_unique_for_overwrite<std::uint64_t[]>(tests.words().size())},
      lengths_{std::make_unique_for_overwrite<int[]>(test_coordinates * size_)} {
  tbb::parallel_for(std::size_t{0}, test_coordinates * size_, [&](std::size_t i) {
    const std::span<std::uint64_t> limbs(&magnitudes_[i * limbs_], limbs_);
    const std::size_t from = tests.offset(i % test_coordinates / 2, i / test_coordinates, i % 2);
    std::ranges::copy(tests.words().subspan(from, limbs_), limbs.begin());
    const bool negative = limbs.back() >> 63 != 0;
    if (negative) {
      mpn_neg(limbs.data(), limbs.data(), limbs_);
    }
    int length = limbs_;
    while (length > 0 && limbs[length - 1] == 0) {
      --length;
    }
    lengths_[i] = negative ? -length : length;
  });
}

void gmp_tests::decide(std::span<sign> signs) const {
  tbb::parallel_for(index_range{0, size_, 64}, [&](const index_range& range) {
    static thread_local std::array<mpz_class, 4> room;
    auto& [p, q, left, right] = room;
    for (std::size_t test = range.begin(); test < range.end(); ++test) {
      const auto subtract = [&](mpz_class& difference, std::size_t k) {
        const std::size_t i = (test * test_coordinates) + k;
        const std::size_t origin = (test * test_coordinates) + (k % 2);
        const mpz_t to = MPZ_ROINIT_N(&magnitudes_[i * limbs_], lengths_[i]);
        const mpz_t from = MPZ_ROINIT_N(&magnitudes_[origin * limbs_], lengths_[origin]);
        mpz_sub(difference.get_mpz_t(), to, from);
      };
      subtract(p, 2);
      subtract(q, 5);
      left = p * q;
      subtract(p, 3);
      subtract(q, 4);
      right = p * q;
      signs[test] = static_cast<sign>(std::clamp(cmp(left, right), -1, 1));
    }
  });
}

std::vector<sign> gmp_tests::signs() const {
  std::vector<sign> found(size_);
  decide(found);
  return found;
}

}  // namespace taut::testing
