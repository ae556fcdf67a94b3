// Interpolation in fractions, which needs no walk and no cavity. Coordinates are interleaved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace taut::testing {

struct exact_mix {
  std::vector<double> weights;  ///< The nearest doubles, as the value is.
  double value;
};

/// In the simplex with these corners, of any dimension. Nothing if it does not hold the query.
std::optional<exact_mix> exact_linear(std::span<const double> coordinates,
                                      std::span<const double> values,
                                      std::span<const std::int32_t> corners,
                                      std::span<const double> query);

/// The lowest of those that tie.
std::size_t exact_nearest(std::span<const double> coordinates, std::span<const double> query);

/// Sibson's value, from the query's cell cut by every 2D point. Nothing unless that is bounded and
/// the query is no point.
std::optional<double> exact_natural(std::span<const double> coordinates,
                                    std::span<const double> values, std::span<const double> query);

}  // namespace taut::testing
