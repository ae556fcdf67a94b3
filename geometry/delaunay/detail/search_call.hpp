// The simplices that hold some queries, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/simplex_rows.hpp>
#include <taut/geometry/delaunay/detail/vertex_tests.hpp>

namespace taut::detail {

struct search_call {
  static constexpr const char* name = "find_simplices";
  template <memory_space Space>
  using result = array_in<Space, std::int32_t>;

  /// Fewer queries than this walk from one simplex, which is quicker than a pass over the points.
  static constexpr std::size_t few_queries = 32;

  point_array points;
  simplex_rows mesh;
  point_array queries;  ///< Both become the same kind of mesh_point.
  axis_scales scales{};

  [[nodiscard]] search_call uploaded(uploader& up) const {
    return {upload(up, points), mesh.uploaded(up), upload(up, queries), scales};
  }
};

template <int D>
struct simplex_search {
  search_call asked;
  vertex_tests<D> tests;
  const key_box<D>* box;  ///< Of the points, or null.
  first_index* fault;

  /// Simplices go by the place of one corner on the curve, and that corner mostly comes first.
  [[nodiscard]] TAUT_INLINE std::size_t start_for(std::size_t query) const {
    if (box == nullptr) {
      return asked.mesh.count / 2;
    }
    const bool floating = asked.points.is_floating();
    const auto cube = curve_cube<D>::round(*box, ~std::uint64_t{0}, floating, asked.scales);
    const auto key_of = [&](const point_array& points, std::size_t row) {
      key_box<D> own{};
      for (int axis = 0; axis < D; ++axis) {
        own.low[axis] =
            clamp(ordered_key(points, row, axis, fault), box->low[axis], ~box->high[axis]);
      }
      return cube.key(own, floating, asked.scales);
    };
    const std::uint64_t sought = key_of(asked.queries, query);
    return first_that(0, asked.mesh.count - 1, [&](std::size_t t) {
      return key_of(asked.points, detail::min<std::size_t>(asked.mesh.simplices[(D + 1) * t],
                                                           asked.points.size - 1)) >= sought;
    });
  }

  /// A walk across facets that the query lies beyond never returns to a Delaunay simplex. Among
  /// walls it could, so a long one chooses its facets at random.
  TAUT_INLINE std::int32_t operator()(std::size_t query) const {
    const mesh_point q = point(asked.queries, query);
    std::size_t t = start_for(query);
    for (std::size_t steps = 0;
         t < asked.mesh.count && steps < (4 * asked.mesh.count) + (4 * straight_steps); ++steps) {
      tetrahedron corners{};
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k <= D; ++k) {
        const auto row = static_cast<std::size_t>(asked.mesh.simplices[((D + 1) * t) + k]);
        if (row >= asked.points.size) {
          fault->report(query);
          return -1;
        }
        corners.at[k] = point(asked.points, row);
      }
      const int exit = exit_from(
          corners, q, steps < straight_steps ? 0 : static_cast<int>(hash(steps) % (D + 1)));
      const std::int32_t next =
          exit > D ? static_cast<std::int32_t>(t) : asked.mesh.neighbours[((D + 1) * t) + exit];
      if (exit > D || next == -1) {
        return next;
      }
      t = static_cast<std::size_t>(next);
    }
    fault->report(query);
    return -1;
  }

 private:
  static constexpr std::size_t straight_steps = 64;

  /// The first facet from this one on that q lies beyond, or D + 1.
  [[nodiscard]] TAUT_INLINE int exit_from(const tetrahedron& corners, mesh_point q,
                                          int first) const {
    TAUT_NO_UNROLL
    for (int k = first; k <= first + D; ++k) {
      if (tests.orientation(vertex_tests<D>::replaced(corners, k % (D + 1), q)) == sign::negative) {
        return k % (D + 1);
      }
    }
    return D + 1;
  }

  [[nodiscard]] TAUT_INLINE mesh_point point(const point_array& points, std::size_t row) const {
    const mesh_point p = read_mesh_point<D>(points, row);
    return D == 2 ? p.with(2, tests.format.zero) : p;
  }
};

template <int D, backend Backend>
void search_simplices(call<Backend>& on, const search_call& asked, std::int32_t* found) {
  const bool is_short = asked.queries.size < search_call::few_queries || asked.points.is_wide() ||
                        asked.points.size == 0 ||
                        asked.points.is_floating() != asked.queries.is_floating();
  const auto box = allocate<key_box<D>>(on.backend, is_short ? 0 : 1);
  const fault_watch watch{on.backend};
  if (!is_short) {
    on.backend.reduce(asked.points.size,
                      typename key_box<D>::of_row{asked.points, nullptr, watch.get()},
                      typename key_box<D>::joined{}, key_box<D>::empty(), box.data());
    watch.check([&](std::uint64_t row) { throw_non_finite(on.name, "point", row); });
  }
  const simplex_search<D> search{
      asked, {nullptr, point_format::of(on.name, asked.points), {}}, box.data(), watch.get()};
  transform(on.backend, asked.queries.size, found, search, 64);
  watch.check([&](std::uint64_t query) {
    throw invalid_input{on.name + (": query " + std::to_string(query)) +
                            " meets rows that are no Delaunay triangulation of the points",
                        query};
  });
}

template <backend Backend>
array_in<Backend::space, std::int32_t> run(call<Backend>& on, const search_call& asked) {
  require_finite(on.backend, on.name, "query", asked.queries);
  auto found = on.template make<std::int32_t>(asked.queries.size);
  if (asked.mesh.count == 0 || asked.mesh.width != asked.points.dimension + 1) {
    transform(on.backend, found.size(), found.data(),
              [] TAUT_LAMBDA(std::size_t /*query*/) { return -1; });
  } else if (asked.points.dimension == 2) {
    search_simplices<2>(on, asked, found.data());
  } else {
    search_simplices<3>(on, asked, found.data());
  }
  return found;
}

}  // namespace taut::detail
