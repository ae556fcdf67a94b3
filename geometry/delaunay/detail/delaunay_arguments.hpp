// What a triangulation is asked for, and the words that its points become.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/delaunay/detail/constraints.hpp>
#include <taut/geometry/delaunay/detail/tuning.hpp>

namespace taut::detail {

struct delaunay_call {
  static constexpr const char* name = "delaunay";
  template <memory_space Space>
  using result = basic_triangulation_groups<Space>;

  point_array points;
  grouping groups;
  delaunay_tuning tuning;
  axis_scales scales{};
  point_array ranks{};  ///< Of wide points: each coordinate's place on its axis.
  delaunay_options options{};
  constraint_list constraints{};      ///< With rings, the groups' offsets count those.
  std::span<const double> weights{};  ///< Of points that are one group.
  point_array wide_weights{};         ///< Beside wide points, in their unit: each weight, and 1.

  [[nodiscard]] delaunay_call uploaded(uploader& up) const {
    return {upload(up, points),       groups.uploaded(up), tuning, scales, {}, options,
            constraints.uploaded(up), up(weights)};
  }
};

struct exceeds_doubles {
  point_array points;

  TAUT_INLINE bool operator()(std::size_t i) const {
    bool found = false;
    for (int axis = 0; axis < points.dimension; ++axis) {
      found = found || magnitude(points.at<std::int64_t>(i, axis)) > std::uint64_t{1} << 53;
    }
    return found;
  }
};

/// Doubles if those hold the points and the axes have one scale, since their tests are the
/// quickest.
template <backend Backend>
point_format format_for(call<Backend>& on, const delaunay_call& asked) {
  point_array like = asked.points;
  if (!asked.scales.are_equal()) {
    like.type = coordinate_type::int64;
  } else if (like.type == coordinate_type::int64 &&
             select(on.backend, like.size, exceeds_doubles{like}).size == 0) {
    like.type = coordinate_type::float64;
  }
  return point_format::of(on.name, like);
}

/// 2D points among tetrahedra have a z of 0.
template <int D>
TAUT_INLINE vertex_words<D> read_vertex(const point_array& points, const point_format& format,
                                        std::size_t row) {
  vertex_words<D> words = vertex_words<D>::of(
      points.dimension == D ? read_mesh_point<D>(points, row)
                            : read_mesh_point<2>(points, row).with(2, format.zero));
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < D; ++axis) {
    std::uint64_t& word = words.at[axis];
    if (points.type == coordinate_type::int64 && format.type == coordinate_type::float64) {
      word = bit_cast<std::uint64_t>(static_cast<double>(static_cast<std::int64_t>(word)));
    } else if (points.type == coordinate_type::int32 && format.type == coordinate_type::int64) {
      word = static_cast<std::uint64_t>(static_cast<std::int64_t>(bit_cast<double>(word)));
    }
  }
  return words;
}

}  // namespace taut::detail
