// The exact arithmetic on points, on the host.
#include <taut/geometry/mesh/detail/mesh_point.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include <taut/arith/detail/leading_digits.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {
namespace {

constexpr int wide_bits = limb_bits * most_predicate_limbs;

}  // namespace

point_format point_format::of(const char* name, const point_array& points) {
  if (points.type == coordinate_type::int64) {
    return {.type = points.type, .one = 1};
  }
  if (points.type != coordinate_type::wide) {
    return {.one = bit_cast<std::uint64_t>(1.0)};
  }
  if (points.limbs > most_predicate_limbs) {
    throw invalid_input{name + (": these coordinates may have " + std::to_string(wide_bits)) +
                        " bits, not " + std::to_string(limb_bits * points.limbs)};
  }
  return {points.type, points.limbs, bit_cast<std::uint64_t>(&wide_zero[0]),
          bit_cast<std::uint64_t>(&wide_one[0])};
}

summands point_format::wide_span(std::uint64_t to, std::uint64_t from) const {
  const auto limb = [this](std::uint64_t word, int k) {
    return k < limbs ? wide(word).limbs[k] : wide(word).fill();
  };
  const auto lowest = [&](std::uint64_t word) {
    return (uint128{limb(word, 1)} << 64) | limb(word, 0);
  };
  const auto small = static_cast<int128>(lowest(to) - lowest(from));
  const auto high = static_cast<std::int64_t>(small >> 53);
  bool fits = small >> 105 == 0 || small >> 105 == -1;
  // Every further limb of the difference, and one for its sign, must only extend that.
  std::uint64_t borrow = lowest(to) < lowest(from) ? 1 : 0;
  for (int k = 2; fits && k <= limbs; ++k) {
    const uint128 next = uint128{limb(to, k)} - limb(from, k) - borrow;
    fits = static_cast<std::int64_t>(next) == (small < 0 ? -1 : 0);
    borrow = static_cast<std::uint64_t>(next >> 127);
  }
  return {fits ? static_cast<double>(high) * 0x1p53 : std::numeric_limits<double>::quiet_NaN(),
          static_cast<double>(static_cast<std::int64_t>(small) & ((std::int64_t{1} << 53) - 1))};
}

point3<double> point_format::wide_offset(const mesh_point& to, const mesh_point& from) const {
  const auto rounded = [](summands parts) { return parts.first + parts.second; };
  return {rounded(wide_span(to.x, from.x)), rounded(wide_span(to.y, from.y)),
          rounded(wide_span(to.z, from.z))};
}

elevation settle_on_host(const point_format& format, const tetrahedron& t) {
  if (!format.is_wide()) {
    return settle_built_in(format.type, t);
  }
  return {exact_sign<wide_bits>(test_of(t, [&](std::uint64_t w) { return format.wide(w); })), 0};
}

}  // namespace taut::detail
