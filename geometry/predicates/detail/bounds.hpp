// A formula's error bounds and widths, which the compiler finds by evaluating it on these shapes.
#pragma once

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>

namespace taut::detail {

/// What is known of a part of a formula. Its size P is the same expression with every component's
/// magnitude and every minus a plus. R is at least 1 and every component's magnitude.
struct formula_shape {
  static constexpr int axes = 4;

  int degree = 1;
  int axis_degree[axes] = {};  ///< The least of any term. They sum to `degree` if all terms agree.

  /// P is at most terms R^degree.
  double terms = 1;

  /// The most roundings that any term meets, its components' own included.
  double roundings = 1;

  /// Flushing numbers below n to zero, anywhere, moves it by less than flushes n R^(degree - 1). A
  /// component has two coordinates and their difference to flush.
  double flushes = 3;

  /// As a double_double, with u = 2^-53, its low part is at most roundings u P, and it is off by at
  /// most residual u^2 P. A component is exact.
  double residual = 0;

  /// The low parts' sum is rounded, and then its sum with the high parts' error.
  TAUT_HOST_DEVICE friend constexpr formula_shape operator+(const formula_shape& a,
                                                            const formula_shape& b) {
    formula_shape sum = a;
    sum.degree = a.degree == b.degree ? a.degree : -100;
    for (int axis = 0; axis < axes; ++axis) {
      sum.axis_degree[axis] = detail::min(a.axis_degree[axis], b.axis_degree[axis]);
    }
    sum.terms = a.terms + b.terms;
    sum.roundings = detail::max(a.roundings, b.roundings) + 1;
    sum.flushes = a.flushes + b.flushes + 1;
    sum.residual = detail::max(a.residual, b.residual) + (2 * sum.roundings);
    return sum;
  }

  TAUT_HOST_DEVICE friend constexpr formula_shape operator-(const formula_shape& a,
                                                            const formula_shape& b) {
    return a + b;
  }

  /// The product of the low parts is left out, and three steps round what is kept.
  TAUT_HOST_DEVICE friend constexpr formula_shape operator*(const formula_shape& a,
                                                            const formula_shape& b) {
    formula_shape product;
    product.degree = a.degree + b.degree;
    for (int axis = 0; axis < axes; ++axis) {
      product.axis_degree[axis] = a.axis_degree[axis] + b.axis_degree[axis];
    }
    product.terms = a.terms * b.terms;
    product.roundings = a.roundings + b.roundings + 1;
    product.flushes = (a.flushes * b.terms) + (b.flushes * a.terms) + 1;
    product.residual =
        a.residual + b.residual + (a.roundings * b.roundings) + (3 * product.roundings);
    return product;
  }
};

template <class F>
TAUT_HOST_DEVICE constexpr formula_shape shape_of() {
  formula_shape components[components_of<F>];
  for (int k = 0; k < components_of<F>; ++k) {
    components[k].axis_degree[k % F::dimension] = 1;
  }
  return evaluate<F>(components);
}

/// The least b with 2^b >= value.
TAUT_HOST_DEVICE constexpr int ceiling_log2(double value) {
  int bits = 0;
  while (static_cast<double>(std::uint64_t{1} << bits) < value) {
    ++bits;
  }
  return bits;
}

/// A shape counts errors to first order. The slack in each bound covers the higher orders, the
/// computed size's own error, and the rounding of the bound itself.
template <class F>
struct formula_bounds {
  static constexpr formula_shape shape = shape_of<F>();
  static constexpr int degree = shape.degree;
  static_assert(degree >= 2, "a formula's terms must all have the same degree");

  /// Whether stretching one axis only scales the value, so that each may have a unit of its own.
  static constexpr int x_degree = shape.axis_degree[0];
  static constexpr int y_degree = shape.axis_degree[1];
  static constexpr int z_degree = shape.axis_degree[2];
  static constexpr int w_degree = shape.axis_degree[3];
  static constexpr bool stretches = x_degree + y_degree + z_degree + w_degree == degree;

  /// Every term has at least this many factors from that axis.
  TAUT_INLINE static constexpr int degree_on(int axis) {
    const int degrees[] = {x_degree, y_degree, z_degree, w_degree};
    return degrees[axis];
  }

  static constexpr int term_bits = ceiling_log2(shape.terms);

  /// Times P. A rounding is within 2^-52 in every mode.
  static constexpr double relative_error = shape.roundings * 0x1.0001p-52;
  static constexpr double refined_error = shape.residual * 0x1.0001p-106;

  /// Times R^(degree - 1), for coordinates of type T. It is never subnormal.
  template <class T>
  static constexpr double underflow_error =
      4 * shape.flushes * (std::same_as<T, float> ? 0x1p-126 : 0x1p-1022);

  /// With R below 2^this, nothing overflows.
  static constexpr int reach_bits = (1020 - term_bits) / degree;

  /// The value is below 2^this for integer coordinates below 2^coordinate_bits in magnitude.
  TAUT_INLINE static constexpr int value_bits(int coordinate_bits) {
    return (degree * (coordinate_bits + 1)) + term_bits;
  }

  /// A filter that fails shows that the value is at least this many bits shorter.
  static constexpr int filtered_bits = 49 - ceiling_log2(shape.roundings);
};

/// All values of T are integers of this many bits times one power of two. NaN and infinity decode
/// as numbers of the last of them.
template <class T>
constexpr int coordinate_bits =
    std::integral<T> ? 8 * static_cast<int>(sizeof(T))
                     : std::numeric_limits<T>::max_exponent - std::numeric_limits<T>::min_exponent +
                           std::numeric_limits<T>::digits + 1;

/// The widest value of any formula.
constexpr int widest_value = formula_bounds<insphere_formula>::value_bits(coordinate_bits<double>);

}  // namespace taut::detail
