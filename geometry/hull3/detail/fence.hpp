// A table that tells most inner points from those that may be vertices.
//
// An affine map makes a sample round, and centres it. The directions from the centre are cut into
// cells, on the six faces of a cube. Each cell has a plane, behind which all is strictly inside the
// hull of some of the points. fence.cpp has the error bounds.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/geometry/mesh/detail/mesh_point.hpp>

namespace taut::detail {

class cpu_backend;

/// A point after the map.
using fence_image = point3<float>;

struct image_map {
  /// Images farther out than this on some axis are neither dropped nor built on.
  static constexpr float reach = 64;

  mesh_point origin;
  point3<double> scale;
  point3<double> shift;
  double y_by_x;
  double z_by_x;
  double z_by_y;

  /// Of a point's offset from `origin`.
  [[nodiscard]] TAUT_INLINE fence_image of(point3<double> offset) const {
    const double x = (offset.x * scale.x) + shift.x;
    const double y = (offset.y * scale.y) + shift.y + (x * y_by_x);
    const double z = (offset.z * scale.z) + shift.z + (x * z_by_x) + (y * z_by_y);
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  }

  /// Nothing for a sample that is flat, or not finite.
  static std::optional<image_map> fit(const point_format& format,
                                      std::span<const mesh_point> sample);
};

/// The cells of direction: `side` by `side` on each face. Face 2 k + 1 looks down axis k, and its
/// rows and columns follow the next two axes. The error bounds require that `side` is a power of
/// two, at most 32.
struct direction_grid {
  int side;

  [[nodiscard]] TAUT_INLINE int cells() const { return 6 * side * side; }

  /// Some cell even for zero, NaN and infinity.
  [[nodiscard]] TAUT_INLINE int cell_of(fence_image p) const {
    const bool on_x = std::fabs(p.x) >= std::fabs(p.y) && std::fabs(p.x) >= std::fabs(p.z);
    const bool on_y = !on_x && std::fabs(p.y) >= std::fabs(p.z);
    const fence_image turned = on_y ? fence_image{p.y, p.z, p.x} : fence_image{p.z, p.x, p.y};
    const fence_image q = on_x ? p : turned;
    const int face = (on_x ? 0 : 4) - (on_y ? 2 : 0) + (q.x < 0 ? 1 : 0);
    const float half = 0.5F * static_cast<float>(side);
#ifdef __CUDA_ARCH__
    const float stretch = __fdividef(half, std::fabs(q.x));
#else
    const float stretch = half / std::fabs(q.x);
#endif
    const auto step = [&](float along) {
      const float place = (along * stretch) + half;
      const auto last = static_cast<float>(side - 1);
      return static_cast<int>(place > 0 ? detail::min(place, last) : 0);
    };
    return (((face * side) + step(q.y)) * side) + step(q.z);
  }

  /// (along the face's axis, its rows' and its columns') as (x, y, z).
  template <class T>
  TAUT_INLINE static point3<T> from_face(int face, T major, T row, T column) {
    major = face % 2 == 0 ? major : -major;
    const point3<T> turned =
        face < 4 ? point3<T>{column, major, row} : point3<T>{row, column, major};
    return face < 2 ? point3<T>{major, row, column} : turned;
  }
};

/// The images p with x p.x + y p.y + z p.z < 1.
struct alignas(16) half_space {
  float x;
  float y;
  float z;

  [[nodiscard]] TAUT_INLINE float gauge(fence_image p) const {
    return (x * p.x) + (y * p.y) + (z * p.z);
  }
};

struct fence3 {
  image_map map;
  direction_grid grid;
  const half_space* cells;

  /// Never for NaN and infinity.
  [[nodiscard]] TAUT_INLINE bool encloses(fence_image p) const {
    const half_space limit = cells[grid.cell_of(p)];
    return limit.gauge(p) < 1 && dot(p, p) < image_map::reach * image_map::reach;
  }
};

/// The facets of the hull of `outermost`, moved inwards by all the errors. None unless the centre
/// is well inside.
std::vector<half_space> walls_round(cpu_backend& host, const image_map& map,
                                    std::span<const fence_image> outermost);

/// fence3::encloses on the CPU's widest vectors. It sets a bit for each point that is not enclosed,
/// in one word for each 32 points from `first` on. Requires count <= fence_block_points.
constexpr std::size_t fence_block_points = 512;
void mark_outside(const fence3& bounds, const point_array& points, const point_format& format,
                  std::size_t first, std::size_t count, std::uint32_t* masks);

}  // namespace taut::detail
