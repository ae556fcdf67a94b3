// The measures of hulls, on any back end. A thread takes a short ring, or a chunk of a long one's
// edges. The chunks are joined in a tree of one fixed shape, so every back end gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/hull/detail/of_vertices.hpp>
#include <taut/geometry/measure/detail/quick_calipers.hpp>
#include <taut/geometry/measure/detail/rectangle.hpp>
#include <taut/geometry/measure/detail/ring_sums.hpp>
#include <taut/geometry/measure/detail/wide_dyadic.hpp>

namespace taut::detail {

/// What a stretch of edges adds to a ring's measures.
struct ring_summary {
  ring_sums sums;
  caliper_choice best;
};

template <class W>
TAUT_INLINE point2<double> moved(point2<W> from, scaled_vector by) {
  const scaled_vector start = scaled_position(from);
  return {(start.x + by.x).rounded(), (start.y + by.y).rounded()};
}

/// Of a ring of fewer than three vertices.
template <class W>
TAUT_OUT_OF_LINE hull_measures flat_measures(ring_calipers<W> calipers) {
  const ring_view<W> ring = calipers.ring;
  if (ring.size == 0) {
    const auto not_a_number = bit_cast<double>(~std::uint64_t{0} >> 1);
    const point2 no_point{not_a_number, not_a_number};
    return {0, 0, no_point, 0, {0, 0}, 0, {0, {no_point, no_point, no_point, no_point}}};
  }
  const std::size_t last = ring.size - 1;
  const point2<std::uint64_t> pair = calipers.pair_of(0, last);
  const scaled_vector step = scaled_step(ring[0], ring[last]);
  const scaled_float half = scaled_float::of({1, 0}, -1);
  const scaled_float length = length_of(step.x, step.y);
  return {0,
          (length + length).rounded(),
          moved(ring[0], {half * step.x, half * step.y}),
          length.rounded(),
          {pair.x, pair.y},
          0,
          caliper_rectangle<W>{ring, {0, last, last, 0, 0}}.rounded()};
}

template <class W>
TAUT_INLINE hull_measures finish_measures(const ring_calipers<W>& calipers,
                                          const ring_summary& all) {
  const ring_view<W> ring = calipers.ring;
  const auto& [longest, narrowest, smallest] = all.best;
  const scaled_float six_areas = scaled(3) * all.sums.twice_area;
  const point2<std::uint64_t> pair = calipers.pair_of(longest.edge, longest.far);
  const point2<W> a = ring[narrowest.edge];
  const point2<W> b = ring[narrowest.next];
  return {(scaled_float::of({1, 0}, -1) * all.sums.twice_area).rounded(),
          all.sums.length.rounded(),
          moved(ring[0], {all.sums.moment.x / six_areas, all.sums.moment.y / six_areas}),
          scaled_length(ring[longest.edge], ring[longest.far]).rounded(),
          {pair.x, pair.y},
          (scaled_cross(a, b, a, ring[narrowest.far]) / scaled_length(a, b)).rounded(),
          caliper_rectangle<W>{ring, smallest}.rounded()};
}

/// One kernel does every step, so that the exact predicates are compiled once. Its blocks are
/// large, so that their warps run the same part of its long code at the same time.
template <class W>
struct measure_step {
  static constexpr int threads = 512;
  using shared = nothing_shared;

  enum class kind : std::uint8_t { short_rings, chunks, join, long_rings };

  const ring_vertex<W>* vertices;
  segment_list rings;
  const std::uint64_t* indices;
  hull_measures* results;
  const std::uint64_t* listed = nullptr;  ///< The long rings.
  chunk_map chunks{};
  ring_summary* summaries = nullptr;
  kind step = kind::short_rings;
  std::size_t count = 0;   ///< Of this step's rings or chunks.
  std::size_t stride = 0;  ///< In a join, the chunks that each summary already has.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& /*memory*/, std::size_t index) const {
    const std::size_t first = index * threads;
    team.for_each(static_cast<int>(detail::min<std::size_t>(count - first, threads)),
                  [&](int k) { run(first + k); });
  }

  TAUT_INLINE void run(std::size_t i) const {
    const bool of_chunk = step == kind::chunks || step == kind::join;
    const chunk_map::place at = of_chunk ? chunks.find(i) : chunk_map::place{i, 0};
    const std::size_t g = step == kind::short_rings ? i : listed[at.group];
    const ring_calipers<W> calipers{{vertices + rings.begin(g), rings.size(g)},
                                    indices + rings.begin(g)};
    const std::size_t size = calipers.ring.size;
    if (step == kind::join) {
      if (at.chunk % (chunk_items * stride) == 0) {
        join(calipers, summaries + i, stride, chunks.chunks_of(at.group) - at.chunk);
      }
    } else if (size < 3) {
      results[g] = flat_measures(calipers);
    } else if (step != kind::short_rings || size <= chunk_items) {
      const std::size_t begin = at.chunk * chunk_items;
      const std::size_t end = detail::min(begin + chunk_items, size);
      const ring_summary found =
          step == kind::long_rings
              ? summaries[chunks.first[i]]
              : ring_summary{sums_of(calipers.ring, begin, end), choose(calipers, begin, end)};
      if (step == kind::chunks) {
        summaries[i] = found;
      } else {
        results[g] = finish_measures(calipers, found);
      }
    }
  }

  TAUT_INLINE static caliper_choice choose(const ring_calipers<W>& calipers, std::size_t begin,
                                           std::size_t end) {
    if constexpr (std::same_as<W, double>) {
      if (caliper_choice found{};
          calipers.ring.size <= chunk_items && quick_calipers{calipers.ring}.choose(found)) {
        return found;
      }
    }
    return calipers.choose(begin, end);
  }

  /// Adds to `own` the next summaries `stride` apart, within the `left` chunks from it.
  TAUT_OUT_OF_LINE static void join(ring_calipers<W> calipers, ring_summary* own,
                                    std::size_t stride, std::size_t left) {
    for (std::size_t later = stride; later < detail::min(chunk_items * stride, left);
         later += stride) {
      own->sums.add(own[later].sums);
      calipers.absorb(own->best, own[later].best);
    }
  }
};

template <backend Backend, class W>
void measure_rings(Backend& backend, const scratch<ring_vertex<W>>& vertices, segment_list rings,
                   const std::uint64_t* indices, hull_measures* results) {
  using kind = measure_step<W>::kind;

  const scratch<std::uint64_t> listed = select_indices(backend, rings.count, is_long{rings});
  measure_step<W> work{vertices.data(), rings, indices, results, listed.data()};
  const auto launch = [&](kind step, std::size_t count) {
    work.step = step;
    work.count = count;
    backend.for_each_team(divide_up<std::size_t>(count, measure_step<W>::threads), work);
  };
  launch(kind::short_rings, rings.count);
  if (listed.size() == 0) {
    return;
  }
  const chunked_groups cut = cut_into_chunks(backend, rings, listed.data(), listed.size());
  const auto summaries = allocate<ring_summary>(backend, cut.chunks);
  work.chunks = cut.map();
  work.summaries = summaries.data();
  launch(kind::chunks, cut.chunks);
  for (work.stride = 1; work.stride < cut.longest; work.stride *= chunk_items) {
    launch(kind::join, cut.chunks);
  }
  launch(kind::long_rings, listed.size());
}

struct measure_call : vertex_arguments {
  template <memory_space Space>
  using result = array_in<Space, hull_measures>;

  static void require_in_range(const point_buffer& exact);
};

template <backend Backend>
array_in<Backend::space, hull_measures> run(call<Backend>& on, const measure_call& asked) {
  Backend& backend = on.backend;
  const hull_list& hulls = asked.hulls;
  const hull_segments checked = check_hulls(backend, on.name, asked.points, hulls);
  const auto places =
      sequence<std::uint64_t>(backend, hulls.indices == nullptr ? hulls.vertices : 0);
  auto results = on.template make<hull_measures>(checked.segments.count);
  const auto measure_all = [&](const auto& vertices) {
    measure_rings(backend, vertices, checked.segments,
                  hulls.indices == nullptr ? places.data() : hulls.indices, results.data());
  };
  if (!asked.points.is_wide()) {
    with_reader(asked.points, [&]<class W>(point_reader<W> points) {
      measure_all(gather_rings<W>(backend, points, hulls));
    });
  } else if constexpr (Backend::space == memory_space::host) {
    const wide_dyadic_reader points{point_reader<limb_span>{asked.points}, asked.twos};
    measure_all(gather_rings<wide_dyadic>(backend, points, hulls));
  }
  return results;
}

}  // namespace taut::detail
