#include <taut/geometry/hull3/detail/triangle_measures.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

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

void measure_exactly(cpu_backend& host, const point_format& format,
                     std::span<const tetrahedron> all, std::span<triangle_measures> found,
                     length_unit unit) {
  constexpr std::size_t weight = 1000;
  host.for_each(
      all.size(), [&](std::size_t k) { found[k] = measure_exactly(format, all[k], unit); }, weight);
}

}  // namespace taut::detail
