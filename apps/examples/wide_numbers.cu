// Both number systems inside a kernel of one's own: factorials without their factors of two,
// each by eight threads.
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include <taut/arith/decimal.hpp>
#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>
#include <taut/core/device_buffer.hpp>

namespace {

using group = taut::warp_group<8>;
using residues = taut::multi_modulus_for<2040, group>;
using digits = taut::signed_digit_for<2040, group>;

/// Residues multiply in one step. Signed digits can shift, and are quick to compare.
__global__ void odd_parts(digits::stored* results) {
  const auto n = static_cast<int>(((blockIdx.x * blockDim.x) + threadIdx.x) / group::size);
  residues product = 1;
  for (int factor = 2; factor <= n; ++factor) {
    product *= factor;
  }
  digits result{product};
  // An overflow sticks to all that is computed from it, so one look is enough.
  while (!result.overflowed() && (result >> 1) << 1 == result) {
    result >>= 1;
  }
  result.store(results[n]);
}

}  // namespace

int main() try {
  constexpr int count = 320;
  constexpr int threads = 128;
  taut::gpu gpu;
  taut::device_buffer<digits::stored> on_device{gpu, count};
  odd_parts<<<count * group::size / threads, threads>>>(on_device.data());
  const std::vector<digits::stored> results = on_device.to_host();

  const std::string text = taut::to_string(results[100]);
  std::cout << "the odd part of 100! has " << text.size() << " digits, starting "
            << text.substr(0, 12) << '\n';
  int n = 0;
  while (n < count && !results[n].overflowed()) {
    ++n;
  }
  std::cout << n << "! does not fit\n";
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
