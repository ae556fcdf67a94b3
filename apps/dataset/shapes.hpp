// The lines and polygons among the points of a dataset that was read with its parts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <taut/geometry/regions.hpp>

#include "dataset/dataset.hpp"

namespace taut::data {

using place_pair = std::array<std::uint64_t, 2>;

/// Those of the lines, and perhaps of the polygons' rings. One whose end was left out is too.
std::vector<place_pair> edges_of(const dataset& read, bool with_rings);

/// A polygon is all the rings of one feature, or if they are to be `apart`, of one of its members.
struct polygon_places {
  std::vector<std::uint64_t> places;
  std::vector<std::uint64_t> rings{0};
  std::vector<std::uint64_t> polygons{0};
  std::vector<std::uint64_t> features{};  ///< Each polygon's number among all features, from 0.
};

/// Throws file_error if only some of a polygon's vertices were left out, or no file has one.
polygon_places polygons_of(const dataset& read, bool apart = false);

/// The same, apart, with their x and y.
polygon_set polygon_set_of(const dataset& read);

/// The number of the first that has no rows, such as a null geometry.
std::optional<std::size_t> first_empty_feature(const dataset& read);

}  // namespace taut::data
