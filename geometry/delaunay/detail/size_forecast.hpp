// How large a 3D triangulation will be, long before it is built.
#pragma once

#include <cstddef>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/point.hpp>

namespace taut::detail {

/// The forecast is for a sample of at most so many points. On two skew lines, half as many are
/// already past the limit of a mesh's size.
constexpr std::size_t most_forecast_points = std::size_t{1} << 17;

/// A low estimate of the tetrahedra of distinct points that lie in order along a curve. It is near
/// the mark where most of them have very many neighbours, and otherwise far below.
std::size_t forecast_tetrahedra(cpu_backend& host, std::span<const point3<double>> points);

}  // namespace taut::detail
