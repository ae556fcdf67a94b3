// Linear values and weights. Each is the double nearest to the exact one, so it depends neither on
// the order of a simplex's corners, nor on which of those that hold a query was found.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/interpolate/detail/query_view.hpp>

namespace taut::detail {

/// `width` numbers for each site, and as many for each query.
struct value_table {
  const double* given;
  std::size_t width;
  double* found;

  [[nodiscard]] TAUT_INLINE double at(std::size_t site, std::size_t column) const {
    return given[(site * width) + column];
  }

  TAUT_INLINE void clear(std::size_t query) const {
    for (std::size_t column = 0; column < width; ++column) {
      found[(query * width) + column] = NAN;
    }
  }
};

/// A mean once a value with this share of the whole has joined it. It stays between the two.
TAUT_INLINE double mixed(double mean, double value, double share) {
  if (share >= 1 || !is_finite(mean) || !is_finite(value)) {
    return share >= 1 && is_finite(mean) ? value : mean + value;
  }
  return clamp(((1 - share) * mean) + (share * value), detail::min(mean, value),
               detail::max(mean, value));
}

/// A query's weights in its simplex.
template <int D>
class linear_mix {
 public:
  TAUT_INLINE linear_mix(const query_view<D>& view, const corner_names<D>& names)
      : view_{&view}, names_{names} {
    view.read_shares(names, shares_);
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      total_ = total_ + shares_[k];
    }
  }

  /// Of value(k) at each corner k.
  template <class Evaluator, class Value>
  TAUT_INLINE double of(Evaluator& exact, Value value) const {
    double own[D + 1] = {};
    fine_ball sum;
    bool is_level = true;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      own[k] = k != 0 && names_.at[k] < 0 ? own[0] : value(k);
      sum = sum + (shares_[k] * fine_ball{own[k]});
      is_level = is_level && own[k] == own[0];
    }
    if (const fine_ball found = sum / total_; is_level || is_nearest(found)) {
      return (is_level ? own[0] : found.value()) + 0.0;
    }
    if constexpr (Evaluator::is_exact) {
      return exactly(exact, own);
    } else {
      exact.is_open = true;
      return 0;
    }
  }

  template <class Evaluator>
  TAUT_INLINE void write(Evaluator& exact, const value_table& values) const {
    for (std::size_t column = 0; column < values.width; ++column) {
      values.found[(view_->row * values.width) + column] =
          of(exact, [&](int k) { return values.at(names_.at[k], column); });
    }
  }

 private:
  [[nodiscard]] TAUT_OUT_OF_LINE double exactly(const evaluator<true>& exact,
                                                const double (&own)[D + 1]) const {
    exact_float shares[D + 1];
    view_->read_shares(names_, shares);
    exact_float sum;
    exact_float total;
    double unbounded = 0;
    TAUT_NO_UNROLL
    for (int k = 0; k <= D; ++k) {
      total = total + shares[k];
      if (is_finite(own[k])) {
        add_product(sum, shares[k], exact_float{own[k]});
      } else if (shares[k].sign() != sign::zero) {
        unbounded += own[k];
      }
    }
    return exact.nearest(sum, total).value() + unbounded;
  }

  const query_view<D>* view_;
  corner_names<D> names_;
  fine_ball shares_[D + 1];
  fine_ball total_;
};

/// step(evaluator, view, t, its corners) for each query in a simplex t, and step(row) for the rest.
template <int D, class Step>
struct located_step {
  query_scene scene;
  const std::int32_t* ends;
  Step step;

  TAUT_INLINE bool assume_plain() { return scene.assume_plain<D>(); }

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& exact, std::size_t place) const {
    if (corner_names<D> names; ends[place] >= 0 && scene.read_corners(ends[place], names)) {
      step(exact, query_view<D>{scene, place}, ends[place], names);
    } else {
      step(scene.row_at(place));
    }
  }
};

struct linear_values {
  value_table values;

  template <class Evaluator, int D>
  TAUT_INLINE void operator()(Evaluator& exact, const query_view<D>& view, std::int32_t /*t*/,
                              const corner_names<D>& names) const {
    linear_mix<D>{view, names}.write(exact, values);
  }

  TAUT_INLINE void operator()(std::size_t row) const { values.clear(row); }
};

struct linear_weights {
  value_table weights;

  template <class Evaluator, int D>
  TAUT_INLINE void operator()(Evaluator& exact, const query_view<D>& view, std::int32_t /*t*/,
                              const corner_names<D>& names) const {
    const linear_mix<D> mix{view, names};
    TAUT_NO_UNROLL
    for (int own = 0; own < view.scene.mesh.width; ++own) {
      weights.found[(view.row * weights.width) + own] =
          mix.of(exact, [own](int k) { return k == own ? 1.0 : 0.0; });
    }
  }

  TAUT_INLINE void operator()(std::size_t row) const { weights.clear(row); }
};

/// Takes the values from queries that lie between corners too far apart.
struct gap_mask {
  value_table values;
  double max_edge;

  template <class Evaluator, int D>
  TAUT_INLINE void operator()(Evaluator& exact, const query_view<D>& view, std::int32_t /*t*/,
                              const corner_names<D>& names) const {
    const dual_planes<D> edges{view.scene.sites};
    unsigned long_edges = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int a = 0; a < D; ++a) {
      TAUT_UNROLL_EVERYWHERE
      for (int b = a + 1; b <= D; ++b) {
        const auto excess = [&]<class Num>(const Num& /*kind*/) {
          Num edge[D];
          edges.read_normal(names.at[a], names.at[b], edge);
          return inner_product(edge, edge) - (Num{max_edge} * Num{max_edge});
        };
        if (names.at[b] >= 0 && exact.sign_of(excess) == sign::positive) {
          long_edges |= 1U << ((4 * a) + b);
        }
      }
    }
    if (long_edges == 0) {
      return;
    }
    sign sides[D + 1];
    view.read_sides(exact, names, sides);
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      long_edges &= sides[k] == sign::zero ? ~((0xfU << (4 * k)) | (0x1111U << k)) : ~0U;
    }
    if (long_edges != 0 && !exact.is_open) {
      values.clear(view.row);
    }
  }

  TAUT_INLINE void operator()(std::size_t row) const { values.clear(row); }
};

}  // namespace taut::detail
