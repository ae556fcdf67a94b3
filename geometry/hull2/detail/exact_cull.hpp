// The cull for what no fence drops: repeats of a vertex, points on an edge, tight clusters on the
// boundary, and all that a few far points hide. It holds each point against a sample's exact hull.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull2/detail/point_source.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>
#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

/// The candidates that lie furthest along each axis, roughly: a score, and below it a position.
struct far_points {
  static constexpr int count = 4;
  static constexpr int position_bits = 40;

  std::uint64_t best[count];

  template <coordinate T>
  struct of_candidate {
    const indexed_pair<T>* all;

    TAUT_INLINE far_points operator()(std::size_t i) const {
      const point2<double> p = difference(point_of(all[i]), point_of(all[0]));
      const auto entry = [i](double reach) {
        const auto score = ordered_word(bit_cast<std::uint64_t>(reach), word_kind::floating);
        return (score >> position_bits << position_bits) | i;
      };
      return {{entry(p.x), entry(-p.x), entry(p.y), entry(-p.y)}};
    }
  };

  struct join {
    TAUT_INLINE far_points operator()(far_points a, const far_points& b) const {
      for (int k = 0; k < count; ++k) {
        a.best[k] = detail::max(a.best[k], b.best[k]);
      }
      return a;
    }
  };

  [[nodiscard]] TAUT_INLINE std::size_t position(std::size_t k) const {
    return best[k] & ((std::uint64_t{1} << position_bits) - 1);
  }
};

/// About `wanted` of the candidates, of which there is at least one, and the far ones.
template <backend Backend, coordinate T>
candidates<T> sample_with_far_points(Backend& backend, const candidates<T>& kept,
                                     std::size_t wanted) {
  const indexed_pair<T>* const all = kept.data();
  const auto found = allocate<far_points>(backend, 1);
  const far_points* const far = found.data();
  backend.reduce(kept.size(), far_points::of_candidate<T>{all}, far_points::join{}, far_points{},
                 found.data());
  const sample_rows rows{kept.size(), wanted};
  auto sample = allocate<indexed_pair<T>>(backend, rows.size() + far_points::count);
  indexed_pair<T>* const chosen = sample.data();
  backend.for_each(sample.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
    chosen[k] = all[k < rows.size() ? rows[k] : far->position(k - rows.size())];
  });
  return sample;
}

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

/// The candidates that the hull spares, in their order.
template <backend Backend, coordinate T>
candidates<T> keep_beyond_hull(Backend& backend, const candidates<T>& kept, inner_hull<T> hull) {
  const indexed_pair<T>* const all = kept.data();
  const auto turn = allocate<std::size_t>(backend, 1);
  std::size_t* const last = turn.data();
  backend.for_each(1, [=] TAUT_HOST_DEVICE(std::size_t) { *last = hull.turning_place(); });
  const selection chosen = select(backend, kept.size(), [=] TAUT_HOST_DEVICE(std::size_t i) {
    return hull.spares(all[i], *last);
  });
  auto spared = allocate<indexed_pair<T>>(backend, chosen.size);
  indexed_pair<T>* const copies = spared.data();
  for_each_member(backend, chosen, [=] TAUT_HOST_DEVICE(std::size_t i, std::uint64_t place) {
    copies[place] = all[i];
  });
  return spared;
}

}  // namespace taut::detail
