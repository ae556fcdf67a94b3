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

/// So many queries start from samples. Each costs a pass over those, and needs no sort.
constexpr std::size_t first_walks = 256;

template <int D>
struct walk_round {
  query_scene scene;
  place_table places;
  int level;
  std::uint32_t samples;  ///< Only the first round has any.
  bool is_last;           ///< A thread takes all the places up to the next at its level.
  /// By place: the query's simplex t; or for one outside ~t, of that where its walk ended.
  std::int32_t* ends;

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
      for (std::size_t x = y == 0 && samples == 0 && back == 0 ? 1 : 0; x < width; ++x) {
        const std::size_t place = first + (y * places.columns) + x;
        const query_view<D> view{scene, place};
        const std::int32_t near = place == first && samples != 0
                                      ? nearest_sample(view)
                                      : ends[place - (x != 0 ? 1 : above)];
        ends[place] = walk(exact, view, near < 0 ? ~near : near);
      }
    }
  }

 private:
  /// A walk across facets that the query lies beyond never returns to a Delaunay simplex. Among
  /// walls it could, so after so many steps it chooses its facets at random.
  static constexpr std::size_t straight_steps = 16;

  [[nodiscard]] TAUT_INLINE std::int32_t nearest_sample(const query_view<D>& view) const {
    std::size_t best = 0;
    double least = INFINITY;
    for (std::size_t k = 0; k < samples; ++k) {
      const std::size_t t = k * scene.mesh.count / samples;
      if (const auto site = static_cast<std::uint32_t>(scene.mesh.corner(t, 0));
          site < scene.mesh.points) {
        const double own = view.template squared_distance<ball>(site).value();
        best = own < least ? t : best;
        least = own < least ? own : least;
      }
    }
    return static_cast<std::int32_t>(best);
  }

  /// A bit for some of the facets that the query lies beyond, if there are any. That of a corner at
  /// infinity says that it lies off a flat mesh.
  template <class Evaluator>
  TAUT_INLINE unsigned facets_before(Evaluator& exact, const query_view<D>& view,
                                     const corner_names<D>& names) const {
    ball shares[D + 1];
    view.read_shares(names, shares);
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

  template <class Evaluator>
  TAUT_INLINE std::int32_t walk(Evaluator& exact, const query_view<D>& view, std::int32_t t) const {
    corner_names<D> names;
    for (std::size_t steps = 0;
         steps < 8 * (scene.mesh.count + straight_steps) && scene.read_corners(t, names); ++steps) {
      const unsigned beyond = facets_before(exact, view, names);
      if (beyond == 0 || beyond >> scene.mesh.width != 0) {
        return beyond == 0 ? t : ~t;
      }
      const unsigned later = beyond & (~0U << (steps < straight_steps ? 0 : hash(steps) % (D + 1)));
      const std::int32_t next = scene.mesh.neighbour(t, lowest_bit(later != 0 ? later : beyond));
      if (next == -1) {
        return ~t;
      }
      t = next;
    }
    scene.fault->report(view.row);
    return ~0;
  }
};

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
  walk_round<D> round{scene, places, 0, 0, false, ends.data()};
  while (places.thinned(round.level).size() > first_walks) {
    ++round.level;
  }
  round.samples = 1U << (bit_width(std::uint64_t{scene.mesh.count}) / 3);
  // Some 16 places in a row find their simplices in the cache.
  const int last = detail::min(round.level, places.rows == 1 ? 4 : 2);
  for (; round.level >= last; --round.level, round.samples = 0) {
    round.is_last = round.level == last;
    for_each_settled(on.backend, places.thinned(round.level).size(), round);
  }
  require_sound_walks(on, watch);
  return ends;
}

}  // namespace taut::detail
