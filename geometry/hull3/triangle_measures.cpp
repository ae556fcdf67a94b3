#include <taut/geometry/hull3/detail/triangle_measures.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include <taut/arith/detail/scaled_float.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {
namespace {

using orient3d_bounds = formula_bounds<orient3d_formula>;
constexpr int value_bits = orient3d_bounds::value_bits(coordinate_bits<double>);
static_assert(limb_bits * most_predicate_limbs <= coordinate_bits<double>);

/// The leading 61 bits of orient3d's determinant.
template <class C>
dyadic leading_value(test_points<orient3d_formula, C> test) {
  const integer_scale scale = make_integers(test, true);
  const auto lead = [&](auto lanes) {
    return leading_bits(value_in_digits<lanes(), thread_group>(test), scale.value_exponent);
  };
  return with_digits_for<value_bits>(orient3d_bounds::value_bits(scale.coordinate_bits), lead);
}

/// The same of doubles, in twice their precision and at any exponents, unless over 42 bits cancel.
std::optional<dyadic> scaled_value(const tetrahedron& given) {
  const tetrahedron t = from_nearest_corner(given);
  scaled_float edges[3][3];
  for (int k = 0; k < 9; ++k) {
    edges[k / 3][k % 3] = scaled_float::sum_of(bit_cast<double>(t.at[(k / 3) + 1].along(k % 3)),
                                               -bit_cast<double>(t.at[0].along(k % 3)));
  }
  scaled_float sum;
  int largest = scaled_float::zero_exponent;
  for (int k = 0; k < 3; ++k) {
    if (!edges[2][k].is_zero()) {
      const scaled_float left = edges[0][(k + 1) % 3] * edges[1][(k + 2) % 3];
      const scaled_float right = edges[0][(k + 2) % 3] * edges[1][(k + 1) % 3];
      sum = sum + ((left - right) * edges[2][k]);
      largest = std::max(largest, std::max(left.exponent, right.exponent) + edges[2][k].exponent);
    }
  }
  if (sum.is_zero() || sum.exponent < largest - 42) {
    return {};
  }
  const dyadic lead = decode(sum.value.high);
  return dyadic{lead.mantissa, lead.exponent + sum.exponent};
}

dyadic leading_value(const point_format& format, const tetrahedron& t) {
  if (const auto quick = format.type == coordinate_type::float64 ? scaled_value(t) : std::nullopt) {
    return *quick;
  }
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

void measure_exactly(cpu_backend& host, const point_format& format,
                     std::span<const tetrahedron> all, std::span<triangle_measures> found,
                     length_unit unit) {
  constexpr std::size_t weight = 1000;
  host.for_each(
      all.size(), [&](std::size_t k) { found[k] = measure_exactly(format, all[k], unit); }, weight);
}

}  // namespace taut::detail
