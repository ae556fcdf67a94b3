// The single calls of predicates.hpp without its batches. This header needs nothing linked and, in
// NVRTC, no other header, so kernels that are compiled at run time can use it.
//
//   sign single::orient2d(a, b, c)
//   filter_sign single::orient2d.filter(a, b, c)
//   sign single::orient2d.perturbed(a, b, c, ia, ib, ic)
//
// predicates.hpp says what each predicate means, and what a point may be.
#pragma once

#include <taut/core/sign.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/predicates/detail/single_calls.hpp>
#include <taut/geometry/predicates/results.hpp>

namespace taut::single {

TAUT_CONSTANT detail::single_predicate<detail::orient2d_formula> orient2d{};
TAUT_CONSTANT detail::single_predicate<detail::orient3d_formula> orient3d{};
TAUT_CONSTANT detail::single_predicate<detail::incircle_formula> incircle{};
TAUT_CONSTANT detail::single_predicate<detail::insphere_formula> insphere{};
TAUT_CONSTANT detail::single_power_calls power_test{};
TAUT_CONSTANT detail::single_predicate<detail::distances_formula<2>, detail::distances_formula<3>>
    compare_distances{};
TAUT_CONSTANT detail::single_predicate<detail::dot_formula<2>, detail::dot_formula<3>> dot_sign{};
TAUT_CONSTANT detail::single_predicate<detail::cross_formula> cross_sign{};
TAUT_CONSTANT detail::single_predicate<detail::segments_test> intersect_segments{};

}  // namespace taut::single
