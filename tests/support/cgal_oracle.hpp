// The right answers, from CGAL's kernel with exact predicates and constructions.
#pragma once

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

}  // namespace taut::testing
