// The exact Delaunay triangulation of 2D and 3D points. Every executor gives the same result, in
// the same order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <taut/geometry/point_view.hpp>

namespace taut {

/// Rows of `width` indices, one after the other.
template <memory_space Space>
struct basic_index_rows {
  array_in<Space, std::int32_t> values;
  int width = 0;

  [[nodiscard]] std::size_t size() const { return width == 0 ? 0 : values.size() / width; }

  [[nodiscard]] std::span<const std::int32_t> operator[](std::size_t row) const
    requires(Space == memory_space::host)
  {
    return std::span{values}.subspan(row * width, width);
  }

  [[nodiscard]] basic_index_rows<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {values.to_host(), width};
  }

  friend bool operator==(const basic_index_rows&, const basic_index_rows&) = default;
};

/// Every distinct point is a vertex, under the lowest index of its repeats.
template <memory_space Space>
struct basic_triangulation {
  /// Of what the points span: -1 for none, 0 for a point, 1 for a line, 2 for a plane.
  int dimension = -1;

  /// dimension + 1 corners each. They are never flat, and are positively oriented. Segments ascend
  /// lexicographically. Triangles in space face up z, or if they are upright y, or else x.
  /// Simplices that are near each other mostly are so here too.
  basic_index_rows<Space> simplices{};

  /// neighbours[t][k] is the simplex opposite corner k of simplex t, or -1 on the hull.
  basic_index_rows<Space> neighbours{};

  /// The facets with no neighbour, in the order of those -1. Edges run counter-clockwise, and so do
  /// triangles as seen from outside.
  basic_index_rows<Space> hull{};

  /// For each input point, the lowest index of a point equal to it. With weights, that of a hidden
  /// point is -1.
  array_in<Space, std::int32_t> vertex_of{};

  /// Empty unless there were segments. Bit k of a triangle's entry is set if its edge opposite
  /// corner k lies on one.
  array_in<Space, std::uint8_t> walls{};

  [[nodiscard]] basic_triangulation<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {dimension,      simplices.to_host(), neighbours.to_host(),
            hull.to_host(), vertex_of.to_host(), walls.to_host()};
  }

  friend bool operator==(const basic_triangulation&, const basic_triangulation&) = default;
};

/// The triangulations of many groups, one after the other. Indices count through all points and all
/// simplices. The rows of a group of a lower dimension than the highest end in -1.
template <memory_space Space>
struct basic_triangulation_groups {
  basic_triangulation<Space> all{};
  array_in<Space, std::uint64_t>
      offsets{};  ///< Group g has the simplices from offsets[g] up to offsets[g + 1].
  array_in<Space, std::int32_t> dimensions{};
  array_in<Space, std::int64_t> labels{};  ///< Ascending, if the groups were given by labels.

  [[nodiscard]] std::size_t size() const { return dimensions.size(); }

  [[nodiscard]] basic_triangulation_groups<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {all.to_host(), offsets.to_host(), dimensions.to_host(), labels.to_host()};
  }

  friend bool operator==(const basic_triangulation_groups&,
                         const basic_triangulation_groups&) = default;
};

/// The edges, as compressed rows: point i is joined to those in `indices` from offsets[i] up to
/// offsets[i + 1], which ascend. A repeat of an earlier point has none.
template <memory_space Space>
struct basic_vertex_graph {
  array_in<Space, std::uint64_t> offsets{};
  array_in<Space, std::int32_t> indices{};
  basic_index_rows<Space> edges{};  ///< Each once, from its lower end, in lexicographic order.

  [[nodiscard]] basic_vertex_graph<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {offsets.to_host(), indices.to_host(), edges.to_host()};
  }

  friend bool operator==(const basic_vertex_graph&, const basic_vertex_graph&) = default;
};

using index_rows = basic_index_rows<memory_space::host>;
using triangulation = basic_triangulation<memory_space::host>;
using triangulation_groups = basic_triangulation_groups<memory_space::host>;
using vertex_graph = basic_vertex_graph<memory_space::host>;
using device_triangulation = basic_triangulation<memory_space::device>;
using device_triangulation_groups = basic_triangulation_groups<memory_space::device>;
using device_vertex_graph = basic_vertex_graph<memory_space::device>;

struct delaunay_options {
  /// Called now and then on the caller's thread, with the share of the points that are in. It may
  /// throw to end the call.
  std::function<void(double)> progress{};
};

/// Where more points than a simplex has lie on one empty sphere, their lexicographic order breaks
/// the tie, as in CGAL. So the set of simplices depends on the set of points alone.
///
/// Expected O(n log n) work in 2D. In 3D the result may have O(n^2) simplices. Throws
/// invalid_input, naming the first such point, for NaN and infinity; and out_of_memory for a mesh
/// that outgrows the memory or 2^30 simplices. Wide points, of at most 2,048 bits, are left to the
/// host's cores.
[[nodiscard]] triangulation delaunay(any_executor executor, any_host_points points,
                                     const delaunay_options& options = {});
[[nodiscard]] device_triangulation delaunay(gpu& executor, any_device_points points,
                                            const delaunay_options& options = {});

/// One for each group. Offsets and labels are as for `convex_hulls`, in hull_groups.hpp.
[[nodiscard]] triangulation_groups delaunay_groups(any_executor executor, any_host_points points,
                                                   any_host_integers offsets,
                                                   const delaunay_options& options = {});
[[nodiscard]] device_triangulation_groups delaunay_groups(gpu& executor, any_device_points points,
                                                          any_device_integers offsets,
                                                          const delaunay_options& options = {});
[[nodiscard]] triangulation_groups delaunay_by_label(any_executor executor, any_host_points points,
                                                     any_host_integers labels,
                                                     const delaunay_options& options = {});
[[nodiscard]] device_triangulation_groups delaunay_by_label(gpu& executor, any_device_points points,
                                                            any_device_integers labels,
                                                            const delaunay_options& options = {});

/// Two segments, by their numbers, that cross at a point which is no vertex.
class crossing_segments : public invalid_input {
 public:
  crossing_segments(std::uint64_t one, std::uint64_t other);

  std::uint64_t first;  ///< The lower.
  std::uint64_t second;
};

using any_host_segments = any_integers<memory_space::host, 2>;
using any_device_segments = any_integers<memory_space::device, 2>;

/// The constrained Delaunay triangulation of 2D points: each segment, which is two of their
/// indices, becomes a run of edges. Segments may repeat, overlap, have no length, and run through
/// points. Ties are broken as above.
///
/// Throws crossing_segments, and invalid_input for an index out of range.
[[nodiscard]] triangulation delaunay(any_executor executor, any_host_points points,
                                     any_host_segments segments,
                                     const delaunay_options& options = {});
[[nodiscard]] device_triangulation delaunay(gpu& executor, any_device_points points,
                                            any_device_segments segments,
                                            const delaunay_options& options = {});

/// The constrained triangles within each polygon, by the even-odd rule. Ring r is the points from
/// rings[r] up to rings[r + 1], and polygon p the rings from polygons[p] up to polygons[p + 1]. A
/// ring may be open or closed, turn either way, and touch others. Polygons may overlap.
///
/// A group of the result is a polygon, and its `hull` is the boundary. Throws crossing_segments if
/// two edges of one polygon cross; an edge has the number of the point that it starts from.
[[nodiscard]] triangulation_groups fill_polygons(any_executor executor, any_host_points points,
                                                 any_host_integers rings,
                                                 any_host_integers polygons,
                                                 const delaunay_options& options = {});
[[nodiscard]] device_triangulation_groups fill_polygons(gpu& executor, any_device_points points,
                                                        any_device_integers rings,
                                                        any_device_integers polygons,
                                                        const delaunay_options& options = {});

/// Segments as paths that do not cross. Path s is the indices from offsets[s] up to offsets[s + 1],
/// and has every point that it meets. Index n + k, after the n input points, is crossing k.
struct segment_paths {
  std::vector<point2<double>> crossings;
  std::vector<std::uint64_t> offsets;
  std::vector<std::int32_t> indices;

  friend bool operator==(const segment_paths&, const segment_paths&) = default;
};

/// Bends segments that cross through the doubles nearest to their crossing, or through a point that
/// lies within a few roundings of both. No input point moves, and it always ends. It runs on the
/// host's cores, and the points' frame may have no power of ten.
[[nodiscard]] segment_paths split_crossings(any_executor executor, any_host_points points,
                                            any_host_segments segments);

/// The same for the edges of each polygon on its own, as fill_polygons takes them. A path is a
/// ring.
[[nodiscard]] segment_paths split_crossings(any_executor executor, any_host_points points,
                                            any_host_integers rings, any_host_integers polygons);

/// The regular, or weighted Delaunay, triangulation, which is dual to the power diagram. A weight
/// is a squared radius. A point whose cell would be empty is hidden, and so is a lighter repeat.
/// Ties are broken as above. Points that are no plain doubles, floats or int32 are left to the
/// host's cores, and their frame may have no power of ten.
[[nodiscard]] triangulation weighted_delaunay(any_executor executor, any_host_points points,
                                              std::span<const double> weights,
                                              const delaunay_options& options = {});
[[nodiscard]] device_triangulation weighted_delaunay(gpu& executor, any_device_points points,
                                                     device_span<const double> weights,
                                                     const delaunay_options& options = {});

/// A parameter that takes a triangulation, or the rows of one that are kept elsewhere.
template <memory_space Space>
struct any_simplices {
  span_in<Space, const std::int32_t> simplices;
  span_in<Space, const std::int32_t> neighbours;
  int width;
  std::size_t points;
  span_in<Space, const std::uint8_t> walls{};

  any_simplices(span_in<Space, const std::int32_t> corners,
                span_in<Space, const std::int32_t> opposite, int row_width, std::size_t point_count)
      : simplices{corners}, neighbours{opposite}, width{row_width}, points{point_count} {}
  any_simplices(const basic_triangulation<Space>& mesh)
      : any_simplices{mesh.simplices.values, mesh.neighbours.values, mesh.simplices.width,
                      mesh.vertex_of.size()} {
    walls = mesh.walls;
  }
};

/// Throws invalid_input for an index out of range.
[[nodiscard]] vertex_graph graph_of(any_executor executor, any_simplices<memory_space::host> mesh);
[[nodiscard]] device_vertex_graph graph_of(gpu& executor, any_simplices<memory_space::device> mesh);

}  // namespace taut
