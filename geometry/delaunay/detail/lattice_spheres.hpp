// Whether a point conflicts with a simplex, ties included, if all lie on a lattice that is not far
// finer than the simplex. Grids and map coordinates do. It makes no calls.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/mesh/detail/vectors.hpp>
#include <taut/geometry/predicates/detail/term_windows.hpp>

namespace taut::detail {

template <int D>
using plain_point = std::conditional_t<D == 2, point2<double>, point3<double>>;

/// The corners of a positively oriented simplex less a point, as whole multiples of a power of two.
template <int D>
class lattice_offsets {
 public:
  /// A difference of two multiples that is below 2^53 of them is not rounded.
  TAUT_ALWAYS_INLINE lattice_offsets(const plain_point<D> (&corners)[D + 1], plain_point<D> q) {
    double largest = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * (D + 1); ++k) {
      largest = detail::max(largest, std::fabs(along(corners[k / D], k % D) - along(q, k % D)));
    }
    const int unit = clamp(binary_exponent(largest), -900, 900) + 1 - long_bits;
    fits_ = largest < 0x1p900;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * (D + 2); ++k) {
      const double x = along(k < D ? q : corners[(k / D) - 1], k % D);
      fits_ &= std::rint(x * power_of_two(-unit)) * power_of_two(unit) == x;
    }
    if (!fits_) {
      return;
    }
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * (D + 1); ++k) {
      const double offset = along(corners[k / D], k % D) - along(q, k % D);
      at_[k / D][k % D] = static_cast<std::int64_t>(offset * power_of_two(-unit));
    }
  }

  /// Positive if the point conflicts with the simplex, negative if not, and 0 if they lie on no
  /// such lattice. It spoils the offsets.
  TAUT_ALWAYS_INLINE int sphere_side() {
    if (!fits_) {
      return 0;
    }
    return static_cast<int>(shorten() ? side_in<short_bits>() : side_in<long_bits>());
  }

 private:
  /// With the first, the size of a simplex takes two limbs. With the second, all takes one.
  static constexpr int long_bits = D == 2 ? 52 : 41;
  static constexpr int short_bits = D == 2 ? 14 : 11;

  TAUT_INLINE static double along(plain_point<D> p, int axis) {
    if constexpr (D == 2) {
      return axis == 0 ? p.x : p.y;
    } else {
      return component(p, axis);
    }
  }

  /// Returns whether offsets of short_bits can stand in. For corners of one box, their signs do.
  TAUT_ALWAYS_INLINE bool shorten() {
    std::int64_t all = 0;
    bool is_box = true;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      std::int64_t side = 0;
      TAUT_UNROLL_EVERYWHERE
      for (const auto& corner : at_) {
        side |= corner[axis];
      }
      TAUT_UNROLL_EVERYWHERE
      for (const auto& corner : at_) {
        is_box &= (corner[axis] == 0) | (corner[axis] == side);
      }
      all |= side;
    }
    constexpr int dropped = long_bits - short_bits;
    if (!is_box && all % (std::int64_t{1} << dropped) != 0) {
      return false;
    }
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * (D + 1); ++k) {
      std::int64_t& own = at_[k / D][k % D];
      own = is_box ? static_cast<int>(sign_of(own)) : static_cast<int>(own >> dropped);
    }
    return true;
  }

  template <int Bits>
  [[nodiscard]] TAUT_ALWAYS_INLINE auto vector(int k, std::int64_t factor = 1) const {
    const auto on = [&](int axis) {
      const std::int64_t own = factor * at_[k][axis];
      return sized_int<Bits>::of(Bits == short_bits ? static_cast<int>(own) : own);
    };
    if constexpr (D == 2) {
      return point2{on(0), on(1)};
    } else {
      return point3{on(0), on(1), on(2)};
    }
  }

  /// The size of the simplex with the point in place of the first corner, after k turns.
  template <int Bits>
  [[nodiscard]] TAUT_ALWAYS_INLINE auto share(int k) const {
    if constexpr (D == 2) {
      return cross(vector<Bits>(1), vector<Bits>(2));
    } else {
      return orient3d_formula::value(vector<Bits>(1, 1 - (2 * (k % 2))), vector<Bits>(2),
                                     vector<Bits>(3));
    }
  }

  /// Moves each corner one place forward.
  TAUT_ALWAYS_INLINE void turn() {
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      const std::int64_t first = at_[0][axis];
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k <= D; ++k) {
        at_[k][axis] = k < D ? at_[(k + 1) % (D + 1)][axis] : first;
      }
    }
  }

  /// Whether the first corner is lexicographically above `bar`, which it then becomes.
  [[nodiscard]] TAUT_ALWAYS_INLINE bool raises(std::int64_t (&bar)[D]) const {
    bool is_above = false;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = D - 1; axis >= 0; --axis) {
      is_above = at_[0][axis] == bar[axis] ? is_above : at_[0][axis] > bar[axis];
    }
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      bar[axis] = is_above ? at_[0][axis] : bar[axis];
    }
    return is_above;
  }

  /// The corners' squared distances, weighted by the point's shares, sum to how far it is within
  /// the sphere. Ties go as in vertex_tests::is_inside_by_order. Unrolled, the long form would not
  /// fit a device's cache of instructions.
  template <int Bits>
  TAUT_ALWAYS_INLINE sign side_in() {
    decltype(share<Bits>(0) * dot(vector<Bits>(0), vector<Bits>(0))) term;
    decltype((term + term) + (term + term)) sum{};
    std::int64_t bar[D] = {};
    sign by_order = sign::negative;
    TAUT_UNROLL(Bits == short_bits ? D + 1 : 100)
    for (int k = 0; k <= D; ++k, turn()) {
      const auto own = share<Bits>(k);
      term = own * dot(vector<Bits>(0), vector<Bits>(0));
      accumulate<false>(sum, 0, [&](int limb) { return term.at(limb); });
      if (const sign side = take_sign::of(own, 0); side != sign::zero && raises(bar)) {
        by_order = side;
      }
    }
    const sign side = take_sign::of(sum, 0);
    return side != sign::zero ? side : by_order;
  }

  std::int64_t at_[D + 1][D] = {};
  bool fits_;
};

}  // namespace taut::detail
