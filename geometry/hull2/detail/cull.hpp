// Drops points that cannot be vertices. It may keep too many, never too few.
#pragma once

#include <algorithm>
#include <cstddef>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/cull_pass.hpp>
#include <taut/geometry/hull2/detail/fence_builder.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>

namespace taut::detail {

/// The number of points that a pass kept. Throws invalid_input if it met NaN or infinity.
template <backend Backend>
std::size_t read_kept(Backend& backend, const cull_tally* shared) {
  const cull_tally tally = backend.read(shared);
  if (tally.non_finite.found()) {
    throw_non_finite_point(tally.non_finite.index());
  }
  return tally.kept;
}

/// Every point as a candidate.
template <backend Backend, coordinate T>
candidates<T> keep_all(Backend& backend, strided_points<T> points) {
  auto kept = allocate<indexed_pair<T>>(backend, points.size);
  const auto tally = allocate_zeroed<cull_tally>(backend, 1);
  const cull_pass<T> pass{{points}, nullptr, nullptr, kept.data(), kept.size(), tally.data()};
  backend.for_each(points.size,
                   [=] TAUT_HOST_DEVICE(std::size_t i) { pass.keep(points[i], i, i); });
  read_kept(backend, tally.data());
  return kept;
}

/// The points outside a fence just tightened. If there are more than `room`, that takes a second
/// pass; if they are nearly all, it does not bother with the fence.
template <backend Backend, coordinate T>
candidates<T> keep_outside(Backend& backend, const point_source<T>& source, fence_site<T>* site,
                           std::size_t room) {
  while (true) {
    auto kept = allocate<indexed_pair<T>>(backend, room);
    run_cull_pass(
        backend, cull_pass<T>{source, &site->frame, &site->built, kept.data(), room, &site->tally});
    const std::size_t count = read_kept(backend, &site->tally);
    if (count <= room) {
      kept.truncate(count);
      return kept;
    }
    if (source.survivors == nullptr && count > source.points.size / 8 * 7) {
      kept = {};
      return keep_all(backend, source.points);
    }
    // The CPU rounds a range's last few points unlike the rest, and its ranges vary between runs.
    room = std::min(count + (count / 64), source.points.size);
    backend.zero(&site->tally, 1);
  }
}

/// The points that may be vertices, in any order. Throws invalid_input on NaN and infinity.
///
/// The first round fences in a sample and reads the input once. Each later one tightens the fence
/// round the survivors, for as long as that halves them.
template <backend Backend, coordinate T>
candidates<T> cull_interior(Backend& backend, strided_points<T> points,
                            const hull2_tuning& tuning) {
  const std::size_t size = points.size;
  if (size < tuning.cull_threshold) {
    return keep_all(backend, points);
  }
  const point_sample<T> sample{
      points, std::max(size / tuning.sample_ratio, std::min(size / 8, tuning.small_sample))};
  const auto site = survey_fence(backend, sample);
  tighten_fence(backend, site.data(), sample);
  auto kept = keep_outside(backend, point_source<T>{points}, site.data(),
                           (size / tuning.survivor_ratio) + tuning.cull_threshold);

  for (std::size_t before = size;
       kept.size() >= tuning.cull_threshold && kept.size() <= before / 2;) {
    before = kept.size();
    const point_source<T> survivors = source_of(kept);
    const std::size_t wanted = std::max(before / 8, tuning.later_sample);
    tighten_fence(backend, site.data(), point_sample<T>{survivors.points, wanted});
    kept = keep_outside(backend, survivors, site.data(), before);
  }
  return kept;
}

}  // namespace taut::detail
