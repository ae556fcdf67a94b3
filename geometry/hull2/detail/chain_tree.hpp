// The lower or upper chain of sorted points, as a binary tree that never moves them.
//
// A leaf is 32 neighbouring points, and its chain is a bit mask. An inner node stores only its
// bridge: the edge of its chain that joins the chains of its two children. A node's bridge splits
// its chain in two, so walking down the tree is a binary search along that chain.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/sorted_points.hpp>

namespace taut::detail {

constexpr std::size_t leaf_points = 32;

/// Two positions in the sorted order. An end is `none` if that child has no points.
struct alignas(16) bridge {
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  std::uint64_t left;
  std::uint64_t right;

  [[nodiscard]] TAUT_INLINE bool spans() const { return left != none && right != none; }
};

/// The node of `level` that starts at leaf f covers 2^level leaves, and keeps its bridge at
/// f + 2^(level-1), the first leaf of its right child. Nodes with no right child keep none.
template <any_coordinate T>
struct chain_tree {
  sorted_points<T> points;
  std::size_t leaves;
  std::uint32_t* masks;
  bridge* bridges;
  sign turn;  ///< How the chain turns from left to right: positive for the lower one.

  /// What is left of a chain during a search, split by `edge`. One vertex has both ends equal.
  struct cursor {
    std::size_t first_leaf;
    int level;
    std::uint32_t mask;
    bridge edge;

    [[nodiscard]] TAUT_INLINE bool single() const { return edge.left == edge.right; }
  };

  [[nodiscard]] TAUT_INLINE bool convex(std::uint64_t a, std::uint64_t b, std::uint64_t c) const {
    return orientation(points[a], points[b], points[c]) == turn;
  }

  /// Andrew's scan of a leaf so far: a mask as its stack, and the two points on top.
  struct leaf_scan {
    std::uint32_t stack = 0;
    point2<T> under{};
    point2<T> top{};
  };

  /// Takes in p, which is at base + bit.
  TAUT_INLINE void extend(leaf_scan& scan, std::size_t base, int bit, point2<T> p) const {
    while ((scan.stack & (scan.stack - 1)) != 0 && orientation(scan.under, scan.top, p) != turn) {
      scan.stack &= low_bits(highest_bit(scan.stack));
      scan.top = scan.under;
      scan.under =
          points[base + highest_bit((scan.stack & low_bits(highest_bit(scan.stack))) | 1U)];
    }
    scan = {.stack = scan.stack | (1U << bit), .under = scan.top, .top = p};
  }

  /// The nodes of `level`, from 1, that have a right child.
  [[nodiscard]] TAUT_INLINE std::size_t nodes(int level) const {
    return divide_up(leaves, std::size_t{1} << (level - 1)) / 2;
  }

  /// Finds and stores a node's bridge, once its children have theirs. O(level) steps, and
  /// O(level^2) where doubles cannot tell which way to search.
  TAUT_INLINE void merge(int level, std::size_t node) const {
    const std::size_t middle = (node << level) + (std::size_t{1} << (level - 1));
    cursor a = open(node << level, level - 1);
    cursor b = open(middle, level - 1);
    if (a.edge.spans() && b.edge.spans()) {
      // Where the cull has failed, most chains simply go on into the next.
      const bridge last = end_edge(a, true);
      const bridge first = end_edge(b, false);
      if ((a.single() || convex(last.left, last.right, first.left)) &&
          (b.single() || convex(last.right, first.left, first.right))) {
        bridges[middle] = {.left = last.right, .right = first.left};
        return;
      }
      while (!a.single() && !b.single()) {
        narrow(a, b, points[middle * leaf_points].x);
      }
      while (!a.single()) {
        a = child(a, convex(a.edge.left, a.edge.right, b.edge.left));
      }
      b = tangent(a.edge.left, b);
    }
    bridges[middle] = {.left = a.edge.left, .right = b.edge.left};
  }

  /// The leaf's vertices that no bridge above it passes over.
  [[nodiscard]] TAUT_INLINE std::uint32_t surviving(std::size_t leaf) const {
    const std::uint64_t base = leaf * leaf_points;
    std::uint64_t begin = base;
    std::uint64_t end = base + leaf_points;
    for (std::size_t half = 1; half < leaves; half *= 2) {
      const std::size_t middle = (leaf & ~(half - 1)) | half;
      const bridge above = middle < leaves ? bridges[middle] : bridge{bridge::none, bridge::none};
      if (above.spans() && leaf < middle) {
        end = detail::min(end, above.left + 1);
      } else if (above.spans()) {
        begin = detail::max(begin, above.right);
      }
    }
    if (begin >= end) {
      return 0;
    }
    return masks[leaf] & low_bits(static_cast<int>(end - base)) &
           ~low_bits(static_cast<int>(begin - base));
  }

 private:
  /// The whole chain of a node. If it has no points, both ends of the edge are `none`.
  [[nodiscard]] TAUT_INLINE cursor open(std::size_t first_leaf, int level) const {
    for (; level > 0; --level) {
      const std::size_t middle = first_leaf + (std::size_t{1} << (level - 1));
      if (middle < leaves) {
        const bridge edge = bridges[middle];
        if ((edge.left == bridge::none) == (edge.right == bridge::none)) {
          return {.first_leaf = first_leaf, .level = level, .mask = 0, .edge = edge};
        }
        first_leaf = edge.left == bridge::none ? middle : first_leaf;
      }
    }
    return open_leaf(first_leaf, masks[first_leaf]);
  }

  TAUT_INLINE static cursor open_leaf(std::size_t leaf, std::uint32_t mask) {
    bridge edge{.left = bridge::none, .right = bridge::none};
    if (mask != 0) {
      const std::uint32_t left = mask & low_bits(((lowest_bit(mask) + highest_bit(mask)) / 2) + 1);
      edge.left = (leaf * leaf_points) + highest_bit(left);
      edge.right = left == mask ? edge.left : (leaf * leaf_points) + lowest_bit(mask ^ left);
    }
    return {.first_leaf = leaf, .level = 0, .mask = mask, .edge = edge};
  }

  /// The part of the chain to one side of the cursor's edge.
  [[nodiscard]] TAUT_INLINE cursor child(const cursor& c, bool right) const {
    if (c.level > 0) {
      return open(c.first_leaf + (right ? std::size_t{1} << (c.level - 1) : 0), c.level - 1);
    }
    const std::uint32_t left = low_bits(static_cast<int>(c.edge.right % leaf_points));
    return open_leaf(c.first_leaf, c.mask & (right ? ~left : left));
  }

  /// The chain's last or first edge. An edge on the way down is still on the chain if it lies
  /// beyond all those above it.
  [[nodiscard]] TAUT_INLINE bridge end_edge(cursor c, bool last) const {
    bridge end = c.edge;
    for (; !c.single(); c = child(c, last)) {
      if (last ? c.edge.left >= end.right : c.edge.right <= end.left) {
        end = c.edge;
      }
    }
    return end;
  }

  /// Where the tangent from p, which precedes the whole chain, touches it last.
  [[nodiscard]] TAUT_INLINE cursor tangent(std::uint64_t p, cursor c) const {
    while (!c.single()) {
      c = child(c, !convex(p, c.edge.left, c.edge.right));
    }
    return c;
  }

  /// Halves at least one of two chains that meet at x = `border`, keeping their bridge's ends: a
  /// step of Overmars and van Leeuwen's search. A vertex that is reflex among the two edges' ends
  /// goes, with all between it and the other chain. Otherwise the edge whose line is further out at
  /// the border has all the other chain on its inner side, so it stays.
  TAUT_INLINE void narrow(cursor& a, cursor& b, T border) const {
    const auto [p, q] = a.edge;
    const auto [r, s] = b.edge;
    const bool q_convex = convex(p, q, r);
    const bool r_convex = convex(q, r, s);
    bool halve_a = !q_convex;
    bool halve_b = !r_convex;
    bool pq_stays = false;
    if (q_convex && r_convex) {
      const sign higher = compare_lines(points[p], points[q], points[r], points[s], border);
      pq_stays = higher != sign::zero ? higher != turn : convex(p, q, tangent(q, b).edge.left);
      halve_b = higher == turn;
      halve_a = !halve_b;
    }
    if (halve_a) {
      a = child(a, pq_stays);
    }
    if (halve_b) {
      b = child(b, !r_convex);
    }
  }

  /// The sign of line pq's height minus line rs's at x = `border`, or zero if doubles cannot tell.
  /// Each term has met five roundings and the sum two more; an underflow in a term's first product
  /// is magnified by its last factor. Overflow makes the bound infinite or NaN.
  TAUT_INLINE static sign compare_lines(point2<T> p, point2<T> q, point2<T> r, point2<T> s,
                                        T border) {
    const point2<double> pq = difference(q, p);
    const point2<double> rs = difference(s, r);
    const double step = difference(q.y, r.y) * pq.x * rs.x;
    const double rise = pq.y * difference(border, q.x) * rs.x;
    const double fall = rs.y * difference(r.x, border) * pq.x;
    const double error = (0x1p-49 * (std::fabs(step) + std::fabs(rise) + std::fabs(fall))) +
                         (0x1p-1020 * (pq.x + rs.x + 1));
    const double value = step + rise + fall;
    return std::fabs(value) > error ? sign_of(value) : sign::zero;
  }
};

}  // namespace taut::detail
