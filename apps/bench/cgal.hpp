// CGAL's kernel with exact predicates, as a baseline and as the check on every timed result.
#pragma once

#include <cstddef>
#include <span>

#include <taut/core/sign.hpp>
#include <taut/geometry/convex_hull.hpp>

#include "bench/inputs.hpp"

namespace taut::bench {

sign cgal_turn(point a, point b, point c);

/// CGAL::convex_hull_2 on one thread, called for each `group` points in turn.
double cgal_hulls_ms(std::span<const point> points, std::size_t group);

/// The same with the groups shared among all threads.
double cgal_parallel_hulls_ms(std::span<const point> points, std::size_t group);

/// Whether `hull` keeps the whole contract, by a certificate that all threads check in O(n log h):
/// its two chains are strictly convex, no point lies outside them, and none with a lower index
/// equals a vertex. The measures are held to a plain sum in extended precision.
bool cgal_confirms(std::span<const point> points, const hull2& hull);

}  // namespace taut::bench
