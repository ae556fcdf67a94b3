#include "support/integers.hpp"

#include <array>
#include <stdexcept>

namespace taut::testing {

integer awkward(std::mt19937_64& random, int bits) {
  constexpr std::array<std::uint64_t, 4> patterns{~std::uint64_t{0}, 0x7f7f7f7f7f7f7f7f,
                                                  0x8080808080808080, 0};
  const auto kind = random() % 7;
  std::vector<std::uint64_t> limbs((bits / 64) + 2);
  for (std::uint64_t& limb : std::span{limbs}.first(limbs.size() - 1)) {
    limb = kind < patterns.size() ? patterns.at(kind) : random();
    limb = kind == 4 && random() % 4 != 0 ? 0 : limb;
  }
  const integer ones = power_of_two(bits) - 1;
  const integer size = (from_limbs(limbs) & ones) | (kind == 3 ? (ones + 1) / 2 : 0);
  return random() % 2 == 0 ? size : -size;
}

void append_limbs(std::vector<std::uint64_t>& limbs, const integer& value, int count) {
  const integer half = power_of_two((64 * count) - 1);
  if (value < -half || value >= half) {
    throw std::logic_error{"a test's integer does not fit its limbs"};
  }
  limbs.resize(limbs.size() + count);
  export_bits(value < 0 ? value + (2 * half) : value, limbs.end() - count, 64, false);
}

integer from_limbs(std::span<const std::uint64_t> limbs) {
  integer value;
  import_bits(value, limbs.begin(), limbs.end(), 64, false);
  return limbs.back() >> 63 == 0 ? value
                                 : value - power_of_two(64 * static_cast<int>(limbs.size()));
}

}  // namespace taut::testing
