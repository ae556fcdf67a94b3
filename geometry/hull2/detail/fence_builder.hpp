#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/fence_tracing.hpp>
#include <taut/geometry/hull2/detail/slab_extremes.hpp>

namespace taut::detail {

/// The leftmost and the rightmost of some finite points.
template <coordinate T>
struct x_extent {
  static constexpr T highest = std::numeric_limits<T>::max();
  static constexpr T lowest = std::numeric_limits<T>::lowest();

  point2<T> left;
  point2<T> right;

  TAUT_INLINE static x_extent empty() { return {.left = {highest, 0}, .right = {lowest, 0}}; }

  struct of_sample {
    point_sample<T> sample;

    TAUT_INLINE x_extent operator()(std::size_t k) const {
      const point2<T> p = sample[k];
      return is_finite(p) ? x_extent{.left = p, .right = p} : empty();
    }
  };

  struct join {
    TAUT_INLINE x_extent operator()(const x_extent& a, const x_extent& b) const {
      return {.left = b.left.x < a.left.x ? b.left : a.left,
              .right = b.right.x > a.right.x ? b.right : a.right};
    }
  };

  /// A range too narrow to scale maps to one slab, and so gives a fence that encloses nothing.
  [[nodiscard]] TAUT_INLINE fence_frame<T> frame() const {
    const point2<T> middle{(left.x / 2) + (right.x / 2), (left.y / 2) + (right.y / 2)};
    const double radius = detail::max(difference(right.x, middle.x), difference(middle.x, left.x));
    return {.origin = middle,
            .x_scale = radius > 0x1p-1020 ? 1 / radius : 0,
            .tilt = difference(right.y, middle.y)};
  }
};

/// A fence and what goes into it. All of it stays in the back end's memory, so the host never
/// waits while one is built.
template <coordinate T>
struct fence_state {
  fence built;
  slab_extremes extremes;
  x_extent<T> extent;
  fence_frame<T> frame;
  cull_tally tally;
};

/// Redraws the fence round the outermost points of `sample`, and clears the tally.
template <backend Backend, coordinate T>
void tighten_fence(Backend& backend, fence_state<T>* state, const point_sample<T>& sample) {
  const extreme_search<T> search{sample, &state->frame, &state->built, &state->extremes};
  backend.for_each_team(search.teams(), search);
  backend.for_each_team(
      2, fence_tracing<T>{sample, &state->frame, &state->extremes, &state->built, &state->tally});
}

/// A first fence round `sample`, in a frame that fits it.
template <backend Backend, coordinate T>
scratch<fence_state<T>> draw_fence(Backend& backend, const point_sample<T>& sample) {
  using extent = x_extent<T>;
  auto storage = allocate<fence_state<T>>(backend, 1);
  fence_state<T>* const state = storage.data();
  backend.reduce(sample.size(), typename extent::of_sample{sample}, typename extent::join{},
                 extent::empty(), &state->extent);
  backend.for_each(slabs::count, [=] TAUT_LAMBDA(std::size_t slab) {
    const fence_frame<T> frame = state->extent.frame();
    for (int s = 0; s < 2; ++s) {
      state->extremes.of[s][slab] = 0;
      const auto which = static_cast<side>(s);
      state->built.set(which, static_cast<int>(slab),
                       {.offset = fence_line::nowhere, .slope = outwards(which, frame.tilt)});
    }
    if (slab == 0) {
      state->frame = frame;
    }
  });
  tighten_fence(backend, state, sample);
  return storage;
}

}  // namespace taut::detail
