// The batched operations on numbers.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <taut/arith/batch.hpp>

#include "bench/gpu_baselines.hpp"
#include "bench/wide_tests.hpp"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

/// The operands fill half of the lanes. Converting them takes long, so these few are repeated.
constexpr std::size_t distinct_pairs = 1000;

/// The product b.x c.y is timed, or its comparison with b.y c.x. Point a is the origin, so GMP's
/// orientations check both.
template <class Num>
measurement batched(bool multiplying, std::size_t size) {
  const wide_tests tests{wide_family::random, Num::bits / 2, distinct_pairs};
  std::ranges::fill(tests.words().first(tests.offset(1, 0, 0)), 0);
  gpu executor;
  const auto column = [&](std::size_t corner, std::size_t axis) {
    std::vector<Num> numbers(size);
    for (std::size_t i = 0; i < size; ++i) {
      numbers[i] =
          i >= distinct_pairs
              ? numbers[i - distinct_pairs]
              : Num::from_limbs(&tests.words()[tests.offset(corner, i, axis)], tests.limbs());
    }
    return device_buffer{executor, numbers};
  };
  const device_buffer<Num> bx = column(1, 0);
  const device_buffer<Num> cy = column(2, 1);
  device_buffer<Num> left{executor, size};
  device_buffer<Num> right = column(1, 1);
  device_buffer<sign> signs{executor, size};
  multiply(executor, right, column(2, 0), right);
  const std::function<void()> product = [&] { multiply(executor, bx, cy, left); };
  const std::function<void()> comparison = [&] { compare(executor, left, right, signs); };
  product();
  const double ms = median_wall_ms(multiplying ? product : comparison);
  comparison();

  const std::vector<sign> want = gmp_tests{tests}.signs();
  const auto is_right = [&, i = std::size_t{0}](sign found) mutable {
    return found == want[i++ % distinct_pairs];
  };
  const std::size_t bytes = 2 * size * sizeof(Num);
  const device_buffer<point2<double>> as_many{executor, bytes / sizeof(point2<double>)};
  return {.ms = ms,
          .baseline_ms = gpu_read_ms(executor, as_many),
          .verified = std::ranges::all_of(signs.to_host(), is_right),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = bytes};
}

}  // namespace

std::vector<workload> number_workloads() {
  const auto row = [](std::string_view name, auto run, bool multiplying) {
    return workload{name, 2'000'000, "gpu_read", std::bind_front(run, multiplying)};
  };
  return {
      row("numbers/gpu/digits_multiply", batched<signed_digit<48>>, true),
      row("numbers/gpu/digits_compare", batched<signed_digit<48>>, false),
      row("numbers/gpu/residues_multiply", batched<multi_modulus<48>>, true),
      row("numbers/gpu/residues_compare", batched<multi_modulus<48>>, false),
  };
}

}  // namespace taut::bench
