// A box larger than any number, cut by one plane after another in a random order.
//
// Each plane is also moved outwards by an infinitesimal, a later one by infinitely more than an
// earlier one. So just three planes meet in each corner, and what is left is solid unless the true
// intersection is empty. Corners that truly coincide are joined by edges of no length.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <taut/core/cpu.hpp>
#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>

namespace taut::detail {

/// normal . p + offset <= 0
struct half_space_row {
  vector3 normal;
  double offset;
};

/// The point at / divisor, whose divisor is positive.
template <class Num>
struct homogeneous_point {
  point3<Num> at;
  Num divisor;
};

class clipped_box {
 public:
  /// The first planes are the box's: +x, -x, +y, -y, +z, -z.
  static constexpr std::uint32_t box_planes = 6;
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct corner {
    std::array<std::uint32_t, 3> planes;  ///< Their normals are right-handed.
    std::array<std::uint32_t, 3> across;  ///< The corner along the edge that leaves each.
    std::uint32_t waiting = none;         ///< The first plane that cuts it off.
    std::uint32_t cut_by = none;
    homogeneous_point<ball> lead{};  ///< On the box, the part that grows with its size.

    [[nodiscard]] int place_of(std::uint32_t plane) const {
      return (planes[1] == plane ? 1 : 0) + (planes[2] == plane ? 2 : 0);
    }
  };

  /// Row i becomes plane i + box_planes.
  clipped_box(cpu& executor, std::vector<half_space_row> rows);

  /// Those that no plane has cut make the result.
  [[nodiscard]] const std::vector<corner>& corners() const { return corners_; }

  /// Up to four planes that leave nothing, if there are such.
  [[nodiscard]] const std::vector<std::uint32_t>& contradiction() const { return contradiction_; }

  /// Whether the plane truly goes through the corner.
  [[nodiscard]] bool touches(const corner& own, std::uint32_t plane) const {
    return true_side(own, plane) == sign::zero;
  }

  /// Where the corner would be if the box had no size; or with `growing`, how
  /// it moves with the box's size.
  template <class Num>
  [[nodiscard]] homogeneous_point<Num> position(const corner& own, bool growing = false) const {
    homogeneous_point<Num> found{};
    for (int k = 0; k < 3; ++k) {
      const point3<Num> edge = spanned<Num>(own, k);
      found.at = found.at - (Num{offset_of(own.planes[k], growing)} * edge);
      found.divisor =
          k == 0 ? dot(exactly<Num>(planes_[own.planes[0]].normal), edge) : found.divisor;
    }
    return found;
  }

 private:
  [[nodiscard]] double offset_of(std::uint32_t plane, bool growing) const {
    const double with_size = plane < far_planes_ ? -1 : 0;
    return growing ? with_size : planes_[plane].offset;
  }

  [[nodiscard]] bool is_far(const corner& own) const {
    return std::ranges::min(own.planes) < far_planes_;
  }

  /// The cross product of the corner's other two normals.
  template <class Num>
  [[nodiscard]] point3<Num> spanned(const corner& own, int k) const {
    return cross_product(exactly<Num>(planes_[own.planes[(k + 1) % 3]].normal),
                         exactly<Num>(planes_[own.planes[(k + 2) % 3]].normal));
  }

  template <class Num>
  [[nodiscard]] Num excess(const homogeneous_point<Num>& point, std::uint32_t plane,
                           bool growing) const {
    return dot(exactly<Num>(planes_[plane].normal), point.at) +
           (Num{offset_of(plane, growing)} * point.divisor);
  }

  [[nodiscard]] sign true_side(const corner& own, std::uint32_t plane) const;
  [[nodiscard]] sign slope(const corner& own, int k, std::uint32_t plane) const;
  [[nodiscard]] bool cuts(std::uint32_t plane, const corner& own) const;

  std::uint32_t add_corner(std::array<std::uint32_t, 3> planes,
                           std::array<std::uint32_t, 3> across);
  void enlist(std::uint32_t plane);
  void find_cut_corners(std::uint32_t plane);
  void close_cut(std::uint32_t plane);
  void explain(std::uint32_t plane);

  std::vector<half_space_row> planes_;

  /// How many of the box's planes move with its size. A prism keeps its top and bottom at hand,
  /// since their share of each test would be an exact zero, which is slow to prove.
  std::uint32_t far_planes_;
  std::vector<corner> corners_;
  std::vector<std::uint32_t> spare_;
  std::vector<std::uint32_t> cut_;
  std::vector<std::uint32_t> fresh_;

  /// For each plane: a corner that it cuts off, the next plane that waits there, and the newest
  /// corner whose first plane it is.
  std::vector<std::uint32_t> victim_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> newest_;
  std::vector<std::uint32_t> contradiction_;
};

}  // namespace taut::detail
