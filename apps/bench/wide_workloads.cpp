#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <taut/arith/batch.hpp>
#include <taut/geometry/predicates.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/gpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"
#include "support/wide_tests.hpp"

namespace taut::bench {
namespace {

/// Random tests are held against reading them, and degenerate ones against GMP.
measurement wide_orientations(wide_family family, int bits, arithmetic system, std::size_t size) {
  const wide_tests tests{family, bits, size};
  gpu executor;
  const device_buffer words{executor, tests.words()};
  const auto corner = [&](std::size_t k) {
    return device_wide_point2_view{words.data() + tests.offset(k, 0, 0),
                                   words.data() + tests.offset(k, 0, 1), size,
                                   tests.offset(0, 1, 0), tests.limbs()};
  };
  device_buffer<sign> signs{executor, size};
  const double ms =
      median_wall_ms([&] { orient2d(executor, corner(0), corner(1), corner(2), signs, system); });

  const gmp_tests gmp{tests};
  const device_points bytes{reinterpret_cast<const point2<double>*>(words.data()),
                            words.size() / 2};
  return {.ms = ms,
          .baseline_ms = family == wide_family::random ? gpu_read_ms(executor, bytes) : gmp_ms(gmp),
          .verified = gmp.signs() == signs.to_host(),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = tests.words().size_bytes()};
}

/// A family's doubles times 2^120, which makes them whole, as integers of 128 bits.
measurement wide_hull(std::string_view family, std::size_t size) {
  __extension__ using int128 = __int128;
  constexpr int scale = 120;
  const point_array points{family, size};
  std::vector<point2<wide_int<128>>> wide(size);
  std::ranges::transform(points.span(), wide.begin(), [](point p) {
    return point2<wide_int<128>>{static_cast<int128>(std::ldexp(p.x, scale)),
                                 static_cast<int128>(std::ldexp(p.y, scale))};
  });
  gpu executor;
  const device_buffer uploaded{executor, wide};
  device_hull2 hull;
  const double ms = median_wall_ms([&] { hull = convex_hull(executor, uploaded); });
  hull.area = std::ldexp(hull.area, -2 * scale);
  hull.perimeter = std::ldexp(hull.perimeter, -scale);
  const device_points bytes{reinterpret_cast<const point*>(uploaded.data()), 2 * size};
  return {.ms = ms,
          .baseline_ms = gpu_read_ms(executor, bytes),
          .verified = confirms_hull(points.span(), hull.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(wide[0])};
}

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

std::vector<workload> wide_workloads() {
  using enum arithmetic;
  const auto random = [](std::string_view name, std::size_t size, int bits) {
    return workload{name, size, "gpu_read",
                    std::bind_front(wide_orientations, wide_family::random, bits, automatic)};
  };
  const auto degenerate = [](std::string_view name, std::size_t size, int bits, arithmetic system) {
    return workload{name, size, "gmp_all_threads",
                    std::bind_front(wide_orientations, wide_family::degenerate, bits, system)};
  };
  const auto batch = [](std::string_view name, auto run, bool multiplying) {
    return workload{name, 2'000'000, "gpu_read", std::bind_front(run, multiplying)};
  };
  return {
      random("wide/gpu/random_512", 10'000'000, 512),
      random("wide/gpu/random_7680", 1'000'000, 7680),
      degenerate("wide/gpu/degenerate_128", 10'000'000, 128, automatic),
      degenerate("wide/gpu/degenerate_512", 10'000'000, 512, automatic),
      degenerate("wide/gpu/degenerate_2048", 1'000'000, 2048, automatic),
      degenerate("wide/gpu/degenerate_7680", 1'000'000, 7680, automatic),
      {"wide/gpu/hull_disk_128", 10'000'000, "gpu_read", std::bind_front(wide_hull, "disk")},
      {"wide/gpu/hull_circle_128", 10'000'000, "gpu_read", std::bind_front(wide_hull, "circle")},
      degenerate("forced/gpu/signed_digit_128", 1'000'000, 128, signed_digit),
      degenerate("forced/gpu/multi_modulus_128", 1'000'000, 128, multi_modulus),
      degenerate("forced/gpu/signed_digit_512", 1'000'000, 512, signed_digit),
      degenerate("forced/gpu/multi_modulus_512", 1'000'000, 512, multi_modulus),
      degenerate("forced/gpu/signed_digit_2048", 100'000, 2048, signed_digit),
      degenerate("forced/gpu/multi_modulus_2048", 100'000, 2048, multi_modulus),
      degenerate("forced/gpu/signed_digit_7680", 100'000, 7680, signed_digit),
      degenerate("forced/gpu/multi_modulus_7680", 100'000, 7680, multi_modulus),
      batch("numbers/gpu/digits_multiply", batched<taut::signed_digit<48>>, true),
      batch("numbers/gpu/digits_compare", batched<taut::signed_digit<48>>, false),
      batch("numbers/gpu/residues_multiply", batched<taut::multi_modulus<48>>, true),
      batch("numbers/gpu/residues_compare", batched<taut::multi_modulus<48>>, false),
  };
}

}  // namespace taut::bench
