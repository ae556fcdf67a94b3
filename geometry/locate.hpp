// Where points lie beside a hull, exactly, in O(log h) a query: sign::positive inside, zero on the
// boundary, negative outside. A hull of one or two vertices is all boundary.
//
// `points` are those that the hull was made of. The queries may have another coordinate type,
// unless either is int64. Each call throws invalid_input, naming the place, for lengths that
// differ, an index or a group out of range, NaN and infinity.
#pragma once

#include <span>

#include <taut/core/sign.hpp>
#include <taut/geometry/hull_groups.hpp>

namespace taut {

void locate(cpu& executor, any_host_points2 points, const hull2& hull, any_host_points2 queries,
            std::span<sign> places);
void locate(gpu& executor, any_host_points2 points, const hull2& hull, any_host_points2 queries,
            std::span<sign> places);
void locate(gpu& executor, any_device_points2 points, const device_hull2& hull,
            any_device_points2 queries, device_span<sign> places);

/// Query i is held against hull groups[i], which is a place in `hulls` and not a label.
void locate(cpu& executor, any_host_points2 points, const hull2_groups& hulls,
            any_host_points2 queries, any_host_integers groups, std::span<sign> places);
void locate(gpu& executor, any_host_points2 points, const hull2_groups& hulls,
            any_host_points2 queries, any_host_integers groups, std::span<sign> places);
void locate(gpu& executor, any_device_points2 points, const device_hull2_groups& hulls,
            any_device_points2 queries, any_device_integers groups, device_span<sign> places);

/// The same calls in 3D, where a flat hull is all boundary too. Each first builds its own search
/// structure from the hulls' vertices, in O(h log h), so give it many queries at once.
void locate(cpu& executor, any_host_points3 points, const hull3& hull, any_host_points3 queries,
            std::span<sign> places);
void locate(gpu& executor, any_host_points3 points, const hull3& hull, any_host_points3 queries,
            std::span<sign> places);
void locate(gpu& executor, any_device_points3 points, const device_hull3& hull,
            any_device_points3 queries, device_span<sign> places);
void locate(cpu& executor, any_host_points3 points, const hull3_groups& hulls,
            any_host_points3 queries, any_host_integers groups, std::span<sign> places);
void locate(gpu& executor, any_host_points3 points, const hull3_groups& hulls,
            any_host_points3 queries, any_host_integers groups, std::span<sign> places);
void locate(gpu& executor, any_device_points3 points, const device_hull3_groups& hulls,
            any_device_points3 queries, any_device_integers groups, device_span<sign> places);

}  // namespace taut
