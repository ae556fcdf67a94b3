// Drops points that cannot be vertices. It may keep too many, never too few.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/cull_pass.hpp>
#include <taut/geometry/hull2/detail/exact_cull.hpp>
#include <taut/geometry/hull2/detail/fence_builder.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>

namespace taut::detail {

/// Every point as a candidate.
template <backend Backend, coordinate T>
candidates<T> keep_all(Backend& backend, strided_points<T> points) {
  auto kept = allocate<indexed_pair<T>>(backend, points.size);
  const auto tally = allocate_zeroed<cull_tally>(backend, 1);
  const cull_pass<T> pass{{points}, nullptr, nullptr, kept.data(), kept.size(), tally.data()};
  backend.for_each(points.size, [=] TAUT_LAMBDA(std::size_t i) { pass.keep(points[i], i, i); });
  require_finite(backend.read(tally.data()).non_finite);
  return kept;
}

/// The points outside a fence just tightened, or nothing if there are more than `room`.
template <backend Backend, coordinate T>
std::optional<candidates<T>> keep_outside(Backend& backend, const point_source<T>& source,
                                          fence_state<T>* state, std::size_t room) {
  auto kept = allocate<indexed_pair<T>>(backend, room);
  run_cull_pass(backend, cull_pass<T>{source, &state->frame, &state->built, kept.data(), room,
                                      &state->tally});
  const cull_tally tally = backend.read(&state->tally);
  if (tally.kept > room) {
    return std::nullopt;
  }
  require_finite(tally.non_finite);
  kept.truncate(tally.kept);
  return kept;
}

/// Replaces the candidates by what round(their source) leaves, while there are at least `least` and
/// each round halves them. A round may give up.
template <coordinate T, class Round>
void cull_while_halving(candidates<T>& kept, std::size_t least, Round round) {
  for (std::size_t before = 2 * kept.size(); kept.size() >= least && kept.size() <= before / 2;) {
    before = kept.size();
    if (auto left = round(source_of(kept))) {
      kept = std::move(*left);
    }
  }
}

/// The points that may be vertices, in any order; or nothing, if that is most of a long input.
/// Throws invalid_input on NaN and infinity.
///
/// The first round fences in a sample and reads the input once. If too many points lie outside, it
/// breaks off, and the exact cull takes its place. Later rounds work on the survivors.
template <backend Backend, coordinate T>
std::optional<candidates<T>> try_cull(Backend& backend, strided_points<T> points,
                                      const hull2_tuning& tuning) {
  const std::size_t size = points.size;
  if (size < tuning.cull_threshold) {
    return keep_all(backend, points);
  }
  const point_source<T> input{points};
  const auto state = draw_fence(backend, point_sample<T>{points, tuning.first_sample(size)});
  auto kept = keep_outside(backend, input, state.data(), tuning.first_room(size));
  if (!kept) {
    kept = keep_beyond_sample(backend, input, tuning);
  }
  if (!kept) {
    return std::nullopt;
  }
  if (kept->size() <= size / 2) {
    cull_while_halving(*kept, tuning.cull_threshold, [&](const point_source<T>& survivors) {
      const std::size_t count = survivors.points.size;
      const point_sample<T> sample{survivors.points, std::max(count / 8, tuning.later_sample)};
      tighten_fence(backend, state.data(), sample);
      return keep_outside(backend, survivors, state.data(), count);
    });
  }
  cull_while_halving(*kept, tuning.exact_cull_threshold, [&](const point_source<T>& survivors) {
    return keep_beyond_sample(backend, survivors, tuning);
  });
  return kept;
}

template <backend Backend, coordinate T>
candidates<T> cull_interior(Backend& backend, strided_points<T> points,
                            const hull2_tuning& tuning) {
  std::optional<candidates<T>> kept = try_cull(backend, points, tuning);
  return kept ? std::move(*kept) : keep_all(backend, points);
}

}  // namespace taut::detail
