// Where points lie beside a hull, exactly, in O(log h) a query: sign::positive inside, zero on the
// boundary, negative outside. A hull of a lower dimension than its space is all boundary.
//
// `points` are those that the hull was made of, in 2D or 3D. The queries may have another type and
// frame. In 3D each call first builds a search structure from the hulls' vertices, in O(h log h),
// so give it many queries at once.
//
// Each call throws invalid_input, naming the place, for lengths or dimensions that differ, an index
// or a group out of range, NaN and infinity.
#pragma once

#include <span>

#include <taut/core/sign.hpp>
#include <taut/geometry/any_hulls.hpp>
#include <taut/geometry/hull_groups.hpp>

namespace taut {

void locate(any_executor executor, any_host_points points, any_host_hulls hull,
            any_host_points queries, std::span<sign> places);
void locate(gpu& executor, any_device_points points, any_device_hulls hull,
            any_device_points queries, device_span<sign> places);

/// Query i is held against hull groups[i], which is a place in `hulls` and not a label.
void locate(any_executor executor, any_host_points points, any_host_hulls hulls,
            any_host_points queries, any_host_integers groups, std::span<sign> places);
void locate(gpu& executor, any_device_points points, any_device_hulls hulls,
            any_device_points queries, any_device_integers groups, device_span<sign> places);

}  // namespace taut
