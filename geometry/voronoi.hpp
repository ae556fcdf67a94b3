// Voronoi and power diagrams in 2D and 3D, within a box. Which cells meet is exact, and every
// executor gives the same result, in the same order.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/regions.hpp>

namespace taut {

/// In 2D, its z does not count.
struct clip_box {
  std::array<double, 3> low{};
  std::array<double, 3> high{};

  friend bool operator==(const clip_box&, const clip_box&) = default;
};

/// A cell for each input point. It is empty for a repeat of an earlier point, for a hidden one, and
/// where the box leaves it no size.
///
/// A face is an edge in 2D, and a polygon in 3D. Each has a positive size, though that may round to
/// 0. Sizes are within 1e-10 of themselves, however thin the cell.
template <memory_space Space>
struct basic_voronoi_diagram {
  int dimension = 2;
  clip_box box{};

  array_in<Space, double> sizes{};      ///< Each cell's area or volume.
  array_in<Space, double> centroids{};  ///< `dimension` numbers each, which are NaN if it is empty.

  /// Cell i has the faces from offsets[i] up to offsets[i + 1]: counter-clockwise in 2D, and by
  /// their neighbours in 3D.
  array_in<Space, std::uint64_t> offsets{};

  /// The point whose cell lies across each face. The box's sides are -1 and -2 for the least and
  /// the greatest x, then -3 and -4 for y, and -5 and -6 for z.
  array_in<Space, std::int32_t> neighbours{};
  array_in<Space, double> face_sizes{};

  /// The doubles nearest to the corners, `dimension` each. Cells that meet in a point share one.
  array_in<Space, double> vertices{};

  /// Numbers of vertices. In 2D, that at which each face starts. In 3D, ring r is those from
  /// ring_offsets[r] up to ring_offsets[r + 1].
  array_in<Space, std::int32_t> corners{};
  array_in<Space, std::uint64_t> ring_offsets{};

  /// In 3D each face's ring r, if that is counter-clockwise as seen from outside the cell, or else
  /// ~r.
  array_in<Space, std::int32_t> rings{};

  [[nodiscard]] std::size_t size() const { return sizes.size(); }

  /// The corners of a cell in 2D, or of ring r or ~r in 3D.
  [[nodiscard]] std::span<const std::int32_t> ring(std::int64_t r) const
    requires(Space == memory_space::host)
  {
    const std::uint64_t* const range = &(dimension == 2 ? offsets : ring_offsets)[r < 0 ? ~r : r];
    return std::span{corners}.subspan(range[0], range[1] - range[0]);
  }

  [[nodiscard]] basic_voronoi_diagram<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {dimension,
            box,
            sizes.to_host(),
            centroids.to_host(),
            offsets.to_host(),
            neighbours.to_host(),
            face_sizes.to_host(),
            vertices.to_host(),
            corners.to_host(),
            ring_offsets.to_host(),
            rings.to_host()};
  }

  /// The NaN of an empty cell's centroid equals another.
  friend bool operator==(const basic_voronoi_diagram& a, const basic_voronoi_diagram& b)
    requires(Space == memory_space::host)
  {
    const auto members = [](const basic_voronoi_diagram& own) {
      return std::tie(own.dimension, own.box, own.sizes, own.offsets, own.neighbours,
                      own.face_sizes, own.vertices, own.corners, own.ring_offsets, own.rings);
    };
    return members(a) == members(b) &&
           std::ranges::equal(a.centroids, b.centroids, [](double x, double y) {
             return x == y || (std::isnan(x) && std::isnan(y));
           });
  }
};

using voronoi_diagram = basic_voronoi_diagram<memory_space::host>;
using device_voronoi_diagram = basic_voronoi_diagram<memory_space::device>;

/// Of points and their triangulation, of any dimension. With `weights` it is their power diagram,
/// and the mesh is that of weighted_delaunay. Without a box it takes the points' own, with a
/// twentieth of its longest side added all round.
///
/// Throws invalid_input for NaN, infinity, a box with no size, a frame with a power of ten, and
/// rows that are not Delaunay, or whose cells overlap by a millionth of the box. verify_delaunay
/// checks another program's mesh in full.
[[nodiscard]] voronoi_diagram voronoi(any_executor executor, any_host_points points,
                                      any_simplices<memory_space::host> mesh,
                                      std::optional<clip_box> box = {},
                                      std::span<const double> weights = {});
[[nodiscard]] device_voronoi_diagram voronoi(gpu& executor, any_device_points points,
                                             any_simplices<memory_space::device> mesh,
                                             std::optional<clip_box> box = {},
                                             device_span<const double> weights = {});

/// The cells of a 2D diagram as a map has them. The measures are as in the diagram, but a cell's
/// faces have no order, and a neighbour of -1 stands for any edge of the clip.
struct cell_map {
  region_map regions;  ///< One for each point.
  std::vector<double> sizes;
  std::vector<double> centroids;
  std::vector<std::uint64_t> offsets;
  std::vector<std::int32_t> neighbours;
  std::vector<double> face_sizes;
};

/// Rounded corners may make a cell's ring cross itself. These polygons are valid, and leave no
/// gaps. A cell may round to several of them, or to none.
///
/// With a `clip`, only what lies in any of its polygons stays, and a cell that it cuts is measured
/// by its rounded corners.
[[nodiscard]] cell_map cell_polygons(any_executor executor, const voronoi_diagram& cells,
                                     const polygon_set* clip = nullptr);

/// The doubles nearest to each simplex's circumcentre, one simplex after the other. A mesh of a
/// lower dimension has none.
[[nodiscard]] std::vector<double> circumcentres(any_executor executor, any_host_points points,
                                                any_simplices<memory_space::host> mesh);
[[nodiscard]] device_buffer<double> circumcentres(gpu& executor, any_device_points points,
                                                  any_simplices<memory_space::device> mesh);

}  // namespace taut
