// Which of the input's points the coordinates of a claimed hull stand for.
#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/kit/detail/verdicts.hpp>
#include <taut/geometry/unique.hpp>

namespace taut::detail {
namespace {

using rounded_point = std::array<double, 3>;

rounded_point point_in(const std::vector<double>& coordinates, std::size_t i, int dimension) {
  rounded_point point{};
  std::copy_n(&coordinates[i * dimension], dimension, point.begin());
  return point;
}

/// The coordinates that other programs work with: a product rounded, and then a sum.
std::vector<double> rounded_twice(any_executor executor, const any_host_points& points) {
  std::vector<double> values = nearest_doubles(executor, framed(points, {}));
  for (std::size_t k = 0; k < values.size(); ++k) {
    values[k] = (values[k] * points.frame.scale[k % points.dimension]) +
                points.frame.offset[k % points.dimension];
  }
  return values;
}

/// visit(row, point, way) for each way in which a point may be written as doubles. Way 0 gives the
/// nearest.
template <class Visit>
void for_each_rounding(any_executor executor, const any_host_points& points, Visit visit) {
  constexpr std::size_t block = std::size_t{1} << 18;
  const bool scaled =
      has_axis_frames(points.frame) && points.frame.twos == 0 && points.frame.tens == 0;
  for (int way = 0; way < (scaled ? 2 : 1); ++way) {
    for (std::size_t first = 0; first < points.size; first += block) {
      const any_host_points some = points.slice(first, std::min(block, points.size - first));
      const std::vector<double> values =
          way == 0 ? nearest_doubles(executor, some) : rounded_twice(executor, some);
      host_of(executor).for_each(
          some.size,
          [&](std::size_t i) { visit(first + i, point_in(values, i, points.dimension), way); }, 8);
    }
  }
}

std::vector<std::uint64_t> rows_rounding_to(cpu& cores, const any_host_points& points,
                                            const std::map<rounded_point, first_index>& matches) {
  std::vector<std::uint8_t> is_candidate(points.size);
  for_each_rounding(cores, points, [&](std::size_t row, const rounded_point& p, int /*way*/) {
    if (matches.contains(p)) {
      is_candidate[row] = 1;
    }
  });
  std::vector<std::uint64_t> rows;
  for (std::size_t row = 0; row < points.size; ++row) {
    if (is_candidate[row] != 0) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// For each vertex, the place of the first candidate that is exactly it, or else their number.
std::vector<std::uint64_t> match_exactly(cpu& cores, const any_host_points& candidates,
                                         const any_host_points& vertices) {
  const unique_points distinct =
      unique(cores, concatenate(cores, std::array{candidates, vertices}));
  std::vector<std::uint64_t> places(vertices.size);
  for (std::size_t k = 0; k < places.size(); ++k) {
    places[k] = std::min<std::uint64_t>(distinct.first[distinct.inverse[candidates.size + k]],
                                        candidates.size);
  }
  return places;
}

}  // namespace

std::vector<std::uint64_t> match_vertices(any_executor executor, const char* name,
                                          const any_host_points& points,
                                          const any_host_points& vertices) {
  return host_call(name, [&] {
    cpu& cores = executor.host();
    if (vertices.size != 0 && points.size != 0 && vertices.dimension != points.dimension) {
      throw invalid_input{std::string{name} + ": the points and the vertices differ in dimension"};
    }
    require_finite(host_of(cores), name, "point", points);
    require_finite(host_of(cores), name, "vertex", vertices);
    const std::vector<double> claimed = nearest_doubles(cores, vertices);
    std::map<rounded_point, first_index> matches;
    for (std::size_t k = 0; k < vertices.size; ++k) {
      matches[point_in(claimed, k, vertices.dimension)] = {};
    }

    std::vector<std::uint64_t> rows = rows_rounding_to(cores, points, matches);
    const point_buffer candidates = gather(cores, points, rows);

    std::vector<std::uint64_t> found(vertices.size);
    if (!vertices.is_floating() && !points.is_floating()) {
      found = match_exactly(cores, candidates, vertices);
    } else {
      // Of several points with one rounding, the nearest was meant, and of those a corner.
      const std::vector<std::uint64_t> corners = extreme_points(cores, candidates);
      for_each_rounding(cores, candidates, [&](std::size_t place, const rounded_point& p, int way) {
        if (const auto match = matches.find(p); match != matches.end()) {
          const std::size_t rank = (2 * way) + (std::ranges::binary_search(corners, place) ? 0 : 1);
          match->second.report(place + (rank * rows.size()));
        }
      });
      for (std::size_t k = 0; k < found.size(); ++k) {
        const first_index match = matches[point_in(claimed, k, vertices.dimension)];
        found[k] = match.found() ? match.index() % rows.size() : rows.size();
      }
    }
    rows.push_back(points.size);
    std::ranges::transform(found, found.begin(), [&](std::uint64_t place) { return rows[place]; });
    return found;
  });
}

}  // namespace taut::detail
