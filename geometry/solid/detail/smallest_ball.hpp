// The smallest ball, by pivoting in twice a double's precision, and then a radius that is exact.
//
// Any weights on some of the points, none negative and together 1, give a variance that is at most
// the radius squared. The best weights reach it, and their mean is the centre. So each step adds
// the furthest point and takes the subset with the greatest variance. One that is too nearly flat
// to solve merely fails to be that.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/geometry/measure_solid.hpp>
#include <taut/geometry/solid/detail/placed_vertices.hpp>

namespace taut::detail {

using fine_point = point3<fine_ball>;

struct ball_support {
  std::size_t points[4];
  int size;
  fine_point centre;
  fine_ball variance;

  [[nodiscard]] TAUT_INLINE vector3 rough_centre() const {
    return {centre.x.value(), centre.y.value(), centre.z.value()};
  }
};

class ball_search {
 public:
  TAUT_INLINE explicit ball_search(const placed_vertices& vertices)
      : vertices_{&vertices}, best_{{vertices.begin}, 1, {}, {}} {
    // Each step gains, and hardly any input needs twenty.
    constexpr int most_steps = 256;
    for (int step = 0; step < most_steps && pivot(furthest()); ++step) {
    }
  }

  [[nodiscard]] TAUT_INLINE const ball_support& best() const { return best_; }

 private:
  [[nodiscard]] TAUT_OUT_OF_LINE fine_point at(std::size_t v) const {
    const auto& [high, low] = vertices_->placed[v];
    return {{{high.x, low.x}, 0}, {{high.y, low.y}, 0}, {{high.z, low.z}, 0}};
  }

  /// Of those outside the ball, or else `end`.
  [[nodiscard]] TAUT_OUT_OF_LINE std::size_t furthest() const {
    const vector3 centre = best_.rough_centre();
    std::size_t found = vertices_->end;
    fine_ball most = best_.variance * fine_ball{1 + 0x1p-52};
    for (std::size_t v = vertices_->begin; v < vertices_->end; ++v) {
      if (const vector3 rough = (*vertices_)[v] - centre;
          dot(rough, rough) > most.value() - 0x1p-45) {
        const fine_point away = at(v) - best_.centre;
        if (const fine_ball square = inner(away, away); (square - most).value() > 0) {
          most = square;
          found = v;
        }
      }
    }
    return found;
  }

  /// Returns whether a subset with the new point is better.
  TAUT_OUT_OF_LINE bool pivot(std::size_t added) {
    if (added == vertices_->end) {
      return false;
    }
    const ball_support old = best_;
    fine_point edges[4];
    fine_ball products[4][4];
    TAUT_NO_UNROLL
    for (int i = 0; i < old.size; ++i) {
      edges[i] = at(old.points[i]) - at(added);
      for (int j = 0; j <= i; ++j) {
        products[i][j] = products[j][i] = inner(edges[i], edges[j]);
      }
    }
    bool gained = false;
    TAUT_NO_UNROLL
    for (std::uint32_t subset = 1; subset < 1U << old.size; ++subset) {
      if (count_bits(subset) <= vertices_->sites.points.dimension) {
        gained = try_subset(old, added, subset, edges, products) || gained;
      }
    }
    return gained;
  }

  /// The centre lies at a mix of the edges, whose weights solve their products' system.
  TAUT_OUT_OF_LINE bool try_subset(const ball_support& old, std::size_t added, std::uint32_t subset,
                                   const fine_point (&edges)[4],
                                   const fine_ball (&products)[4][4]) {
    ball_support own{{added}, 1, {}, {}};
    int taken[3] = {};
    for (; subset != 0; subset &= subset - 1) {
      taken[own.size - 1] = lowest_bit(subset);
      own.points[own.size++] = old.points[lowest_bit(subset)];
    }
    const int size = own.size - 1;
    fine_ball rows[3][4];
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < size; ++j) {
        rows[i][j] = products[taken[i]][taken[j]];
      }
      rows[i][size] = rows[i][i] * fine_ball{0.5};
    }
    solve(rows, size);
    fine_ball rest{1};
    TAUT_NO_UNROLL
    for (int i = 0; i < size; ++i) {
      rest = rest - rows[i][size];
      const bool is_within = rows[i][size].value() > 0 && rest.value() > 0;  // Never with a NaN.
      if (!is_within) {
        return false;
      }
      own.centre = own.centre + (rows[i][size] * edges[taken[i]]);
      own.variance = own.variance + (rows[i][size] * products[taken[i]][taken[i]]);
    }
    own.variance = own.variance - inner(own.centre, own.centre);
    own.centre = own.centre + at(added);
    const bool gains = (own.variance - best_.variance).value() > 0;
    best_ = gains ? own : best_;
    return gains;
  }

  /// Leaves the solution in the last column. The matrix is positive, and needs no pivots.
  TAUT_OUT_OF_LINE static void solve(fine_ball (&rows)[3][4], int size) {
    TAUT_NO_UNROLL
    for (int k = 0; k < size; ++k) {
      TAUT_NO_UNROLL
      for (int j = k + 1; j <= size; ++j) {
        rows[k][j] = rows[k][j] / rows[k][k];
        TAUT_NO_UNROLL
        for (int i = 0; i < size; ++i) {
          rows[i][j] = i == k ? rows[i][j] : rows[i][j] - (rows[i][k] * rows[k][j]);
        }
      }
    }
  }

  const placed_vertices* vertices_;
  ball_support best_;
};

TAUT_OUT_OF_LINE enclosing_ball confirm_ball(exact_evaluator& by, const placed_vertices& vertices,
                                             const ball_support& best) {
  const vector3 centre = vertices.position(
      by, {vertices.length(best.centre.x.middle), vertices.length(best.centre.y.middle),
           vertices.length(best.centre.z.middle)});
  if (!is_finite(centre)) {
    return {centre, HUGE_VAL};
  }
  double radius = vertices.length({std::sqrt(best.variance.value()) * (1 - 0x1p-50), 0}).rounded();
  for (std::size_t v = vertices.begin; v < vertices.end && is_finite(radius); ++v) {
    const auto square = [&]<class Num>(const Num&) {
      const point3<Num> away = vertices.seen_from<Num>(centre, v);
      return inner(away, away);
    };
    const auto room = [&]<class Num>(const Num& kind) {
      return (Num{radius} * Num{radius}) - square(kind);
    };
    for (int step = 0; is_finite(radius) && by.fine_sign_of(room) == sign::negative; ++step) {
      radius = step == 0 ? square_root(fine_value(by, square)).rounded()
                         : std::nextafter(radius, HUGE_VAL);
    }
  }
  return {centre, radius};
}

}  // namespace taut::detail
