// Which numbers stand for points in a frame when they are triangulated, and where they lie.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/delaunay/detail/delaunay_call.hpp>
#include <taut/geometry/mesh/detail/site_reader.hpp>
#include <taut/geometry/points/detail/images.hpp>

namespace taut::detail {

/// A shift of all points and a factor on all axes change no triangulation. So only the ratios of
/// the scales count. Returns nothing if the kernels cannot take those.
inline std::optional<axis_scales> scales_of(const point_array& points,
                                            const coordinate_frame& frame) {
  axis_scales scales;
  for (int axis = 0; axis < 3; ++axis) {
    scales.along[axis] = std::fabs(frame.scale.at(std::min(axis, points.dimension - 1)));
  }
  if (scales.are_equal()) {
    return axis_scales{};
  }
  const int longest = std::ilogb(std::ranges::max(scales.along));
  if (points.is_floating() || points.is_wide() ||
      longest - std::ilogb(std::ranges::min(scales.along)) > most_scale_spread) {
    return std::nullopt;
  }
  for (double& scale : scales.along) {
    scale = std::ldexp(scale, -longest);
  }
  return scales;
}

/// A call with its points and tuning, and the copies that it refers to. If its points are wide, all
/// its arrays lie on the host.
template <memory_space Space>
class prepared_delaunay {
 public:
  delaunay_call asked;

  prepared_delaunay(executor_for<Space> executor, const any_points<Space>& points,
                    delaunay_call given, const char* name = delaunay_call::name)
      : asked{std::move(given)} {
    require_geometric(name, points);
    if (asked.constraints.kind != constraint_list::by::nothing && points.dimension != 2) {
      throw invalid_input{name + std::string{": segments and polygons need 2D points"}};
    }
    image_ = affine_image<Space>(executor, points);
    const std::optional<axis_scales> scales = scales_of(image_.points, points.frame);
    const bool is_weighted = !asked.weights.empty();
    const any_executor either{executor};
    const int width = is_weighted ? 3 : points.dimension;
    asked.tuning = cpu_delaunay_tuning(width, either.host().threads());
    if (!scales || image_.points.is_wide() ||
        (is_weighted && !(points.frame.is_plain() && points.fits_doubles()))) {
      widen(executor, points, name);
    } else {
      asked.points = image_.points;
      asked.scales = *scales;
      asked.tuning = either.device() != nullptr ? gpu_delaunay_tuning(width) : asked.tuning;
    }
    if (is_weighted) {
      asked.tuning.attempts = 2;  // A hidden point fails them all.
    }
  }

  prepared_delaunay(const prepared_delaunay&) = delete;
  prepared_delaunay& operator=(const prepared_delaunay&) = delete;
  ~prepared_delaunay() = default;

 private:
  static std::vector<std::byte> fetched(executor_for<Space> executor, integer_array& integers) {
    auto copy = fetch_array<Space>(executor, std::span{static_cast<const std::byte*>(integers.data),
                                                       integers.size * integers.bytes});
    integers.data = copy.data();
    return copy;
  }

  void widen(executor_for<Space> executor, const any_points<Space>& points, const char* name) {
    cpu& cores = cores_of(executor);
    const point_buffer own = fetch<Space>(executor, points);
    require_finite(host_of(cores), name, "point", own.view());
    groups_ = fetched(executor, asked.groups.integers);
    constraints_ = fetched(executor, asked.constraints.integers);
    asked.weights = weights_ = fetch_array<Space>(executor, asked.weights);
    require_finite_weights(host_of(cores), name, asked.weights);
    if (!weights_.empty()) {
      require_binary(name, points.frame);
    }
    point_buffer beside{.dimension = points.dimension};
    for (const double weight : weights_) {
      beside.values_as<double>().push_back(weight);
      beside.values_as<double>().resize(beside.values_as<double>().size() + points.dimension - 1,
                                        1);
    }
    wide_ = as_wide(cores, std::array{own.view(), beside.view()});
    ranks_ = order_image<memory_space::host>(cores, wide_.view().slice(0, points.size));
    asked.points = wide_.view().rows(0, points.size);
    asked.wide_weights = wide_.view().rows(points.size, weights_.size());
    asked.ranks = ranks_.points;
  }

  point_image<Space> image_;
  point_buffer wide_;
  point_image<memory_space::host> ranks_;
  std::vector<std::byte> groups_;
  std::vector<std::byte> constraints_;
  std::vector<double> weights_;
};

}  // namespace taut::detail
