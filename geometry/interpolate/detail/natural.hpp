// Sibson's values: a site's weight is the area that the query's cell would take from its own.
//
// The triangles whose circles hold the query make a cavity. A tour along its boundary turns round
// each site in turn, and needs no memory. The site's loss is a convex polygon of circumcentres,
// which is summed as a fan of positive triangles.
//
// The result must not depend on the frame, the rows, or the points beyond the cavity. So the tour
// starts at a corner that the coordinates choose, and works on the doubles nearest to the offsets.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/interpolate/detail/linear.hpp>

namespace taut::detail {

template <class Evaluator>
class natural_tour {
 public:
  TAUT_INLINE natural_tour(Evaluator& exact, const query_view<2>& view, const std::uint8_t* walls)
      : exact_{&exact}, view_{&view}, walls_{walls}, steps_{8 * (view.scene.mesh.count + 1)} {}

  /// Returns false, and writes nothing, for a query at a site, on the hull or on a wall.
  TAUT_INLINE bool write(std::int32_t t, const corner_names<2>& names, const value_table& values) {
    sign sides[3];
    view_->read_sides(*exact_, names, sides);
    corner_of start{t, -1};
    corner_name least = 0;
    int zeros = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < 3; ++k) {
      if (sides[k] == sign::zero) {
        zeros += is_barrier(t, k) ? 2 : 1;
      } else if (start.k < 0 || comes_before(names.at[k], least)) {
        start.k = k;
        least = names.at[k];
      }
    }
    if (zeros > 1 || exact_->is_open) {
      return false;
    }
    while (cross(start, 2)) {
    }
    if (!mix<ball>(start, values)) {
      if constexpr (Evaluator::is_exact) {
        mix<exact_float>(start, values);
      } else {
        exact_->is_open = true;
      }
    }
    return true;
  }

 private:
  /// Of the whole cell, which bounds the error of each weight.
  static constexpr double tolerance = 0x1p-38;

  struct corner_of {
    std::int32_t t;
    int k;
  };

  /// x, y and a positive divisor, relative to a site.
  template <class Num>
  struct centre {
    Num at[3];
  };

  [[nodiscard]] TAUT_INLINE corner_name name(corner_of own, int steps = 0) const {
    return view_->scene.mesh.corner(own.t, (own.k + steps) % 3);
  }

  [[nodiscard]] TAUT_INLINE bool is_barrier(std::int32_t t, int k) const {
    return view_->scene.mesh.neighbour(t, k) == -1 ||
           (walls_ != nullptr && (walls_[t] >> k) % 2 != 0);
  }

  TAUT_INLINE bool comes_before(corner_name a, corner_name b) {
    for (int axis = 0; axis < 2; ++axis) {
      const site_reader& sites = view_->scene.sites;
      const auto ahead = [&]<class Num>(const Num& /*kind*/) {
        return sites.offset<Num>(a, b, axis);
      };
      const sign side = sites.is_plain ? sign_of(ahead(ball{}).value()) : exact_->sign_of(ahead);
      if (side != sign::zero) {
        return side == sign::negative;
      }
    }
    return false;
  }

  TAUT_INLINE ball offset(ball /*kind*/, corner_name site, int axis) {
    if (site < 0 || view_->is_plain()) {
      return view_->template offset<ball>(site, axis);
    }
    auto found = view_->template offset<fine_ball>(site, axis);
    if (!is_nearest(found)) {
      if constexpr (Evaluator::is_exact) {
        found = exact_->nearest(view_->template offset<exact_float>(site, axis), exact_float{1});
      } else {
        exact_->is_open = true;
      }
    }
    return ball{found.value()} - ball{};
  }

  TAUT_INLINE exact_float offset(const exact_float& /*kind*/, corner_name site, int axis) {
    return view_->template offset<exact_float>(site, axis);
  }

  /// Moves to the same site in the triangle opposite the corner so many further on, if that is in
  /// the cavity. With 1 it turns counter-clockwise.
  TAUT_INLINE bool cross(corner_of& own, int steps) {
    const int edge = (own.k + steps) % 3;
    if (is_barrier(own.t, edge) || exact_->is_open) {
      return false;
    }
    const simplex_rows& mesh = view_->scene.mesh;
    const std::int32_t next = mesh.neighbour(own.t, edge);
    corner_names<2> names;
    if (steps_ == 0 || !view_->scene.read_corners(next, names)) {
      steps_ = 0;
      return false;
    }
    --steps_;
    const auto power = [&]<class Num>(const Num& /*kind*/) {
      Num lifted[3][3];
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < 3; ++k) {
        Num to[2];
        view_->read_offset(names.at[k], to);
        lifted[0][k] = to[0];
        lifted[1][k] = to[1];
        lifted[2][k] = inner_product(to, to);
      }
      return determinant(lifted[2], lifted[0], lifted[1]);
    };
    if (exact_->sign_of(power) != sign::positive) {
      return false;
    }
    own = {next, mesh.place_of(next, name(own)) % 3};
    return true;
  }

  /// Requires corners that turn counter-clockwise.
  template <class Num>
  TAUT_INLINE void find_centre(corner_name site, corner_name a, corner_name b, centre<Num>& found) {
    Num u[2];
    Num v[2];
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < 2; ++axis) {
      const Num from = offset(found.at[0], site, axis);
      u[axis] = offset(from, a, axis) - from;
      v[axis] = offset(from, b, axis) - from;
    }
    const Num uu = inner_product(u, u);
    const Num vv = inner_product(v, v);
    found.at[0] = product_difference(uu, v[1], vv, u[1]);
    found.at[1] = product_difference(vv, u[0], uu, v[0]);
    found.at[2] = minor_of(u, v);
  }

  TAUT_INLINE ball area(const centre<ball>& a, const centre<ball>& b, const centre<ball>& c) {
    const ball size = determinant(a.at, b.at, c.at);
    const ball divisor = a.at[2] * b.at[2] * c.at[2];
    const double found = detail::max(size.value() / divisor.value(), 0.0);
    return {found,
            divisor.is_within(0.5)
                ? (2 * (size.radius + (found * divisor.radius)) / divisor.size()) + ball::underflow
                : INFINITY};
  }

  TAUT_OUT_OF_LINE scaled_float area(const centre<exact_float>& a, const centre<exact_float>& b,
                                     const centre<exact_float>& c) {
    const scaled_float divisor =
        exact_->rounded(a.at[2]) * exact_->rounded(b.at[2]) * exact_->rounded(c.at[2]);
    return divisor.is_zero() ? divisor : exact_->rounded(determinant(a.at, b.at, c.at)) / divisor;
  }

  TAUT_INLINE static double share(const ball& part, const ball& whole) {
    return whole.value() == 0 ? 0 : part.value() / whole.value();
  }

  TAUT_INLINE static double share(scaled_float part, scaled_float whole) {
    return whole.is_zero() ? 0 : (part / whole).rounded();
  }

  /// Turns round a site from the boundary edge that leaves it, to the one that reaches it.
  template <class Num>
  TAUT_INLINE auto loss_of(corner_of& own) {
    const corner_name site = name(own);
    centre<Num> first;
    centre<Num> later[2];
    find_centre(site, name(own, 1), the_query, first);
    find_centre(site, name(own, 1), name(own, 2), later[0]);
    decltype(area(first, first, first)) sum{};
    for (bool goes_on = true; goes_on; later[0] = later[1]) {
      goes_on = cross(own, 1);
      find_centre(site, goes_on ? name(own, 1) : the_query, name(own, 2), later[1]);
      sum = sum + area(first, later[0], later[1]);
    }
    return sum;
  }

  /// Returns whether the numbers were good enough.
  template <class Num>
  TAUT_INLINE bool mix(corner_of start, const value_table& values) {
    double* const found = &values.found[view_->row * values.width];
    decltype(loss_of<Num>(start)) whole{};
    corner_of own = start;
    for (bool is_first = true;
         (is_first || name(own) != name(start)) && steps_ != 0 && !exact_->is_open;
         is_first = false) {
      const corner_name site = name(own);
      const auto loss = loss_of<Num>(own);
      whole = whole + loss;
      const double part = share(loss, whole);
      for (std::size_t column = 0; column < values.width; ++column) {
        const double value = values.at(site, column);
        found[column] = (is_first ? value : mixed(found[column], value, part)) + 0.0;
      }
      own.k = (own.k + 2) % 3;
      steps_ -= steps_ != 0 ? 1 : 0;
    }
    if (steps_ == 0) {
      view_->scene.fault->report(view_->row);
    } else if constexpr (std::same_as<Num, ball>) {
      steps_ = 8 * (view_->scene.mesh.count + 1);
      return whole.is_within(tolerance);
    }
    return true;
  }

  Evaluator* exact_;
  const query_view<2>* view_;
  const std::uint8_t* walls_;
  std::size_t steps_;  ///< That are left. They run out only among unsound rows.
};

struct natural_values {
  value_table values;
  const std::uint8_t* walls;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& exact, const query_view<2>& view, std::int32_t t,
                              const corner_names<2>& names) const {
    if (!natural_tour<Evaluator>{exact, view, walls}.write(t, names, values)) {
      if constexpr (Evaluator::is_exact) {  // The filter leaves every zero open.
        linear_mix<2>{view, names}.write(exact, values);
      }
    }
  }

  TAUT_INLINE void operator()(std::size_t row) const { values.clear(row); }
};

}  // namespace taut::detail
