// The measures of hulls, on any back end. A thread takes a short ring, or a chunk of a long one's
// edges. The chunks are joined in a tree of one fixed shape, so every back end gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/pipeline/detail/rectangle.hpp>

namespace taut::detail {

/// One kernel does every step, so that the exact predicates are compiled once.
template <coordinate W>
struct measure_step {
  enum class kind : std::uint8_t { short_rings, chunks, join, long_rings };

  const ring_vertex<W>* vertices;
  ring_list hulls;
  hull_measures* results;
  const std::uint64_t* listed = nullptr;  ///< The long rings.
  chunk_map chunks{};
  ring_summary* summaries = nullptr;
  kind step = kind::short_rings;
  std::size_t stride = 0;  ///< In a join, the chunks that each summary already has.

  TAUT_INLINE void operator()(std::size_t i) const {
    const bool of_chunk = step == kind::chunks || step == kind::join;
    const chunk_map::place at = of_chunk ? chunks.find(i) : chunk_map::place{i, 0};
    const std::size_t g = step == kind::short_rings ? i : listed[at.group];
    const ring_calipers<W> calipers{{vertices + hulls.rings.begin(g), hulls.rings.size(g)},
                                    hulls.indices + hulls.rings.begin(g)};
    const std::size_t size = calipers.ring.size;
    if (step == kind::join) {
      join(calipers, at, summaries + i);
    } else if (size < 3) {
      results[g] = flat_measures(calipers);
    } else if (step != kind::short_rings || size <= chunk_items) {
      const std::size_t begin = at.chunk * chunk_items;
      const ring_summary found =
          step == kind::long_rings
              ? summaries[chunks.first[i]]
              : calipers.summarise(begin, detail::min(begin + chunk_items, size));
      if (step == kind::chunks) {
        summaries[i] = found;
      } else {
        results[g] = finish(calipers, found);
      }
    }
  }

  TAUT_INLINE void join(const ring_calipers<W>& calipers, chunk_map::place at,
                        ring_summary* own) const {
    if (at.chunk % (chunk_items * stride) == 0) {
      const std::size_t end =
          detail::min(chunk_items * stride, chunks.chunks_of(at.group) - at.chunk);
      for (std::size_t later = stride; later < end; later += stride) {
        calipers.absorb(*own, own[later]);
      }
    }
  }

  TAUT_INLINE static point2<double> moved(point2<W> from, scaled_vector by) {
    const scaled_vector start = scaled_step(point2<W>{}, from);
    return {(start.x + by.x).rounded(), (start.y + by.y).rounded()};
  }

  TAUT_OUT_OF_LINE static hull_measures flat_measures(const ring_calipers<W>& calipers) {
    const ring_view<W> ring = calipers.ring;
    const auto not_a_number = bit_cast<double>(~std::uint64_t{0} >> 1);
    const point2<double> only =
        ring.size == 0 ? point2{not_a_number, not_a_number} : moved(ring[0], {});
    hull_measures found{0, 0, only, 0, {0, 0}, 0, {0, {only, only, only, only}}};
    if (ring.size == 0) {
      return found;
    }
    const point2<std::uint64_t> pair = calipers.pair_of({0, 0, 1, 0});
    const scaled_vector step = scaled_step(ring[0], ring[1]);
    const scaled_float half = scaled_float::of({1, 0}, -1);
    found.diameter = length_of(step.x, step.y).rounded();
    found.diameter_pair[0] = pair.x;
    found.diameter_pair[1] = pair.y;
    found.perimeter = 2 * found.diameter;
    found.centroid = moved(ring[0], {half * step.x, half * step.y});
    if (!coincide(ring[0], ring[1])) {
      found.min_rectangle = caliper_rectangle<W>{ring, {0, 1, 0, 0}}.rounded();
    }
    return found;
  }

  TAUT_INLINE static hull_measures finish(const ring_calipers<W>& calipers,
                                          const ring_summary& all) {
    const ring_view<W> ring = calipers.ring;
    const scaled_float six_areas = scaled_float::of({3, 0}, 0) * all.twice_area;
    const point2<std::uint64_t> pair = calipers.pair_of(all.longest);
    const point2<W> a = ring[all.narrowest.edge];
    const point2<W> b = ring[all.narrowest.edge + 1];
    return {(scaled_float::of({1, 0}, -1) * all.twice_area).rounded(),
            all.length.rounded(),
            moved(ring[0], {all.moment.x / six_areas, all.moment.y / six_areas}),
            scaled_length(ring[all.longest.edge], ring[all.longest.far]).rounded(),
            {pair.x, pair.y},
            (scaled_cross(a, b, a, ring[all.narrowest.far]) / scaled_length(a, b)).rounded(),
            caliper_rectangle<W>{ring, all.smallest}.rounded()};
  }
};

template <backend Backend, coordinate W>
void measure_as(Backend& backend, point_reader<W> points, ring_list hulls, hull_measures* results) {
  using kind = measure_step<W>::kind;
  constexpr std::size_t weight = 500;
  const auto vertices = gather_rings(backend, "measure", points, hulls);
  const scratch<std::uint64_t> listed =
      select_indices(backend, hulls.rings.count, is_long{hulls.rings});
  measure_step<W> work{vertices.data(), hulls, results, listed.data()};
  backend.for_each(hulls.rings.count, work, weight);
  if (listed.size() == 0) {
    return;
  }
  const chunked_groups cut = cut_into_chunks(backend, hulls.rings, listed.data(), listed.size());
  const auto summaries = allocate<ring_summary>(backend, cut.chunks);
  work.chunks = cut.map();
  work.summaries = summaries.data();
  work.step = kind::chunks;
  backend.for_each(cut.chunks, work, weight);
  work.step = kind::join;
  for (work.stride = 1; work.stride < cut.longest; work.stride *= chunk_items) {
    backend.for_each(cut.chunks, work, chunk_items);
  }
  work.step = kind::long_rings;
  backend.for_each(listed.size(), work, weight);
}

/// `hulls` is one hull or several. See group_hulls.hpp for `make`.
template <backend Backend, class Hulls, class Make>
auto run_measure(Backend& backend, const point_layout& points, const Hulls& hulls, Make make) {
  return with_reader("measure", points, [&](auto reader) {
    const ring_list rings = ring_list::of("measure", hulls);
    auto results = make(rings.rings.count, hull_measures{});
    measure_as(backend, reader, rings, results.data());
    return results;
  });
}

}  // namespace taut::detail
