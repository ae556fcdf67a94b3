// Valid polygons that leave no gaps, from borders whose corners have been rounded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/outline.hpp>

namespace taut {

/// Polygons as fill_polygons takes them. Their edges may cross.
struct polygon_set {
  std::vector<point2<double>> points;
  std::vector<std::uint64_t> rings{0};
  std::vector<std::uint64_t> polygons{0};
};

/// An edge between two points, and the regions beside it. Region -1 is the outside.
struct border {
  std::int32_t from;
  std::int32_t to;
  std::int32_t left;
  std::int32_t right;
  double trust = 1;  ///< How much its length counts, where borders disagree.
};

/// Region k has the polygons from offsets[k] up to offsets[k + 1]. Polygons have their rings, and
/// rings their indices, in the same way. They are as in an `outline`.
struct region_map {
  std::vector<point2<double>> points;
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::uint64_t> polygon_offsets{0};
  std::vector<std::uint64_t> ring_offsets{0};
  std::vector<std::int32_t> indices{};
  std::vector<std::int32_t> across{};  ///< The region beyond the edge that starts at each index.
  std::vector<double> areas{};         ///< Of each region, or of the cell that it shows.
  std::vector<bool> is_cut{};          ///< Whether a clip takes any of it, or touches it.

  [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
};

struct region_options {
  std::size_t regions = 0;            ///< How many there are.
  const polygon_set* clip = nullptr;  ///< Only what lies in any of its polygons stays.
  std::int32_t alone = -1;            ///< The region that has it all, if no border parts it.
};

/// Parts the hull of the points. Borders that cross are bent as by split_crossings, and each piece
/// of the plane goes to the region that most of its rim names. Throws invalid_input for an index or
/// a region out of range.
[[nodiscard]] region_map regions_between(any_executor executor, std::vector<point2<double>> points,
                                         std::span<const border> borders,
                                         const region_options& options);

}  // namespace taut
