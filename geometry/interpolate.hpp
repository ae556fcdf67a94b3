// Values between scattered points, in 2D and 3D. Every executor gives the same result, and the
// order of the points changes only which of several equally near or equal ones counts.
//
// `values` has one number for each point, or several one after the other, and so has a result for
// each query. The queries may have another type or frame than the points, with the same power of
// ten. A mesh must cover its points' hull. A query on that hull is inside.
//
// Each call throws invalid_input for lengths that do not fit, a coordinate that is NaN or infinite,
// and rows that are no triangulation. A value that is NaN or infinite spreads to those that it has
// a weight in.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/delaunay.hpp>

namespace taut {

/// For each query, a simplex that holds it, or -1. On a facet that simplices share it is any of
/// them, but the same on every executor.
[[nodiscard]] std::vector<std::int32_t> find_simplices(any_executor executor,
                                                       any_host_points points,
                                                       any_simplices<memory_space::host> mesh,
                                                       any_host_points queries);
[[nodiscard]] device_buffer<std::int32_t> find_simplices(gpu& executor, any_device_points points,
                                                         any_simplices<memory_space::device> mesh,
                                                         any_device_points queries);

/// Where some queries lie in a mesh. One outside has the simplex -1, corners of -1 and NaN weights.
template <memory_space Space>
struct basic_locations {
  array_in<Space, std::int32_t> simplices{};
  basic_index_rows<Space> corners{};  ///< Those of each query's simplex.
  array_in<Space, double> weights{};  ///< For each corner, the double nearest to the exact one.
  std::size_t points = 0;

  [[nodiscard]] basic_locations<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {simplices.to_host(), corners.to_host(), weights.to_host(), points};
  }
};

using locations = basic_locations<memory_space::host>;
using device_locations = basic_locations<memory_space::device>;

[[nodiscard]] locations locate(any_executor executor, any_host_points points,
                               any_simplices<memory_space::host> mesh, any_host_points queries);
[[nodiscard]] device_locations locate(gpu& executor, any_device_points points,
                                      any_simplices<memory_space::device> mesh,
                                      any_device_points queries);

/// A parameter that takes locations, or the arrays of some that are kept elsewhere.
template <memory_space Space>
struct any_locations {
  span_in<Space, const std::int32_t> corners;
  span_in<Space, const double> weights;
  int width;
  std::size_t points;

  any_locations(span_in<Space, const std::int32_t> rows, span_in<Space, const double> shares,
                int row_width, std::size_t point_count)
      : corners{rows}, weights{shares}, width{row_width}, points{point_count} {}
  any_locations(const basic_locations<Space>& found)
      : any_locations{found.corners.values, found.weights, found.corners.width, found.points} {}
};

/// Linear values from kept weights, to a few roundings of the largest that each mixes.
[[nodiscard]] std::vector<double> interpolate(any_executor executor,
                                              any_locations<memory_space::host> where,
                                              std::span<const double> values);
[[nodiscard]] device_buffer<double> interpolate(gpu& executor,
                                                any_locations<memory_space::device> where,
                                                device_span<const double> values);

enum class interpolation : std::uint8_t {
  linear,   ///< The double nearest to the exact value. NaN outside the hull.
  nearest,  ///< Everywhere. The lowest index wins a tie.
  natural,  ///< Sibson's, in 2D, with weights to 1e-11. Linear on the hull and on walls.
};

struct interpolation_options {
  interpolation method = interpolation::linear;

  /// If it is finite, a query gets NaN outside the hull, and inside a simplex or a face of one that
  /// has a longer edge.
  double max_edge = INFINITY;

  /// If not, an empty triangulation serves.
  [[nodiscard]] bool needs_mesh() const {
    return method != interpolation::nearest || std::isfinite(max_edge);
  }
};

/// A value at a point is that point's, and none leaves the range of those that it mixes.
[[nodiscard]] std::vector<double> interpolate(any_executor executor, any_host_points points,
                                              any_simplices<memory_space::host> mesh,
                                              std::span<const double> values,
                                              any_host_points queries,
                                              const interpolation_options& options = {});
[[nodiscard]] device_buffer<double> interpolate(gpu& executor, any_device_points points,
                                                any_simplices<memory_space::device> mesh,
                                                device_span<const double> values,
                                                any_device_points queries,
                                                const interpolation_options& options = {});

/// Square cells at multiples of `step`, in rows from north to south. The edges of the first are at
/// x = left step and y = top step. Windows of one step agree on every cell that they share.
struct raster {
  double step = 1;
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::size_t columns = 0;
  std::size_t rows = 0;

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return columns * rows; }

  /// The nearest doubles to a cell's centre.
  [[nodiscard]] TAUT_INLINE point2<double> centre(std::size_t column, std::size_t row) const {
    return {(static_cast<double>(left) + static_cast<double>(column) + 0.5) * step,
            (static_cast<double>(top) - static_cast<double>(row) - 0.5) * step};
  }

  friend bool operator==(const raster&, const raster&) = default;
};

/// The same at the centres of cells, for 2D points.
[[nodiscard]] std::vector<double> interpolate(any_executor executor, any_host_points points,
                                              any_simplices<memory_space::host> mesh,
                                              std::span<const double> values, const raster& cells,
                                              const interpolation_options& options = {});
[[nodiscard]] device_buffer<double> interpolate(gpu& executor, any_device_points points,
                                                any_simplices<memory_space::device> mesh,
                                                device_span<const double> values,
                                                const raster& cells,
                                                const interpolation_options& options = {});

enum class repeat_rule : std::uint8_t { first, min, max, mean };

/// The same values, but that equal points all have the one that this rule gives. `first` changes
/// nothing: the first of them is the vertex, or with weights the heaviest.
[[nodiscard]] std::vector<double> merge_repeats(any_executor executor, any_host_points points,
                                                std::span<const double> values, repeat_rule rule);
[[nodiscard]] device_buffer<double> merge_repeats(gpu& executor, any_device_points points,
                                                  device_span<const double> values,
                                                  repeat_rule rule);

}  // namespace taut
