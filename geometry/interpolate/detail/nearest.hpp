// The nearest site, from a tree of boxes over the sites along a curve. Unlike a walk along edges,
// it minds neither walls nor a vertex next to all others.
#pragma once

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
    corner_name best = -1;
    double reach = INFINITY;  // No site beyond it can be the nearest.
    // Bit k of `pending` is set if the sibling of the node's k-th ancestor is yet to be seen.
    for (std::size_t node = 1, pending = 0;;) {
      if (!(gap(view, boxes[node]) > reach)) {
        if (node < leaves) {
          node = (2 * node) + (gap(view, boxes[(2 * node) + 1]) < gap(view, boxes[2 * node]));
          pending = (2 * pending) + 1;
          continue;
        }
        for (std::size_t k = first_of(node); k < end_of(node); ++k) {
          offer(exact, view, static_cast<corner_name>(row_of(k)), best, reach);
        }
      }
      if (pending == 0 || exact.is_open) {
        break;
      }
      const int climb = lowest_bit(static_cast<std::uint32_t>(pending));
      node = (node >> climb) ^ 1;
      pending = (pending >> climb) ^ 1;
    }
    for (std::size_t column = 0; column < values.width; ++column) {
      values.found[(view.row * values.width) + column] = values.at(best, column);
    }
  }

 private:
  static constexpr double slack = 0x1p-40;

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

  /// To a few roundings, with no overflow or underflow on the way.
  TAUT_INLINE static double length_of(const double (&sides)[D]) {
    double longest = 0;
    double sum = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      longest = detail::max(longest, sides[axis]);
    }
    const double scale = longest > 0x1p400 ? 0x1p-600 : (longest < 0x1p-400 ? 0x1p600 : 1);
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      sum += (sides[axis] * scale) * (sides[axis] * scale);
    }
    return scale == 1 ? std::sqrt(sum) : std::sqrt(sum) / scale;
  }

  TAUT_INLINE static double gap(const query_view<D>& view, const site_box<D>& box) {
    double sides[D];
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      const ball at = coarsened(view.at[axis]);
      const double side =
          detail::max(box.low[axis] - at.value(), at.value() - box.high[axis]) - (2 * at.radius);
      sides[axis] = side > 0 ? side : 0;
    }
    return length_of(sides);
  }

  template <class Evaluator>
  TAUT_INLINE static void offer(Evaluator& exact, const query_view<D>& view, corner_name site,
                                corner_name& best, double& reach) {
    double least[D];
    double most[D];
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      const ball side = view.template offset<ball>(site, axis);
      least[axis] = side.size() - side.radius > 0 ? side.size() - side.radius : 0;
      most[axis] = is_finite(side.radius) ? side.size() + side.radius : INFINITY;
    }
    if (length_of(least) > reach) {
      return;
    }
    const auto gain = [&]<class Num>(const Num& /*kind*/) {
      return view.template squared_distance<Num>(best) - view.template squared_distance<Num>(site);
    };
    const sign side = best < 0 ? sign::positive : exact.sign_of(gain);
    if (side == sign::positive || (side == sign::zero && site < best)) {
      best = site;
      reach = (length_of(most) * (1 + slack)) + 0x1p-1070;
    }
  }
};

/// The `keys` are the sites' order_image. Requires some.
template <int D, backend Backend>
void mix_nearest(call<Backend>& on, const query_scene& scene, const point_array& keys,
                 std::size_t places, const value_table& values) {
  constexpr std::size_t worth_a_sort = 8;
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
