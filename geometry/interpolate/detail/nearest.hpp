// The nearest site, from a tree of boxes over the sites along a curve. Unlike a walk along edges,
// it minds neither walls nor a vertex next to all others.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/interpolate/detail/linear.hpp>

namespace taut::detail {

template <int D>
struct site_box {
  double low[D];
  double high[D];
};

/// Node 1 is the root, and node n has the children 2 n and 2 n + 1.
template <int D>
struct site_tree {
  static constexpr std::size_t leaf_sites = 8;

  query_scene scene;
  const mesh_index* rows;  ///< May be null.
  std::size_t count;
  std::size_t leaves;  ///< A power of two.
  site_box<D>* boxes;
  value_table values;

  /// Requires the boxes of its children.
  TAUT_INLINE void find_box(std::size_t node) const {
    for (int axis = 0; axis < D; ++axis) {
      double low = INFINITY;
      double high = -INFINITY;
      if (node < leaves) {
        low = detail::min(boxes[2 * node].low[axis], boxes[(2 * node) + 1].low[axis]);
        high = detail::max(boxes[2 * node].high[axis], boxes[(2 * node) + 1].high[axis]);
      }
      for (std::size_t k = first_of(node); k < end_of(node); ++k) {
        const ball own = coarsened(scene.fine_site<D>(row_of(k), axis));
        low = detail::min(
            low, is_finite(own.radius) ? own.value() - (4 * own.radius) - spacing(own) : -HUGE_VAL);
        high = detail::max(
            high, is_finite(own.radius) ? own.value() + (4 * own.radius) + spacing(own) : HUGE_VAL);
      }
      boxes[node].low[axis] = low;
      boxes[node].high[axis] = high;
    }
  }

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& exact, std::size_t place) const {
    const query_view<D> view{scene, place};
    search own{view, boxes[1]};
    // Bit k of `pending` is set if the sibling of the node's k-th ancestor is yet to be seen.
    std::uint32_t pending = 0;
    std::size_t node = 1;
    for (double gap = 0;; gap = own.gap_to(boxes[node])) {
      while (gap <= own.reach && node < leaves) {
        const double left = own.gap_to(boxes[2 * node]);
        const double right = own.gap_to(boxes[(2 * node) + 1]);
        node = (2 * node) + (right < left ? 1 : 0);
        gap = detail::min(left, right);
        pending = (2 * pending) + 1;
      }
      for (std::size_t k = first_of(node); gap <= own.reach && k < end_of(node); ++k) {
        own.offer(exact, view, static_cast<corner_name>(row_of(k)));
      }
      if (pending == 0 || exact.is_open) {
        break;
      }
      const int climb = lowest_bit(pending);
      node = (node >> climb) ^ 1;
      pending = (pending >> climb) ^ 1;
    }
    for (std::size_t column = 0; column < values.width; ++column) {
      values.found[(view.row * values.width) + column] = values.at(own.best, column);
    }
  }

 private:
  /// Distances are squared, at a scale where none overflows.
  struct search {
    ball at[D];
    double scale;
    corner_name best = -1;
    double reach = INFINITY;  ///< No site beyond it can be the nearest, whatever the rounding.

    TAUT_INLINE search(const query_view<D>& view, const site_box<D>& all) {
      double farthest = 0x1p-500;
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        at[axis] = coarsened(view.at[axis]);
        farthest = std::fmax(farthest, std::fmax(at[axis].value() - all.low[axis],
                                                 all.high[axis] - at[axis].value()));
      }
      scale = power_of_two(500 - binary_exponent(detail::min(farthest, DBL_MAX)));
    }

    /// No more than the true square, if the side has overflowed or is NaN.
    [[nodiscard]] TAUT_INLINE double least_square(double side) const {
      const double own = (side > 0 ? detail::min(side, DBL_MAX) : 0) * scale;
      return own * own;
    }

    [[nodiscard]] TAUT_INLINE double gap_to(const site_box<D>& box) const {
      double sum = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        const double own = at[axis].value();
        sum += least_square(detail::max(box.low[axis] - own, own - box.high[axis]) -
                            (2 * at[axis].radius));
      }
      return sum;
    }

    template <class Evaluator>
    TAUT_INLINE void offer(Evaluator& exact, const query_view<D>& view, corner_name site) {
      double least = 0;
      double most = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        const ball side = view.template offset<ball>(site, axis);
        least += least_square(side.size() - side.radius);
        most += ((side.size() + side.radius) * scale) * ((side.size() + side.radius) * scale);
      }
      if (least > reach) {
        return;
      }
      const auto gain = [&]<class Num>(const Num& /*kind*/) {
        return view.template squared_distance<Num>(best) -
               view.template squared_distance<Num>(site);
      };
      const sign side = best < 0 ? sign::positive : exact.sign_of(gain);
      if (side == sign::positive || (side == sign::zero && site < best)) {
        best = site;
        reach = is_finite(most) ? (most * (1 + 0x1p-40)) + DBL_MIN : INFINITY;
      }
    }
  };

  TAUT_INLINE static double spacing(const ball& own) {
    return own.radius == 0 ? 0 : 0x1p-51 * own.size();
  }

  [[nodiscard]] TAUT_INLINE std::size_t row_of(std::size_t k) const {
    return rows != nullptr ? rows[k] : k;
  }
  [[nodiscard]] TAUT_INLINE std::size_t first_of(std::size_t node) const {
    return node < leaves ? count : (node - leaves) * leaf_sites;
  }
  [[nodiscard]] TAUT_INLINE std::size_t end_of(std::size_t node) const {
    return detail::min(first_of(node) + leaf_sites, count);
  }
};

/// The `keys` are the sites' order_image. Requires some.
template <int D, backend Backend>
void mix_nearest(call<Backend>& on, const query_scene& scene, const point_array& keys,
                 std::size_t places, const value_table& values) {
  constexpr std::size_t worth_a_sort = 8;
  require_int32_count(on.name, "points", keys.size);
  const distinct_rows sorted =
      places < worth_a_sort ? distinct_rows{} : distinct_along_curve(on, keys);
  site_tree<D> tree{
      scene, sorted.rows.data(), places < worth_a_sort ? keys.size : sorted.rows.size(), 1, nullptr,
      values};
  while (tree.leaves * site_tree<D>::leaf_sites < tree.count) {
    tree.leaves *= 2;
  }
  const auto boxes = allocate<site_box<D>>(on.backend, 2 * tree.leaves);
  tree.boxes = boxes.data();
  for (std::size_t first = tree.leaves; first != 0; first /= 2) {
    on.backend.for_each(first, [=] TAUT_LAMBDA(std::size_t k) { tree.find_box(first + k); }, 8);
  }
  for_each_settled(on.backend, places, tree);
}

}  // namespace taut::detail
