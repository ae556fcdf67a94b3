// Drops wide points that cannot be vertices, with a fence round their rounded images.
//
// An image is within e = 2^-52 of its point on each axis. So in any direction, the hull of a
// sample's images reaches at most e (|u| + |v|) further than that of the sample itself, and a point
// at most as much further than its image. If the fence encloses all four corners of a box that
// reaches 2e from the image, the point is strictly inside the hull.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull2/detail/fence_builder.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut::detail {

/// Maps a sample into [-1, 1] on each axis, from its offsets to one of the points.
struct image_frame {
  wide_point origin;
  const point2<int>* scale;

  struct scale_of_sample {
    point_sample<limb_span> sample;
    wide_point origin;

    TAUT_INLINE point2<int> operator()(std::size_t k) const {
      return {unbounded_difference(sample[k].x, origin.x).exponent_bound(),
              unbounded_difference(sample[k].y, origin.y).exponent_bound()};
    }
  };

  struct larger {
    TAUT_INLINE point2<int> operator()(point2<int> a, point2<int> b) const {
      return {detail::max(a.x, b.x), detail::max(a.y, b.y)};
    }
  };

  /// What lies far beyond the sample comes nearer, but stays beyond it.
  [[nodiscard]] TAUT_INLINE point2<double> map(wide_point p) const {
    const auto image = [](unbounded_float offset, int exponent) {
      return offset.value * power_of_two(clamp(offset.exponent - exponent, -500, 2));
    };
    return {image(unbounded_difference(p.x, origin.x), scale->x),
            image(unbounded_difference(p.y, origin.y), scale->y)};
  }
};

/// Whether the point with this image may be dropped.
TAUT_INLINE bool encloses_box(const fence_state<double>& state, point2<double> image) {
  constexpr double reach = 0x1p-50;  // 2e, and the corners' own rounding.
  bool inside = true;
  for (int corner = 0; inside && corner < 4; ++corner) {
    inside = state.built.encloses(state.frame.map(
        {image.x + (corner % 2 == 0 ? reach : -reach), image.y + (corner < 2 ? reach : -reach)}));
  }
  return inside;
}

/// Keeps everything if there is no `state`.
struct outside_fence {
  wide_points points;
  image_frame frame;
  const fence_state<double>* state;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return state == nullptr || !encloses_box(*state, frame.map(points[i]));
  }
};

/// The indices of the points that may be vertices, ascending.
template <backend Backend>
scratch<std::uint64_t> cull_wide(Backend& backend, wide_points points, const hull2_tuning& tuning) {
  const std::size_t size = points.size;
  if (size < tuning.cull_threshold) {
    return select_indices(backend, size, outside_fence{points, {}, nullptr});
  }
  // There is only one round, so its sample is larger than a first round's.
  const point_sample<limb_span> sample{
      points, std::max(8 * size / tuning.sample_ratio, std::min(size / 8, tuning.small_sample))};
  const auto scale = allocate<point2<int>>(backend, 1);
  const image_frame frame{points[0], scale.data()};
  backend.reduce(sample.size(), image_frame::scale_of_sample{sample, frame.origin},
                 image_frame::larger{}, point2{0, 0}, scale.data());

  const auto image_array = allocate<point2<double>>(backend, sample.size());
  point2<double>* const images = image_array.data();
  backend.for_each(sample.size(),
                   [=] TAUT_LAMBDA(std::size_t k) { images[k] = frame.map(sample[k]); });
  const auto state = draw_fence(backend, point_sample<double>{strided(images, sample.size())});
  return select_indices(backend, size, outside_fence{points, frame, state.data()});
}

}  // namespace taut::detail
