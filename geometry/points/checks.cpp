#include <taut/geometry/points/detail/checks.hpp>

#include <cmath>
#include <cstdlib>
#include <string>

#include <taut/geometry/any_points.hpp>

namespace taut::detail {

void throw_non_finite(const char* name, const char* what, std::uint64_t index) {
  throw invalid_input{std::string{name} + ": " + what + " " + std::to_string(index) +
                          " has a coordinate that is NaN or infinite",
                      index};
}

void throw_bad_index(const char* name, const char* what, std::uint64_t place, std::int64_t index,
                     std::size_t points) {
  throw invalid_input{std::string{name} + ": " + what + " " + std::to_string(place) +
                          " has the index " + std::to_string(index) + ", but there are " +
                          std::to_string(points) + " points",
                      place};
}

void require_as_many(const char* name, std::size_t count, const char* things,
                     std::size_t other_count, const char* others) {
  if (count != other_count) {
    throw invalid_input{std::string{name} + ": there are " + std::to_string(count) + " " + things +
                        ", but " + std::to_string(other_count) + " " + others};
  }
}

void require_geometric(const char* name, const point_array& points) {
  if (points.dimension < 2) {
    throw invalid_input{std::string{name} + " takes 2D or 3D points"};
  }
}

void require_built_in(const char* name, const point_array& points) {
  if (points.is_wide()) {
    throw invalid_input{std::string{name} + " takes no wide coordinates"};
  }
}

void throw_bad_layout(const point_array& points, int dimension) {
  if (points.limbs != 1) {
    if (!points.is_wide()) {
      throw invalid_input{"only a wide coordinate has limbs"};
    }
    if (points.limbs < 1 || points.limbs > most_limbs) {
      throw invalid_input{"a wide coordinate has from 1 to " + std::to_string(most_limbs) +
                          " limbs (" + std::to_string(max_coordinate_bits) + " bits), not " +
                          std::to_string(points.limbs)};
    }
  }
  throw invalid_input{"the points have " + std::to_string(points.dimension) + " coordinates, not " +
                      (dimension == 0 ? "1 to 3" : std::to_string(dimension))};
}

coordinate_frame checked_frame(coordinate_frame frame, const point_array& points) {
  // Sums of a few exponents must not overflow an int.
  constexpr int most_twos = 1 << 22;
  for (int axis = 0; axis < 3; ++axis) {
    double& scale = frame.scale.at(axis);
    double& offset = frame.offset.at(axis);
    if (axis >= points.dimension) {
      scale = 1;
      offset = 0;
    } else if (decode(scale).mantissa == 0 || !is_finite(scale) || !is_finite(offset)) {
      throw invalid_input{"a frame's scales and offsets must be finite, and no scale may be 0",
                          axis};
    }
  }
  if (frame.twos < -most_twos || frame.twos > most_twos) {
    throw invalid_input{"a frame's power of two must lie within +-" + std::to_string(most_twos)};
  }
  return frame;
}

}  // namespace taut::detail
