// Exact geometric predicates. Each is an object with these calls, shown here for orient2d.
//
// One test, on the host or from any thread of a kernel. It needs no set-up and no linking, and is
// exact under any compiler flags and rounding mode. It requires finite coordinates; on others it
// gives some answer and does no harm.
//
//   sign orient2d(a, b, c)
//   filter_sign orient2d.filter(a, b, c)           floating point alone, which may be uncertain
//   sign orient2d.perturbed(a, b, c, ia, ib, ic)   with the points' indices, see below
//
// A point is a point2 or point3, numbers in braces, an array, a std::array, or anything with x, y
// and z as members or accessors. Coordinates are floats, doubles, and integers that an int64_t
// holds. A test may mix them, and none is rounded. single.hpp has these calls alone.
//
// A batch. The arrays of a call all lie in one memory: host arrays go with either executor, and
// device arrays with a gpu. The caller owns the results. The last argument is optional.
//
//   stage_counts orient2d(executor, a, b, c, signs, arithmetic)          test i is a[i], b[i], c[i]
//   stage_counts orient2d.indexed(executor, points, tuples, signs, arithmetic)
//   stage_counts orient2d.perturbed(executor, points, tuples, signs, arithmetic)
//   void orient2d.filter(executor, a, b, c, filter_signs)
//   void orient2d.async(gpu, a, b, c, signs, status, arithmetic)
//
// `tuples` has an index for each point of each test: integers of 32 or 64 bits in a row, or arrays
// or structs of them such as std::array<int, 3> or int3.
//
// A batch throws invalid_input if lengths or types differ, and for an index out of range, NaN or
// infinity. The error then names the first such test, and the results mean nothing. Only `async`
// does not wait: its `status`, one word on the device, becomes 0, or 1 plus that test's index.
//
// `perturbed` exists for the four classic predicates. It gives their sign where that is not zero.
// Otherwise it gives the sign after a vanishing move of each point that depends on its index alone,
// so all answers are those of one set of points in general position. It is zero only if an index
// repeats. Of points on one circle or sphere, that with the highest index lies outside the others'.
#pragma once

#include <taut/core/errors.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/point_view.hpp>
#include <taut/geometry/predicates/detail/calls.hpp>
#include <taut/geometry/predicates/orientation.hpp>
#include <taut/geometry/predicates/results.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut {

/// (a, b, c): the sign of det[b - a; c - a]. Positive when they turn counter-clockwise.
TAUT_CONSTANT detail::predicate<detail::orient2d_formula> orient2d{};

/// (a, b, c, d): the sign of det[b - a; c - a; d - a]. Positive when a, b, c look counter-clockwise
/// from d.
TAUT_CONSTANT detail::predicate<detail::orient3d_formula> orient3d{};

/// (a, b, c, d): positive when d is inside the circle through a, b and c, if those turn
/// counter-clockwise; the opposite if they turn clockwise.
TAUT_CONSTANT detail::predicate<detail::incircle_formula> incircle{};

/// (a, b, c, d, e): positive when e is inside the sphere through the others, if their orient3d is
/// positive; the opposite if it is negative.
TAUT_CONSTANT detail::predicate<detail::insphere_formula> insphere{};

/// (a, b, c, d, wa, wb, wc, wd) in 2D, and with five of each in 3D: incircle or insphere with each
/// point p lifted to |p|^2 - w. Positive when the last would replace the others' simplex in a
/// regular triangulation. Its single calls have a `filter` too. Its batch takes a weight for each
/// point, and the tuples' indices in a row:
///
///   signs = power_test.indexed(executor, points, weights, tuples)
TAUT_CONSTANT detail::power_predicate power_test{};

/// (a, b, c, d), in 2D or 3D: the sign of |b - a| - |d - c|.
TAUT_CONSTANT detail::predicate<detail::distances_formula<2>, detail::distances_formula<3>>
    compare_distances{};

/// (a, b, c, d), in 2D or 3D: the sign of the dot product of b - a and d - c.
TAUT_CONSTANT detail::predicate<detail::dot_formula<2>, detail::dot_formula<3>> dot_sign{};

/// (a, b, c, d), in 2D: the sign of det[b - a; d - c].
TAUT_CONSTANT detail::predicate<detail::cross_formula> cross_sign{};

/// (a, b, c, d), in 2D: the segment_relation of ab and cd. It has no `filter`, and its stage_counts
/// are those of four orientations a test.
TAUT_CONSTANT detail::predicate<detail::segments_test> intersect_segments{};

}  // namespace taut
