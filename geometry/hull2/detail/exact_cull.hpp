// The cull for what a first fence does not drop: repeats of a vertex, points on an edge, tight
// clusters on the boundary, and all that a few far points hide.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull2/detail/far_points.hpp>
#include <taut/geometry/hull2/detail/fence_builder.hpp>
#include <taut/geometry/hull2/detail/find_ring.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// The hull of some of the candidates, as a ring from its lexicographically first vertex.
template <coordinate T>
struct inner_hull {
  const point2<T>* points;
  const std::uint64_t* indices;
  std::size_t size;

  /// Whether the candidate lies outside, or is a vertex with no later index.
  [[nodiscard]] TAUT_INLINE bool spares(const indexed_pair<T>& candidate, std::size_t last) const {
    const point2<T> p = point_of(candidate);
    if (precedes(p, points[0]) || precedes(points[last], p)) {
      return true;
    }
    // The vertex of each chain that p comes after or equals. The upper chain ends at `size`.
    const std::size_t below = search(last, [&](std::size_t k) { return points[k]; }, p);
    const std::size_t above =
        size - search(size - last, [&](std::size_t k) { return at(size - k); }, p);
    const std::size_t equal = coincide(p, points[below]) ? below : above % size;
    if (coincide(p, points[equal])) {
      return candidate.index <= indices[equal];
    }
    const sign lies = orientation(points[below], points[below + 1], p);
    if (lies != sign::positive) {
      return lies == sign::negative;
    }
    return orientation(at(above), points[above - 1], p) == sign::positive;
  }

  /// The place of the lexicographically last vertex, where the ring turns back.
  [[nodiscard]] TAUT_INLINE std::size_t turning_place() const {
    std::size_t low = 0;
    for (std::size_t high = size - 1; low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (precedes(points[middle], points[middle + 1])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

 private:
  [[nodiscard]] TAUT_INLINE point2<T> at(std::size_t k) const { return points[k == size ? 0 : k]; }

  /// The last k <= top whose vertex(k) does not come after p. That of 0 does not.
  template <class Vertex>
  TAUT_INLINE static std::size_t search(std::size_t top, Vertex vertex, point2<T> p) {
    std::size_t found = 0;
    for (std::size_t left = top + 1; left > 1; left -= left / 2) {
      found += precedes(p, vertex(found + (left / 2))) ? 0 : left / 2;
    }
    return found;
  }
};

/// Whether a point lies outside the fence, and the hull spares it. An empty hull spares all.
template <coordinate T>
struct beyond_both {
  point_source<T> source;
  const fence_state<T>* state;
  inner_hull<T> hull;
  const std::size_t* turning_place;

  [[nodiscard]] TAUT_INLINE bool spared(std::size_t i) const {
    return hull.size == 0 || hull.spares(source[i], *turning_place);
  }

  TAUT_INLINE bool operator()(std::size_t i) const {
    return !state->built.encloses(state->frame.map(source.points[i])) && spared(i);
  }
};

/// The points that are beyond both, in their order.
template <backend Backend, coordinate T>
candidates<T> keep_beyond(Backend& backend, const point_source<T>& source,
                          const fence_state<T>* state, inner_hull<T> hull) {
  const auto turn = allocate<std::size_t>(backend, 1);
  std::size_t* const last = turn.data();
  backend.for_each(hull.size == 0 ? 0 : 1,
                   [=] TAUT_LAMBDA(std::size_t) { *last = hull.turning_place(); });
  const selection chosen =
      select(backend, source.points.size, beyond_both<T>{source, state, hull, last});
  auto spared = allocate<indexed_pair<T>>(backend, chosen.size);
  indexed_pair<T>* const copies = spared.data();
  for_each_member(backend, chosen, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    copies[place] = source[i];
  });
  return spared;
}

/// Holds each point against a new fence and against a sample's exact hull, both of which reach the
/// far points. Gives up where most of the sample are vertices. Throws invalid_input on NaN and
/// infinity.
template <backend Backend, coordinate T>
std::optional<candidates<T>> keep_beyond_sample(Backend& backend, const point_source<T>& source,
                                                const hull2_tuning& tuning) {
  const std::size_t size = source.points.size;
  const far_points far = find_far_points(backend, source.points);
  candidates<T> sample =
      sample_with(backend, far, source,
                  std::min(size / tuning.exact_sample_ratio, tuning.largest_exact_sample));
  const auto make_indices = [&](std::size_t count) {
    return allocate<std::uint64_t>(backend, count);
  };
  const auto ring = find_ring(backend, sample, make_indices, tuning);
  if (ring.points.size() > sample.size() / 4 * 3) {
    return std::nullopt;
  }
  const candidates<T> anchors = sample_with(backend, far, source, tuning.first_sample(size));
  const auto state = draw_fence(backend, point_sample<T>{source_of(anchors).points});
  const bool searched = source.survivors != nullptr || ring.points.size() <= tuning.short_ring;
  const inner_hull<T> hull{ring.points.data(), ring.indices.data(),
                           searched ? ring.points.size() : 0};
  return keep_beyond(backend, source, state.data(), hull);
}

}  // namespace taut::detail
