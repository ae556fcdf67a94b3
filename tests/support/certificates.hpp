// Checks of results too large to compute again, on all threads. Turns are CGAL's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/unique.hpp>

#include "support/keys.hpp"
#include "support/parallel.hpp"

namespace taut::testing {

/// Whether `hull` keeps the whole contract, by a certificate that all threads check in O(n log h):
/// its two chains are strictly convex, no point lies outside them, and none with a lower index
/// equals a vertex. The measures are held to a plain sum in extended precision.
bool confirms_hull(std::span<const point2<double>> points, const hull2& hull);

/// Each group's hull, area and perimeter, as confirms_hull checks them.
bool confirms_groups(std::span<const point2<double>> points, std::span<const std::uint64_t> offsets,
                     const hull2_groups& hulls, std::span<const hull_measures> measures);

/// Each rectangle encloses its hull, and has the area that trying every edge gives.
bool confirms_rectangles(std::span<const point2<double>> points, const hull2_groups& hulls,
                         std::span<const hull_measures> measures);

bool confirms_unique(std::span<const point2<double>> points, const unique_points& found);

/// Requires a ring of at least three vertices, with no vertical edge.
bool confirms_places(std::span<const point2<double>> ring, std::span<const point2<double>> queries,
                     std::span<const sign> places);

/// Whether `order` is that of a stable sort of each `group` of keys. Pairs of a key and its index
/// that strictly ascend are distinct, so the indices are then a permutation too.
template <class Key, class Index>
bool is_stable_order(const std::vector<Key>& keys, const std::vector<Index>& order,
                     std::size_t group) {
  const auto inside = [&](std::size_t i) {
    return order[i] < keys.size() && order[i] / group == i / group;
  };
  const auto precedes = [&](Index i, Index j) {
    return i < j ? !key_less(keys[j], keys[i]) : key_less(keys[i], keys[j]);
  };
  return keys.size() == order.size() && for_all(order.size(), [&](std::size_t i) {
           return inside(i) &&
                  (i % group == 0 || !inside(i - 1) || precedes(order[i - 1], order[i]));
         });
}

/// The same, and whether `sorted` has the keys in that order.
template <class Key>
bool is_stable_sort(const std::vector<Key>& keys, const std::vector<Key>& sorted,
                    const std::vector<std::uint32_t>& order, std::size_t group) {
  return sorted.size() == keys.size() && is_stable_order(keys, order, group) &&
         for_all(keys.size(), [&](std::size_t i) { return sorted[i] == keys[order[i]]; });
}

}  // namespace taut::testing
