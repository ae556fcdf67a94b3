// The right answers, from CGAL's kernel with exact predicates and constructions.
#pragma once

#include <string>
#include <vector>

#include <taut/core/sign.hpp>
#include <taut/geometry/convex_hull.hpp>

namespace taut::testing {

template <coordinate T>
std::vector<sign> cgal_orientations(const std::vector<point2<T>>& a,
                                    const std::vector<point2<T>>& b,
                                    const std::vector<point2<T>>& c);

/// In our contract's order, with the measures within an ulp of exact.
template <coordinate T>
hull2 cgal_hull(const std::vector<point2<T>>& points);

// The same on exact rationals in GMP's notation, such as "-0x1f" or "7/100".

/// Of each three points in a row.
std::vector<sign> cgal_rational_orientations(const std::vector<point2<std::string>>& points);

/// Of the points times 10^decimal_exponent.
hull2 cgal_rational_hull(const std::vector<point2<std::string>>& points, int decimal_exponent = 0);

}  // namespace taut::testing
