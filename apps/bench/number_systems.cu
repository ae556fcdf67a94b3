#include <algorithm>
#include <bit>
#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/geometry/predicates/orientation.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/cuda_check.cuh"
#include "bench/experiments.hpp"
#include "bench/workload.hpp"
#include "support/wide_tests.hpp"

namespace taut::bench {
namespace {

using lane_counts = std::integer_sequence<int, 1, 2, 4, 8, 16, 32, 64, 128, 320>;

/// The tests are converted beforehand, on the host, and repeated to fill this much device memory:
/// far more than its cache.
constexpr std::size_t distinct_tests = 512;
constexpr std::size_t input_bytes = std::size_t{384} << 20;

template <int Threads>
using threads_of_warp = std::conditional_t<Threads == 1, thread_group, warp_group<Threads>>;

/// About `Each` lanes to a thread.
template <int Lanes, unsigned Each>
using own_group = threads_of_warp<std::clamp(std::bit_ceil(unsigned{Lanes}) / Each, 1U, 32U)>;

template <int Lanes>
using lane_block = block_group<(Lanes + 31) / 32 * 32>;

template <class Num>
concept in_block = std::same_as<typename Num::group, lane_block<Num::lanes>>;

template <class Num>
constexpr int block_threads = in_block<Num> ? Num::group::size : 128;

/// Residues that have a block to themselves give their sign by mixed radix.
template <class Num>
__global__ void __launch_bounds__(block_threads<Num>)
    orientation(const typename Num::stored* coordinates, sign* signs) {
  const std::size_t test =
      ((std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x) / Num::group::size;
  const auto corner = [&](int k) {
    const auto* const xy = coordinates + (6 * test) + (2 * k);
    return point2{Num::load(xy[0]), Num::load(xy[1])};
  };
  const Num determinant = orientation_determinant(corner(0), corner(1), corner(2));
  sign found = sign::zero;
  if constexpr (in_block<Num> && requires { determinant.mixed_radix_sign(); }) {
    found = determinant.mixed_radix_sign();
  } else {
    found = determinant.sign();
  }
  if (Num::group::rank() == 0) {
    signs[test] = found;
  }
}

/// One kernel on the repeats of `converted`, in nanoseconds a test.
double time_kernel(gpu& executor, const void* kernel, int threads, int threads_each,
                   std::span<const std::byte> converted, const std::vector<sign>& want) {
  const std::size_t repeats = std::min(input_bytes / converted.size(), std::size_t{8192});
  device_buffer<std::byte> input{executor, repeats * converted.size()};
  check(cudaMemcpy(input.data(), converted.data(), converted.size(), cudaMemcpyDefault), "upload");
  for (std::size_t filled = converted.size(); filled < input.size(); filled *= 2) {
    check(cudaMemcpy(input.data() + filled, input.data(), std::min(filled, input.size() - filled),
                     cudaMemcpyDefault),
          "repeat the tests");
  }
  device_buffer<sign> signs{executor, repeats * distinct_tests};
  const void* from = input.data();
  void* to = signs.data();
  void* arguments[] = {static_cast<void*>(&from), static_cast<void*>(&to)};
  const double ms = median_wall_ms([&] {
    check(cudaLaunchKernel(kernel, signs.size() * threads_each / threads, threads, arguments),
          "launch a kernel");
    executor.synchronize();
  });
  for (std::size_t test = 0; const sign found : signs.to_host()) {
    if (found != want[test++ % distinct_tests]) {
      throw std::runtime_error{"a sign in the experiment differs from GMP's"};
    }
  }
  return 1e6 * ms / static_cast<double>(signs.size());
}

template <class Num>
double time_number(gpu& executor, const wide_tests& tests, const std::vector<sign>& want) {
  using stored = Num::stored;
  std::vector<stored> converted(6 * distinct_tests);
  for (std::size_t i = 0; i < converted.size(); ++i) {
    converted[i] =
        stored::from_limbs(&tests.words()[tests.offset(i % 6 / 2, i / 6, i % 2)], tests.limbs());
  }
  return time_kernel(executor, reinterpret_cast<const void*>(orientation<Num>), block_threads<Num>,
                     Num::group::size, std::as_bytes(std::span{converted}), want);
}

/// Both systems get the widest coordinates whose determinant the signed digits hold.
template <int Lanes>
void time_lanes(gpu& executor, const char* panel, wide_family family) {
  constexpr int bits = (signed_digit<Lanes>::bits - 1) / 2;
  const wide_tests tests{family, bits, distinct_tests};
  const std::vector<sign> want = gmp_tests{tests}.signs();
  const auto note = [&]<class Num>(const char* curve, std::type_identity<Num>) {
    print_point(panel, curve, Lanes, time_number<Num>(executor, tests, want));
  };
  note("signed digits", std::type_identity<signed_digit<Lanes, own_group<Lanes, 8>>>{});
  note("multi-modulus", std::type_identity<multi_modulus<Lanes, own_group<Lanes, 4>>>{});
  note("signed digits, a block each", std::type_identity<signed_digit<Lanes, lane_block<Lanes>>>{});
  note("multi-modulus, a block each, mixed radix",
       std::type_identity<multi_modulus<Lanes, lane_block<Lanes>>>{});

  const std::size_t size = std::size_t{8'000'000} / (Lanes + 8);
  const double ms = gmp_ms(gmp_tests{wide_tests{family, bits, size}});
  print_point(panel, "GMP, all cores", Lanes, 1e6 * ms / static_cast<double>(size));
}

template <int... Lanes>
void time_all(std::integer_sequence<int, Lanes...> /*counts*/) {
  gpu executor;
  (time_lanes<Lanes>(executor, "Random points", wide_family::random), ...);
  (time_lanes<Lanes>(executor, "Collinear, or one unit off", wide_family::degenerate), ...);
}

}  // namespace

void number_systems_experiment(const std::string& device) {
  print_labels("Unfiltered orientation on " + device, "lanes", "nanoseconds a test");
  time_all(lane_counts{});
}

}  // namespace taut::bench
