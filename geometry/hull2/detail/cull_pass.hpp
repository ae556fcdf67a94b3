// One pass over the points that keeps those outside a fence.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/fence.hpp>
#include <taut/geometry/hull2/detail/point_source.hpp>

namespace taut::detail {

inline void require_finite(first_index non_finite) {
  if (non_finite.found()) {
    throw_non_finite("convex_hull", "point", non_finite.index());
  }
}

struct cull_tally {
  std::uint64_t kept = 0;  ///< More than the room, if the pass broke off.
  first_index non_finite;
};

/// The arguments of a pass. Survivors go to `kept` in any order. Once one has found no room, the
/// pass may break off.
template <coordinate T>
struct cull_pass {
  point_source<T> source;
  const fence_frame<T>* frame;
  const fence* bounds;
  indexed_pair<T>* kept;
  std::size_t room;
  cull_tally* tally;

  /// Takes p, which is point i, as survivor number `place`. No fence encloses NaN or infinity, so
  /// looking for them here costs the dropped points nothing.
  TAUT_INLINE void keep(point2<T> p, std::size_t i, std::uint64_t place) const {
    if (!is_finite(p)) {
      tally->non_finite.report(i);
    }
    if (place < room) {
      kept[place] = source.candidate(p, i);
    }
  }
};

/// The plain form of the hot pass. The CPU and the GPU overload it with tuned ones.
template <backend Backend, coordinate T>
void run_cull_pass(Backend& backend, const cull_pass<T>& pass) {
  backend.for_each(pass.source.points.size, [pass](std::size_t i) {
    const point2<T> p = pass.source.points[i];
    if (!pass.bounds->encloses(pass.frame->map(p))) {
      pass.keep(p, i, atomic_add(pass.tally->kept, 1));
    }
  });
}

}  // namespace taut::detail
