// Concave outlines of points, made of their Delaunay simplices. Every executor gives the same
// result, in the same order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <taut/geometry/delaunay.hpp>

namespace taut {

/// The boundaries of some simplices. A part is those that hang together by facets.
///
/// In 2D a part is a polygon: its outer ring, counter-clockwise, and then its holes, clockwise.
/// Rings are open, start at their lowest index, and never touch themselves. In 3D a part is a
/// solid, and its rings are triangles, counter-clockwise as seen from outside. They form a closed
/// surface, which may touch itself at a vertex or along an edge.
template <memory_space Space>
struct basic_outline {
  array_in<Space, std::uint64_t> offsets{};       ///< Part p has the rings up to offsets[p + 1].
  array_in<Space, std::uint64_t> ring_offsets{};  ///< Ring r has the indices up to [r + 1].
  array_in<Space, std::int32_t> indices{};
  array_in<Space, double> sizes{};          ///< Each part's area or volume, to 1e-15 of itself.
  array_in<Space, std::int32_t> labels{};   ///< That of each part's simplices, or else 0.
  array_in<Space, std::int32_t> part_of{};  ///< For each simplex, or -1.
  double radius = 0;                        ///< Of an alpha shape.

  [[nodiscard]] std::size_t size() const { return sizes.size(); }

  [[nodiscard]] std::span<const std::int32_t> ring(std::size_t r) const
    requires(Space == memory_space::host)
  {
    return std::span{indices}.subspan(ring_offsets[r], ring_offsets[r + 1] - ring_offsets[r]);
  }

  [[nodiscard]] basic_outline<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {offsets.to_host(),
            ring_offsets.to_host(),
            indices.to_host(),
            sizes.to_host(),
            labels.to_host(),
            part_of.to_host(),
            radius};
  }

  friend bool operator==(const basic_outline&, const basic_outline&) = default;
};

using outline = basic_outline<memory_space::host>;
using device_outline = basic_outline<memory_space::device>;

/// The simplices whose circumradius is at most `radius`, exactly. A mesh of a lower dimension has
/// none. Without a radius it takes four times the simplices' typical one, or more if that would
/// leave a point out, rounded up to three digits.
///
/// These calls throw invalid_input for NaN, infinite points, a frame with a power of ten, and rows
/// that do not hang together.
[[nodiscard]] outline alpha_shape(any_executor executor, any_host_points points,
                                  any_simplices<memory_space::host> mesh,
                                  std::optional<double> radius = {});
[[nodiscard]] device_outline alpha_shape(gpu& executor, any_device_points points,
                                         any_simplices<memory_space::device> mesh,
                                         std::optional<double> radius = {});

/// One polygon with no holes that holds every point, from the tightest at a `ratio` of 0 to the
/// hull at 1. As in GEOS, it peels triangles off by their longest outer edges, while those are no
/// shorter than that share of the way from the mesh's shortest edge to its longest. One host core
/// peels.
///
/// The triangles may lie in space. The size is then that of their shadow along z.
[[nodiscard]] outline concave_hull(any_executor executor, any_host_points points,
                                   any_simplices<memory_space::host> mesh, double ratio);
[[nodiscard]] device_outline concave_hull(gpu& executor, any_device_points points,
                                          any_simplices<memory_space::device> mesh, double ratio);

/// The parts that simplices with one label make. Those with a negative label are left out.
/// Triangles may lie in space, as for concave_hull.
[[nodiscard]] outline dissolve(any_executor executor, any_host_points points,
                               any_simplices<memory_space::host> mesh,
                               std::span<const std::int32_t> labels);
[[nodiscard]] device_outline dissolve(gpu& executor, any_device_points points,
                                      any_simplices<memory_space::device> mesh,
                                      device_span<const std::int32_t> labels);

}  // namespace taut
