#include "dataset/central_points.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "places/sphere.hpp"

namespace taut::data {

// The percentile lies between two distances, so it keeps what the lower does. On the sphere, points
// are in the same order from their mean direction as from their mean in space.
std::vector<std::uint64_t> central_points(std::span<const double> coordinates, int dimension,
                                          bool geographic, std::span<const std::uint64_t> labels,
                                          double percent) {
  using position = std::array<long double, 3>;
  struct group {
    position sum{};
    std::size_t size = 0;
    std::vector<long double> distances;
    long double reach = 0;
  };
  const std::size_t count = coordinates.size() / dimension;
  std::vector<group> groups(labels.empty() ? 1 : std::ranges::max(labels) + 1);
  const auto for_each_point = [&](auto use) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::span own = coordinates.subspan(i * dimension, dimension);
      const places::direction at =
          geographic ? places::direction_of({own[0], own[1]})
                     : places::direction{own[0], own[1], dimension == 3 ? own[2] : 0};
      use(i, groups[labels.empty() ? 0 : labels[i]], position{at.x, at.y, at.z});
    }
  };
  // Times the group's size, so that whole numbers that tie are found to.
  const auto distance = [](const group& own, const position& at) {
    long double squares = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const long double step = (at.at(axis) * own.size) - own.sum.at(axis);
      squares += step * step;
    }
    return squares;
  };
  for_each_point([&](std::size_t /*i*/, group& own, const position& at) {
    std::ranges::transform(own.sum, at, own.sum.begin(), std::plus{});
    ++own.size;
  });
  for_each_point([&](std::size_t /*i*/, group& own, const position& at) {
    own.distances.push_back(distance(own, at));
  });
  for (group& own : groups) {
    if (own.size != 0) {
      const auto last =
          static_cast<std::ptrdiff_t>((static_cast<double>(own.size - 1) * percent / 100) + 1e-9);
      std::ranges::nth_element(own.distances, own.distances.begin() + last);
      own.reach = own.distances[last];
    }
  }
  std::vector<std::uint64_t> places;
  for_each_point([&](std::size_t i, const group& own, const position& at) {
    if (distance(own, at) <= own.reach) {
      places.push_back(i);
    }
  });
  return places;
}

}  // namespace taut::data
