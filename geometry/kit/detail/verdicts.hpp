// What the checks of hulls and triangulations share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/kit/verify.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>

namespace taut::detail {

/// The numbers that the checks work on. Throws invalid_input for NaN, infinity and wide points.
inline point_image<memory_space::host> checked_image(any_executor executor, const char* name,
                                                     const any_host_points& points) {
  point_image<memory_space::host> numbers = affine_image<memory_space::host>(executor, points);
  require_built_in(name, numbers.points);
  require_finite(host_of(executor), name, "point", points);
  return numbers;
}

/// For each of some vertices, the index of a point that it stands for, or else the number of
/// points.
std::vector<std::uint64_t> match_vertices(any_executor executor, const char* name,
                                          const any_host_points& points,
                                          const any_host_points& vertices);

/// The same for each corner of a mesh with those vertices.
inline std::vector<std::uint64_t> match_corners(any_executor executor, const char* name,
                                                const any_host_points& points,
                                                const any_host_points& vertices,
                                                integer_array corners) {
  const std::vector<std::uint64_t> rows = match_vertices(executor, name, points, vertices);
  auto matched = host_call([&] { return std::vector<std::uint64_t>(corners.size); });
  for (std::size_t k = 0; k < corners.size; ++k) {
    matched[k] = corners[k] < rows.size() ? rows[corners[k]] : points.size;
  }
  return matched;
}

inline hull_verdict stranger_at(std::size_t place) {
  return {.fault = hull_fault::not_an_input_point, .vertex = place, .redundant = {}};
}

template <class Vertices, class Hull, class Points>
void blame_first_outside(any_executor executor, const Vertices& vertices, const Hull& hull,
                         const Points& queries, hull_verdict& verdict) {
  std::vector<sign> places(queries.size);
  locate(executor, vertices, hull, queries, places);
  if (const auto outside = std::ranges::find(places, sign::negative); outside != places.end()) {
    verdict.fault = hull_fault::point_outside;
    verdict.point = outside - places.begin();
  }
}

}  // namespace taut::detail
