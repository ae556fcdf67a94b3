// The facets of a few points, by one thread. It wraps from edge to edge, so each facet comes whole,
// and there is no mesh to merge afterwards.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/mesh/detail/mesh_point.hpp>

namespace taut::detail {

/// Points go by their places, and a set of them is a mask.
class gift_wrap {
 public:
  static constexpr int most_points = 64;
  static constexpr int most_facets = (2 * most_points) - 4;
  static constexpr int most_sides = 3 * most_facets;

  // NOLINTNEXTLINE(*-member-init): only the entries in use are ever set.
  TAUT_INLINE gift_wrap(const point_format& format, const mesh_point* points, int size)
      : format_{format}, points_{points}, size_{size} {
    first[0] = 0;
    for (int p = 0; p < size; ++p) {
      ends[p] = 0;
    }
    scale();
    if (begin_if_clear() || (size != 0 && begin())) {
      wrap();
    }
  }

  int dimension = -1;
  std::uint64_t vertices = 0;
  int facets = 0;

  /// Facet f has the sides from first[f] up to first[f + 1]. A solid's go counter-clockwise.
  std::uint16_t first[most_facets + 1];
  std::uint8_t from[most_sides];
  std::uint8_t to[most_sides];
  std::uint64_t ends[most_points];  ///< Of the sides from each point.

  TAUT_INLINE static std::uint64_t only(int p) { return std::uint64_t{1} << p; }

 private:
  /// A CPU passes over so many points at once, in vectors.
#ifdef __CUDA_ARCH__
  static constexpr int lanes = 1;
#else
  static constexpr int lanes = 2;
#endif

  [[nodiscard]] TAUT_INLINE std::uint64_t all() const {
    return ~std::uint64_t{0} >> (most_points - size_);
  }

  [[nodiscard]] TAUT_OUT_OF_LINE sign side_of(int a, int b, int c, int p) const {
    return format_.orient(points_[a], points_[b], points_[c], points_[p]).side;
  }

  /// The sign of (b - a) x (c - a) along an axis.
  [[nodiscard]] TAUT_OUT_OF_LINE int turn(int a, int b, int c, int axis) const {
    const tetrahedron t = format_.shadow(points_[a], points_[b], points_[c], axis);
    return static_cast<int>(format_.orient(t.at[0], t.at[1], t.at[2], t.at[3]).side);
  }

  [[nodiscard]] TAUT_INLINE sign order(int a, int b) const {
    return format_.compare(points_[a], points_[b]);
  }

  /// Seen from the vertex v, the first of the furthest points in the direction that comes first.
  /// compare(p, q) is negative if p's comes before q's. It is v if there is no other point.
  template <class Compare>
  [[nodiscard]] TAUT_INLINE int next_vertex(int v, std::uint64_t among, Compare compare) const {
    int best = v;
    TAUT_NO_UNROLL
    for (; among != 0; among &= among - 1) {
      const int p = lowest_bit(among);
      if (!format_.coincide(points_[p], points_[v])) {
        const int place = best == v ? -1 : compare(p, best);
        best = place < 0 || (place == 0 && order(p, best) == order(best, v)) ? p : best;
      }
    }
    return best;
  }

  /// A plane turns from the least x round z until it meets an edge, and then round that.
  TAUT_INLINE bool begin_if_clear() {
    if (size_ < 4) {
      return false;
    }
    int a = 0;
    for (int p = 1; p < size_; ++p) {
      a = x_[p] < x_[a] ? p : a;
    }
    const int b = guess(a, {0, 1, 0}, {-1, 0, 0});
    const vector3 wall{y_[a] - y_[b], x_[b] - x_[a], 0};
    dimension = 3;
    return add_if_clear(a, b, guess(a, cross_product(at(a) - at(b), wall), wall));
  }

  /// Finds the dimension and a first facet, and returns whether there are more.
  ///
  /// The least point is a vertex. After a slight shear, every direction from it has x > 0, and the
  /// least by y / x and then by z / x is an edge.
  TAUT_OUT_OF_LINE bool begin() {
    int a = 0;
    for (int p = 1; p < size_; ++p) {
      a = order(p, a) == sign::negative ? p : a;
    }
    const int b = next_vertex(a, all(), [&](int p, int q) {
      int place = -turn(a, p, q, 2);
      for (int axis = 0; axis < 2 && place == 0; ++axis) {
        place = turn(a, p, q, axis);
      }
      return place;
    });
    vertices = only(a) | only(b);
    dimension = a == b ? 0 : 1;
    TAUT_NO_UNROLL
    for (int c = 0; c < size_ && dimension == 1; ++c) {
      if (c != a && c != b && facing_axis(a, b, c) < 3) {
        dimension = add_exactly(a, b, c) == all() ? 2 : 3;
      }
    }
    return dimension == 3;
  }

  [[nodiscard]] TAUT_INLINE int facing_axis(int a, int b, int c) const {
    int axis = 0;
    while (axis < 3 && turn(a, b, c, axis) == 0) {
      ++axis;
    }
    return axis;
  }

  TAUT_INLINE void add_side(int a, int b) {
    const int s = first[facets]++;
    from[s] = static_cast<std::uint8_t>(a);
    to[s] = static_cast<std::uint8_t>(b);
    ends[a] |= only(b);
    vertices |= only(a);
  }

  TAUT_INLINE void add_facet(int a, int b) {
    first[facets + 1] = first[facets];
    ++facets;
    add_side(a, b);
  }

  /// Adds the facet to the left of the edge ab, given any c that is off its line. Returns the
  /// points in that facet's plane.
  TAUT_OUT_OF_LINE std::uint64_t add_exactly(int a, int b, int c) {
    std::uint64_t plane = only(a) | only(b) | only(c);
    int last_change = 0;
    TAUT_NO_UNROLL
    for (int k = 0; k < size_ + last_change; ++k) {
      const int p = k < size_ ? k : k - size_;
      const sign side = (plane & only(p)) != 0 ? sign::negative : side_of(a, b, c, p);
      if (side == sign::positive) {
        last_change = c = p;
        plane = only(a) | only(b);
      }
      plane |= side != sign::negative ? only(p) : 0;
    }
    add_facet(a, b);
    if (plane == (only(a) | only(b) | only(c))) {
      add_side(b, c);
      add_side(c, a);
      return plane;
    }
    const int axis = facing_axis(a, b, c);
    const int left = turn(a, b, c, axis);
    for (int v = b; v != a; v = to[first[facets] - 1]) {
      add_side(v, next_vertex(v, plane, [&](int p, int q) { return -left * turn(v, p, q, axis); }));
    }
    return plane;
  }

  TAUT_INLINE void wrap() {
    for (int f = 0; f < facets; ++f) {
      const int s = first[f];
      const vector3 normal = normal_of(from[s], to[s], to[s + 1]);
      for (int side = s; side < first[f + 1]; ++side) {
        const int a = to[side];
        const int b = from[side];
        if ((ends[a] & only(b)) != 0) {
          continue;
        }
        if (const int c = guess(a, cross_product(at(a) - at(b), normal), normal);
            !add_if_clear(a, b, c)) [[unlikely]] {
          add_exactly(a, b, to[side + 1 == first[f + 1] ? s : side + 1]);
        }
      }
    }
  }

  /// Each axis goes into [-1, 1], with two roundings. An overflow leaves a NaN, and so do
  /// the spare lanes.
  TAUT_INLINE void scale() {
    vector3 reach{};
    for (int p = 0; p < size_; ++p) {
      const vector3 own = format_.offset(points_[p], points_[0]);
      x_[p] = own.x;
      y_[p] = own.y;
      z_[p] = own.z;
      reach = {detail::max(reach.x, std::fabs(own.x)), detail::max(reach.y, std::fabs(own.y)),
               detail::max(reach.z, std::fabs(own.z))};
    }
    const vector3 factor{1 / reach.x, 1 / reach.y, 1 / reach.z};
    for (int p = 0; p < size_; ++p) {
      x_[p] *= factor.x;
      y_[p] *= factor.y;
      z_[p] *= factor.z;
    }
    for (int p = size_; p % lanes != 0; ++p) {
      x_[p] = y_[p] = z_[p] = NAN;
    }
  }

  [[nodiscard]] TAUT_INLINE vector3 at(std::size_t p) const { return {x_[p], y_[p], z_[p]}; }

  /// Joins term(p) of all points and spare lanes.
  template <class Join, class Term>
  [[nodiscard]] TAUT_INLINE double fold(double none, Join join, Term term) const {
    double joined[lanes];
    for (double& own : joined) {
      own = none;
    }
    for (std::uint64_t p = 0; p < static_cast<std::uint64_t>(size_); p += lanes) {
      TAUT_VECTOR_LOOP
      for (std::uint64_t lane = 0; lane < lanes; ++lane) {
        joined[lane] = join(joined[lane], term(p + lane));
      }
    }
    for (int lane = 1; lane < lanes; ++lane) {
      joined[0] = join(joined[0], joined[lane]);
    }
    return joined[0];
  }

  [[nodiscard]] TAUT_INLINE vector3 normal_of(int a, int b, int c) const {
    return cross_product(at(b) - at(a), at(c) - at(a));
  }

  /// The point that a plane through a seems to meet first, as it folds down on the side `across`.
  /// The small bias sends the hinge's own points to the back, and each slope's last bits hold its
  /// point.
  [[nodiscard]] TAUT_INLINE int guess(int a, vector3 across, vector3 normal) const {
    constexpr std::uint64_t place_bits = most_points - 1;
    const double rim = dot(across, at(a)) + 0x1p-36;
    const double level = dot(normal, at(a));
    const double best = fold(
        -HUGE_VAL, [](double x, double y) { return detail::max(x, y); },
        [&](std::uint64_t p) {
          const double slope =
              (dot(across, at(p)) - rim) / (std::fabs(level - dot(normal, at(p))) + 0x1p-100);
          return bit_cast<double>((bit_cast<std::uint64_t>(slope) & ~place_bits) | p);
        });
    return static_cast<int>(bit_cast<std::uint64_t>(best) & place_bits);
  }

  /// Adds the facet abc if all other points certainly lie below it.
  ///
  /// With u = 2^-53, an edge's components are at most 2 and off by 6 u, and the normal's at most 8
  /// and off by 64 u. That moves a height by 384 u, the points' own errors by 96 u, and the
  /// rounding of the two sums and of the bound by 168 u. Underflow loses far less.
  TAUT_INLINE bool add_if_clear(int a, int b, int c) {
    const vector3 normal = normal_of(a, b, c);
    const double bound = dot(normal, at(a)) - 0x1p-43;
    const double below = fold(
        0, [](double x, double y) { return x + y; },
        [&](std::uint64_t p) { return dot(normal, at(p)) < bound ? 1.0 : 0.0; });
    if (below != size_ - 3) {
      return false;
    }
    add_facet(a, b);
    add_side(b, c);
    add_side(c, a);
    return true;
  }

  point_format format_;
  const mesh_point* points_;
  int size_;
  double x_[most_points];
  double y_[most_points];
  double z_[most_points];
};

}  // namespace taut::detail
