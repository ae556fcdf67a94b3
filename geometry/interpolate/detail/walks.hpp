// The simplex that holds each query.
//
// A few queries walk from the nearest of some simplices. Then the distance between those that are
// found halves, round by round, and each walks from a neighbour's simplex. So the walks are short
// wherever there are many queries, whatever the mesh's order or density.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/interpolate/detail/query_view.hpp>

namespace taut::detail {

/// Places as a table. Scattered queries make one row.
struct place_table {
  std::size_t columns;
  std::size_t rows;

  /// Those in every 2^level-th column and row.
  [[nodiscard]] TAUT_INLINE place_table thinned(int level) const {
    return {((columns - 1) >> level) + 1, ((rows - 1) >> level) + 1};
  }
  [[nodiscard]] TAUT_INLINE std::size_t size() const { return columns * rows; }
};

/// So many queries need no sort, since each can start from the samples.
constexpr std::size_t first_walks = 256;

/// Roughly, from one point to another. It only guides the walks.
template <int D>
struct rough_step {
  double along[D];
};

/// A simplex, and the way to its first corner from the first site.
template <int D>
struct walk_sample {
  rough_step<D> way;
  std::int32_t t;
};

template <int D>
struct walk_round {
  query_scene scene;
  place_table places;
  int level;
  const walk_sample<D>* samples;
  std::uint32_t sample_count;  ///< Only the first round has any.
  bool is_last;                ///< A thread takes all the places up to the next at its level.
  /// By place: the query's simplex t; or for one outside ~t, of that where its walk ended.
  std::int32_t* ends;

  TAUT_INLINE bool assume_plain() { return scene.assume_plain<D>(); }

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& exact, std::size_t i) const {
    const std::size_t across = places.thinned(level).columns;
    const std::size_t row = places.rows == 1 ? 0 : i / across;
    const std::size_t column = i - (row * across);
    const std::size_t first = ((row * places.columns) + column) << level;
    const std::size_t side = is_last ? std::size_t{1} << level : 1;
    const std::size_t width = detail::min(side, places.columns - (column << level));
    const std::size_t height = detail::min(side, places.rows - (row << level));
    const std::size_t back = (((row % 2) * places.columns) + (column % 2)) << level;
    for (std::size_t y = 0; y < height; ++y) {
      const std::size_t above = y != 0 ? places.columns : back;
      for (std::size_t x = y == 0 && sample_count == 0 && back == 0 ? 1 : 0; x < width; ++x) {
        const std::size_t place = first + (y * places.columns) + x;
        const query_view<D> view{scene, place};
        ends[place] = walk(exact, view,
                           place == first && sample_count != 0
                               ? nearest_sample(view)
                               : start_at(view, place - (x != 0 ? 1 : above)));
      }
    }
  }

 private:
  /// With its way from the query.
  using start = walk_sample<D>;

  [[nodiscard]] TAUT_INLINE start start_at(const query_view<D>& view, std::size_t place) const {
    const query_view<D> other{scene, place};
    start found{{}, ends[place] < 0 ? ~ends[place] : ends[place]};
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      found.way.along[axis] = (other.at[axis].middle - view.at[axis].middle).high;
    }
    return found;
  }

  [[nodiscard]] TAUT_INLINE start nearest_sample(const query_view<D>& view) const {
    ball to_first[D];
    if (scene.mesh.points != 0) {
      view.read_offset(0, to_first);
    }
    start best{{}, 0};
    double least = INFINITY;
    for (std::uint32_t k = 0; k < sample_count; ++k) {
      start own = samples[k];
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        own.way.along[axis] += to_first[axis].value();
      }
      if (const double square = inner_product(own.way.along, own.way.along); square < least) {
        best = own;
        least = square;
      }
    }
    return best;
  }

  /// A bit for some of the facets that the query lies beyond, if there are any. That of a corner at
  /// infinity says that it lies off a flat mesh.
  template <class Evaluator>
  TAUT_INLINE unsigned facets_before(Evaluator& exact, const query_view<D>& view,
                                     const corner_names<D>& names,
                                     const ball (&shares)[D + 1]) const {
    unsigned beyond = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      beyond |= (shares[k].is_within(1) && shares[k].value() < 0 ? 1U : 0U) << k;
    }
    TAUT_UNROLL_EVERYWHERE
    for (int k = D; k >= 0; --k) {
      if (beyond == 0) {
        const sign side = view.side(exact, names, k, shares[k]);
        beyond =
            (side == sign::negative || (side == sign::positive && k >= scene.mesh.width) ? 1U : 0U)
            << k;
      }
    }
    return beyond;
  }

  /// Of the facets `beyond`, the first that the line from the start crosses. Another could lead
  /// along a sliver to somewhere far away.
  TAUT_INLINE static int first_crossed(const ball (&to)[D + 1][D], const ball (&shares)[D + 1],
                                       const rough_step<D>& way, unsigned beyond) {
    double from_start[D + 1][D];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D * (D + 1); ++k) {
      from_start[k / D][k % D] = to[k / D][k % D].value() - way.along[k % D];
    }
    double before[D + 1];
    find_shares<D>(from_start, before);
    int best = -1;
    double best_before = 0;
    double best_share = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      if ((beyond >> k) % 2 != 0 &&
          (best < 0 || before[k] * best_share > best_before * shares[k].value())) {
        best = k;
        best_before = before[k];
        best_share = shares[k].value();
      }
    }
    return best;
  }

  /// A walk across facets that the query lies beyond never returns to a Delaunay simplex. Among
  /// walls it could, and from then on it chooses its facets at random.
  template <class Evaluator>
  TAUT_INLINE std::int32_t walk(Evaluator& exact, const query_view<D>& view, start at) const {
    corner_names<D> names;
    std::int32_t passed = -1;
    bool has_returned = false;
    for (std::size_t steps = 0;
         steps < 8 * (scene.mesh.count + 16) && scene.read_corners(at.t, names); ++steps) {
      ball to[D + 1][D];
      ball shares[D + 1];
      view.read_offsets(names, to);
      find_shares<D>(to, shares);
      unsigned beyond = facets_before(exact, view, names, shares);
      if (beyond == 0 || beyond >> scene.mesh.width != 0) {
        return beyond == 0 ? at.t : ~at.t;
      }
      has_returned = has_returned || at.t == passed;
      passed = (steps & (steps + 1)) == 0 ? at.t : passed;
      if (has_returned) {
        const unsigned later = beyond & (~0U << (hash(steps) % (D + 1)));
        beyond = later != 0 ? later : beyond;
      } else if ((beyond & (beyond - 1)) != 0) {
        beyond = 1U << first_crossed(to, shares, at.way, beyond);
      }
      const std::int32_t next = scene.mesh.neighbour(at.t, lowest_bit(beyond));
      if (next == -1) {
        return ~at.t;
      }
      at.t = next;
    }
    scene.fault->report(view.row);
    return ~0;
  }
};

/// From all over the rows.
template <int D, backend Backend>
scratch<walk_sample<D>> draw_samples(Backend& backend, const query_scene& scene,
                                     std::size_t count) {
  const site_reader sites = scene.sites;
  const simplex_rows mesh = scene.mesh;
  return tabulate<walk_sample<D>>(backend, count, [=] TAUT_LAMBDA(std::size_t k) {
    walk_sample<D> own{{}, static_cast<std::int32_t>(k * mesh.count / count)};
    const auto site = static_cast<std::uint32_t>(mesh.corner(own.t, 0));
    for (int axis = 0; axis < D && site < mesh.points; ++axis) {
      own.way.along[axis] = coarsened(sites.offset<fine_ball>(site, 0, axis)).value();
    }
    return own;
  });
}

/// Finds corners at infinity that give a flat mesh's first simplex, and so all, a positive size.
template <int D>
struct completion_search {
  query_scene scene;
  corner_names<D>* found;

  TAUT_INLINE void operator()(evaluator<true>& exact, std::size_t /*only*/) const {
    corner_names<D> names;
    const bool is_sound = scene.read_corners(0, names);
    for (int choice = 0; is_sound && choice < 8 * D * D * D; ++choice) {
      plane_set<D> edges;
      for (int k = 1, left = choice; k <= D; ++k) {
        if (k >= scene.mesh.width) {
          names.at[k] = -1 - (left % (2 * D));
          left /= 2 * D;
        }
        edges.at[k - 1] = names.at[k];
      }
      const auto size = [&]<class Num>(const Num& /*kind*/) {
        return dual_planes<D>{scene.sites}.template turn<Num>(names.at[0], edges);
      };
      if (exact.sign_of(size) == sign::positive) {
        *found = names;
        return;
      }
    }
    scene.fault->report(0);
  }
};

template <backend Backend>
void require_sound_walks(call<Backend>& on, const fault_watch<Backend>& watch) {
  watch.check([&](std::uint64_t query) {
    throw invalid_input{on.name + (": query " + std::to_string(query)) +
                            " meets rows that are no Delaunay triangulation of the points",
                        query};
  });
}

/// The `ends` of all places. Requires some, and some simplices.
template <int D, backend Backend>
scratch<std::int32_t> walk_to_queries(call<Backend>& on, query_scene& scene, place_table places,
                                      const fault_watch<Backend>& watch) {
  if (scene.mesh.width <= D) {
    const auto whole = allocate<corner_names<D>>(on.backend, 1);
    for_each_exactly(on.backend, nullptr, 1, completion_search<D>{scene, whole.data()});
    require_sound_walks(on, watch);
    const corner_names<D> names = on.backend.read(whole.data());
    std::copy_n(&names.at[1], D, &scene.beside[0]);
  }
  auto ends = allocate<std::int32_t>(on.backend, places.size());
  // Each of the first queries looks at every sample, which is little beside the other walks.
  const std::size_t root = std::size_t{1} << (bit_width(std::uint64_t{places.size()}) / 2);
  const auto samples = draw_samples<D>(
      on.backend, scene,
      detail::max(std::size_t{1} << (bit_width(std::uint64_t{scene.mesh.count}) / 3),
                  detail::min(root / 2, scene.mesh.count)));
  walk_round<D> round{
      scene, places,     0, samples.data(), static_cast<std::uint32_t>(samples.size()),
      false, ends.data()};
  while (places.thinned(round.level).size() > detail::max(first_walks, root)) {
    ++round.level;
  }
  // Some 16 places in a row find their simplices in the cache.
  const int last = detail::min(round.level, places.rows == 1 ? 4 : 2);
  for (; round.level >= last; --round.level, round.sample_count = 0) {
    round.is_last = round.level == last;
    for_each_settled(on.backend, places.thinned(round.level).size(), round);
  }
  require_sound_walks(on, watch);
  return ends;
}

}  // namespace taut::detail
