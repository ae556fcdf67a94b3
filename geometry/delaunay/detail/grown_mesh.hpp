// The steps from points to a numbered triangulation: growth, any constraints, and numbering.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <taut/geometry/delaunay/detail/delaunay_arguments.hpp>
#include <taut/geometry/delaunay/detail/first_simplices.hpp>
#include <taut/geometry/delaunay/detail/growth.hpp>
#include <taut/geometry/delaunay/detail/joined_stars.hpp>
#include <taut/geometry/delaunay/detail/numbering.hpp>

namespace taut::detail {

/// With room for `extra` more.
template <int D, backend Backend>
scratch<vertex_words<D>> gather_vertices(Backend& backend, point_array points, point_format format,
                                         const scratch<mesh_index>& rows, std::size_t extra) {
  auto* const order = rows.data();
  const auto count = rows.size();
  return tabulate<vertex_words<D>>(
      backend, rows.size() + extra,
      [=] TAUT_LAMBDA(std::size_t v) {
        return v < count ? read_vertex<D>(points, format, order[v])
                         : vertex_words<D>::of(format.origin());
      },
      4);
}

/// The extra vertices weigh 0.
template <backend Backend>
scratch<std::uint64_t> gather_weights(Backend& backend, const delaunay_call& asked,
                                      point_format format, const scratch<mesh_index>& rows,
                                      std::size_t vertices) {
  const mesh_index* const order = rows.data();
  const std::size_t count = rows.size();
  const double* const weights = asked.weights.data();
  const point_array wide = asked.wide_weights;
  return tabulate<std::uint64_t>(
      backend, asked.weights.empty() ? 0 : vertices, [=] TAUT_LAMBDA(std::size_t v) {
        if (v >= count) {
          return format.zero;
        }
        return format.is_wide() ? read_mesh_point<2>(wide, order[v]).x
                                : bit_cast<std::uint64_t>(weights[order[v]]);
      });
}

/// A triangulation that is whole, but not yet numbered.
template <int D>
struct grown_mesh {
  distinct_order order;
  simplex_pool<D> pool{};
  scratch<vertex_words<D>> vertices{};
  scratch<std::uint32_t> starts{};
  vertex_tests<D> tests{};

  [[nodiscard]] wall_mesh walls() const
    requires(D == 2)
  {
    return {pool.view(), tests, {starts.data(), static_cast<std::uint32_t>(starts.size())}};
  }
};

/// Inserts the vertices of some groups into an empty pool. They are those of `tests`, and have room
/// after them for the extra ones. The `starts` are zeros.
template <int D, backend Backend>
void insert_all(call<Backend>& on, const delaunay_call& asked, const vertex_tests<D>& tests,
                // NOLINTNEXTLINE(readability-non-const-parameter): the pass writes the starts.
                vertex_words<D>* vertices, segment_list groups, std::uint32_t* starts,
                simplex_pool<D>& pool, std::int32_t* dimensions) {
  Backend& backend = on.backend;
  const auto count = static_cast<std::uint32_t>(groups.items);
  const std::size_t first = first_slots<D>(groups.count);
  const std::size_t least = first + (2 * groups.items);
  pool.reserve(backend, least,
               D == 2 ? least : first + 64 + (groups.items * asked.tuning.slots / 4));
  const auto group_at = tabulate<std::uint32_t>(
      backend, groups.count == 1 ? 0 : count,
      [=] TAUT_LAMBDA(std::size_t v) { return static_cast<std::uint32_t>(groups.find(v)); });
  const growing_mesh<D> all{pool.view(),     tests,           {count}, groups,
                            group_at.data(), {starts, count}, nullptr};
  put_first_simplices(backend, all, vertices, dimensions);
  pool.used = static_cast<std::uint32_t>(D == 2 ? least : first);
  if (count != 0) {
    grower<D, Backend>{backend, all, pool, asked.tuning}.add_all(on.host, asked.options.progress);
  }
}

/// Returns false, and leaves the pool empty, if insertion suits the vertices better.
template <backend Backend>
bool made_of_stars(call<Backend>& on, const delaunay_call& asked, grown_mesh<2>& grown,
                   std::int32_t* dimension) {
  const auto insert_open = [&](vertex_words<2>* vertices, std::size_t count) {
    const auto offsets = upload(on.backend, std::vector<std::uint64_t>{0, count});
    const auto starts = allocate_zeroed<std::uint32_t>(on.backend, count);
    simplex_pool<2> pool;
    delaunay_call own = asked;
    own.tuning.run = divide_up(own.tuning.run, 2U);  // So few never fill the machine.
    insert_all<2>(on, own, {vertices, grown.tests.format, asked.scales}, vertices,
                  {offsets.data(), 1, count}, starts.data(), pool, dimension);
    return pool;
  };
  return grown.starts.size() >= asked.tuning.star_vertices && grown.order.offsets.size() == 2 &&
         grown.tests.has_doubles() &&
         join_stars(on.backend, grown.tests, grown.walls().starts, asked.tuning.open_percent,
                    grown.pool, insert_open);
}

template <int D, backend Backend>
void triangulate(call<Backend>& on, const delaunay_call& asked, grown_mesh<D>& grown,
                 std::int32_t* dimensions) {
  Backend& backend = on.backend;
  const distinct_order& order = grown.order;
  const std::size_t count = order.rows.size();
  const segment_list groups{order.offsets.data(), order.offsets.size() - 1, count};
  point_format format = format_for(on, asked);
  if (asked.wide_weights.size != 0) {
    format.one = read_mesh_point<2>(asked.wide_weights, 0).y;
  }
  grown.vertices =
      gather_vertices<D>(backend, asked.points, format, order.rows, (D + 1) * groups.count);
  const auto weights = gather_weights(backend, asked, format, order.rows, grown.vertices.size());
  grown.starts = allocate_zeroed<std::uint32_t>(backend, count);
  grown.tests = {grown.vertices.data(), format, asked.scales};
  if constexpr (D == 2) {
    if (made_of_stars(on, asked, grown, dimensions)) {
      return;
    }
  }
  insert_all<D>(on, asked, {grown.vertices.data(), format, asked.scales, weights.data()},
                grown.vertices.data(), groups, grown.starts.data(), grown.pool, dimensions);
}

/// Also gives `found` its labels and dimensions, and sets vertex_of for the groups' rows.
/// Groups that are an rvalue are freed as soon as the points are in order.
template <int D, backend Backend, class Groups>
grown_mesh<D> grow_mesh(call<Backend>& on, const delaunay_call& asked, Groups&& groups,
                        basic_triangulation_groups<Backend::space>& found) {
  found.labels = std::move(groups.labels);
  found.dimensions = on.template make<std::int32_t>(groups.segments.count);
  std::int32_t* const vertex_of = found.all.vertex_of.data();
  const point_array& keys = asked.points.is_wide() ? asked.ranks : asked.points;
  grown_mesh<D> grown{asked.points.dimension == 2
                          ? order_distinct<2>(on, keys, asked.scales, groups, vertex_of)
                          : order_distinct<3>(on, keys, asked.scales, groups, vertex_of)};
  if constexpr (!std::is_reference_v<Groups>) {
    std::forward<Groups>(groups) = {};
  }
  if (!asked.weights.empty()) {
    choose_heaviest(on.backend, asked.weights.data(), asked.points.size, grown.order.rows,
                    vertex_of);
  }
  triangulate<D>(on, asked, grown, found.dimensions.data());
  return grown;
}

template <int D, backend Backend>
grown_mesh<D> grow_mesh(call<Backend>& on, const delaunay_call& asked,
                        basic_triangulation_groups<Backend::space>& found) {
  found.all.vertex_of = on.template make<std::int32_t>(asked.points.size);
  return grow_mesh<D>(on, asked, find_groups(on, asked.groups, asked.points.size), found);
}

/// For each row that is a vertex, its number.
template <backend Backend>
scratch<mesh_index> vertex_numbers(Backend& backend, const distinct_order& order,
                                   std::size_t rows) {
  auto numbers = allocate<mesh_index>(backend, rows);
  scatter_places(backend, order.rows.size(), numbers.data(), order.rows.data());
  return numbers;
}

/// The `runs` are each group's segments.
template <backend Backend>
void constrain(Backend& backend, const delaunay_call& asked, const grown_mesh<2>& grown,
               segment_ends ends, segment_list runs) {
  const auto numbers = vertex_numbers(backend, grown.order, asked.points.size);
  ends.vertex_at = numbers.data();
  const auto left = add_walls(backend, grown.walls(), grown.pool.used, ends, runs.items, runs,
                              runs.count == 1 && asked.points.size > asked.tuning.serial_segments
                                  ? 0
                                  : asked.tuning.serial_segments);
  require_all_in(backend, grown.walls(), ends, left, runs);
}

struct highest_of {
  TAUT_INLINE std::int32_t operator()(std::int32_t a, std::int32_t b) const {
    return detail::max(a, b);
  }
};

template <int D, backend Backend>
void number_mesh(call<Backend>& on, const delaunay_call& asked, grown_mesh<D> grown,
                 basic_triangulation_groups<Backend::space>& found) {
  grown.vertices = {};
  grown.starts = {};
  const distinct_order& order = grown.order;
  const std::size_t count = found.dimensions.size();
  const simplex_order simplices = order_simplices(on.backend, grown.pool.view(), grown.pool.used,
                                                  order.rows.size(), asked.tuning.ranked);
  found.offsets = on.template make<std::uint64_t>(count + 1);
  auto* const first = simplices.first.data();
  auto* const offsets = order.offsets.data();
  transform(on.backend, count + 1, found.offsets.data(),
            [=] TAUT_LAMBDA(std::size_t g) { return first[offsets[g]]; });
  if (asked.constraints.kind == constraint_list::by::rings) {
    transform(on.backend, count, found.dimensions.data(), [=] TAUT_LAMBDA(std::size_t g) {
      return first[offsets[g]] == first[offsets[g + 1]] ? -1 : 2;
    });
  }
  const auto highest = allocate<std::int32_t>(on.backend, 1);
  on.backend.reduce(count, element_at<std::int32_t>{found.dimensions.data()}, highest_of{}, -1,
                    highest.data());
  found.all.dimension = on.backend.read(highest.data());
  if (asked.constraints.kind != constraint_list::by::nothing) {
    found.all.walls = on.template make<std::uint8_t>(simplices.slots.size());
  }
  write_simplices(on, grown.pool.view(), simplices, order.rows, found.all);
  write_hull(on, found.all);
}

}  // namespace taut::detail
