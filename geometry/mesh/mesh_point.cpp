// The exact arithmetic on points, on the host.
#include <taut/geometry/mesh/detail/mesh_point.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include <taut/arith/detail/leading_digits.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull3/detail/triangle_measures.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {
namespace {

using orient3d_bounds = bounds<orient3d_formula>;
constexpr int wide_bits = limb_bits * most_predicate_limbs;
constexpr int value_bits = orient3d_bounds::value_bits(coordinate_bits<double>);
static_assert(wide_bits <= coordinate_bits<double>);

constexpr std::array<std::uint64_t, most_predicate_limbs> wide_zero{0};
constexpr std::array<std::uint64_t, most_predicate_limbs> wide_one{1};

/// The leading 61 bits of orient3d's determinant.
template <class C>
dyadic leading_value(test_points<orient3d_formula, C> test) {
  const integer_scale scale = make_integers(test, true);
  const auto lead = [&](auto lanes) {
    return leading_bits(value_in_digits<lanes(), thread_group>(test), scale.value_exponent);
  };
  return with_digits_for<value_bits>(orient3d_bounds::value_bits(scale.coordinate_bits), lead);
}

dyadic leading_value(const point_format& format, const tetrahedron& t) {
  return format.is_wide()
             ? leading_value(test_of(t, [&](std::uint64_t w) { return format.wide(w); }))
             : leading_value(test_of(t, [&](std::uint64_t w) { return format.exactly(w); }));
}

triangle_measures measure_exactly(const point_format& format, const tetrahedron& t,
                                  length_unit unit) {
  std::array<dyadic, 3> cross{};
  int top = std::numeric_limits<int>::min();
  for (int axis = 0; axis < 3; ++axis) {
    cross[axis] = leading_value(format, format.shadow(t.at[0], t.at[1], t.at[2], axis));
    top = cross[axis].mantissa != 0 ? std::max(top, bit_width(cross[axis])) : top;
  }
  const auto scaled = [&](int axis) {
    return std::ldexp(static_cast<double>(cross[axis].mantissa), cross[axis].exponent - top);
  };
  const auto volume_to = [&](mesh_point apex) {
    return format.orient(t.at[0], t.at[1], t.at[2], apex).side == sign::zero
               ? dyadic{}
               : leading_value(format, {{t.at[0], t.at[1], t.at[2], apex}});
  };
  const point3 normal{scaled(0), scaled(1), scaled(2)};
  triangle_measures found = triangle_measures::of(
      normal, top, format.offset(t.at[0], format.origin()), volume_to(t.at[3]));
  if (format.is_wide()) {  // Its corner may lie beyond the doubles although its plane does not.
    const dyadic depth = volume_to(format.origin());
    found.facing.offset =
        unit.measure(1, static_cast<long double>(depth.mantissa) / std::sqrt(dot(normal, normal)),
                     depth.exponent - top);
  }
  return found;
}

}  // namespace

point_format point_format::of(const char* call, const point_layout& points) {
  if (points.kind == coordinate_kind::int64) {
    return {.kind = points.kind, .one = 1};
  }
  if (points.kind != coordinate_kind::wide) {
    return {.one = bit_cast<std::uint64_t>(1.0)};
  }
  if (points.limbs > most_predicate_limbs) {
    throw invalid_input{call + (": 3D coordinates may have " + std::to_string(wide_bits)) +
                        " bits, not " + std::to_string(limb_bits * points.limbs)};
  }
  return {points.kind, points.limbs, bit_cast<std::uint64_t>(wide_zero.data()),
          bit_cast<std::uint64_t>(wide_one.data())};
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
    return settle_built_in(format.kind, t);
  }
  return {exact_sign<wide_bits>(test_of(t, [&](std::uint64_t w) { return format.wide(w); })), 0};
}

void measure_exactly(cpu_backend& host, const point_format& format,
                     std::span<const tetrahedron> all, std::span<triangle_measures> found,
                     length_unit unit) {
  constexpr std::size_t weight = 1000;
  host.for_each(
      all.size(), [&](std::size_t k) { found[k] = measure_exactly(format, all[k], unit); }, weight);
}

}  // namespace taut::detail
