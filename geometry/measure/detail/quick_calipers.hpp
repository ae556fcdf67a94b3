// The calipers of a whole short ring in plain doubles, with one error bound for all its tests. They
// choose as the exact ones do, or give up.
//
// Let D be the greatest sum of the components' magnitudes of a step from vertex 0. A cross or dot
// product of two steps between vertices is then off by less than 2^-48 D^2. Those that make widths
// and areas are over 2^-20 D^2, so the sizes that are compared are within 2^-26.9 of themselves.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/measure/detail/calipers.hpp>

namespace taut::detail {

class quick_calipers {
 public:
  /// Requires from 3 to 255 vertices.
  TAUT_INLINE explicit quick_calipers(ring_view<double> ring)
      : vertices_{ring.vertices}, size_{static_cast<int>(ring.size)} {
    double reach = 0;
    for (int k = 1; k < size_; ++k) {
      reach = detail::max(reach, std::fabs(step(0, k).x) + std::fabs(step(0, k).y));
    }
    square_ = reach * reach;
    is_sure_ = reach > 0x1p-200 && reach < 0x1p200;
  }

  /// Returns whether `found` is right.
  TAUT_INLINE bool choose(caliper_choice& found) {
    leader longest;
    leader narrowest;
    leader smallest;
    int front = 1;
    int far = 1;
    int back = 1;
    for (int edge = 0; edge < size_ && is_sure_; ++edge) {
      const point2<double> along = step(edge, edge + 1);
      front = reach<1>(edge, along, detail::max(front, edge + 1));
      far = reach<2>(edge, along, detail::max(far, front));
      back = reach<3>(edge, along, detail::max(back, far));
      const places own{place(edge), place(edge + 1), place(front), place(far), place(back)};
      const point2<double> across = step(edge, far);
      const double height = cross(along, across);
      const double length = dot(along, step(back, front));
      const double factor = height / dot(along, along);
      is_sure_ = is_sure_ && detail::min(height, length) > 0x1p-20 * square_;
      offer(longest, own, -dot(across, across),
            own.edge == longest.at.far && own.far == longest.at.edge);
      offer(narrowest, own, factor * height, false);
      offer(smallest, own, factor * length, share_triangle(own, smallest.at));
    }
    found = {longest.at.widened(), narrowest.at.widened(), smallest.at.widened()};
    return is_sure_;
  }

 private:
  struct places {
    std::uint8_t edge;
    std::uint8_t next;
    std::uint8_t front;
    std::uint8_t far;
    std::uint8_t back;

    [[nodiscard]] TAUT_INLINE caliper widened() const { return {edge, next, front, far, back}; }
  };

  struct leader {
    places at{};
    double least = HUGE_VAL;
  };

  /// An earlier one stays if it is known to be equal.
  TAUT_INLINE void offer(leader& best, places own, double size, bool is_equal) {
    is_sure_ = is_sure_ && (is_equal || std::fabs(size - best.least) > 0x1p-25 * std::fabs(size));
    if (size < best.least && !is_equal) {
      best = {own, size};
    }
  }

  /// For k < 2 size.
  [[nodiscard]] TAUT_INLINE std::uint8_t place(int k) const {
    return static_cast<std::uint8_t>(k < size_ ? k : k - size_);
  }

  [[nodiscard]] TAUT_INLINE point2<double> step(int from, int to) const {
    const ring_vertex<double> a = vertices_[place(from)];
    const ring_vertex<double> b = vertices_[place(to)];
    return {b.x - a.x, b.y - a.y};
  }

  /// As ring_calipers::reach.
  template <int Quarters>
  TAUT_INLINE int reach(int edge, point2<double> along, int later) {
    for (; later < edge + size_; ++later) {
      const point2<double> other = step(later, later + 1);
      const double turn = cross(along, other);
      const double ahead = Quarters == 2 ? turn : dot(along, other);
      is_sure_ = is_sure_ && detail::min(std::fabs(turn), std::fabs(ahead)) > 0x1p-48 * square_;
      if (Quarters == 3 ? turn < 0 && ahead > 0 : turn < 0 || ahead < 0) {
        break;
      }
    }
    return later;
  }

  const ring_vertex<double>* vertices_;
  int size_;
  double square_;  ///< D^2.
  bool is_sure_;
};

}  // namespace taut::detail
