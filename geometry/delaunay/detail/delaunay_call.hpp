// Delaunay triangulations, on any back end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <taut/geometry/delaunay/detail/first_simplices.hpp>
#include <taut/geometry/delaunay/detail/growth.hpp>
#include <taut/geometry/delaunay/detail/numbering.hpp>

namespace taut::detail {

struct delaunay_call {
  static constexpr const char* name = "delaunay";
  template <memory_space Space>
  using result = basic_triangulation_groups<Space>;

  point_array points;
  grouping groups;
  delaunay_tuning tuning;
  axis_scales scales{};
  point_array ranks{};  ///< Of wide points: each coordinate's place on its axis.
  delaunay_options options{};

  [[nodiscard]] delaunay_call uploaded(uploader& up) const {
    return {upload(up, points), groups.uploaded(up), tuning, scales, {}, options};
  }
};

struct exceeds_doubles {
  point_array points;

  TAUT_INLINE bool operator()(std::size_t i) const {
    bool found = false;
    for (int axis = 0; axis < points.dimension; ++axis) {
      found = found || magnitude(points.at<std::int64_t>(i, axis)) > std::uint64_t{1} << 53;
    }
    return found;
  }
};

/// Doubles if those hold the points and the axes have one scale, since their tests are the
/// quickest.
template <backend Backend>
point_format format_for(call<Backend>& on, const delaunay_call& asked) {
  point_array like = asked.points;
  if (!asked.scales.are_equal()) {
    like.type = coordinate_type::int64;
  } else if (like.type == coordinate_type::int64 &&
             select(on.backend, like.size, exceeds_doubles{like}).size == 0) {
    like.type = coordinate_type::float64;
  }
  return point_format::of(on.name, like);
}

/// With room for `extra` more.
template <int D, backend Backend>
scratch<vertex_words<D>> gather_vertices(Backend& backend, point_array points, point_format format,
                                         const scratch<mesh_index>& rows, std::size_t extra) {
  auto* const order = rows.data();
  const auto count = rows.size();
  return tabulate<vertex_words<D>>(
      backend, rows.size() + extra,
      [=] TAUT_LAMBDA(std::size_t v) {
        vertex_words<D> words =
            vertex_words<D>::of(v < count ? read_mesh_point<D>(points, order[v]) : format.origin());
        TAUT_UNROLL_EVERYWHERE
        for (int axis = 0; axis < D; ++axis) {
          std::uint64_t& word = words.at[axis];
          if (points.type == coordinate_type::int64 && format.type == coordinate_type::float64) {
            word = bit_cast<std::uint64_t>(static_cast<double>(static_cast<std::int64_t>(word)));
          } else if (points.type == coordinate_type::int32 &&
                     format.type == coordinate_type::int64) {
            word = static_cast<std::uint64_t>(static_cast<std::int64_t>(bit_cast<double>(word)));
          }
        }
        return words;
      },
      4);
}

template <int D, backend Backend>
simplex_pool<D> triangulate(call<Backend>& on, const delaunay_call& asked,
                            const distinct_order& order, std::int32_t* dimensions) {
  Backend& backend = on.backend;
  const std::size_t count = order.rows.size();
  const segment_list groups{order.offsets.data(), order.offsets.size() - 1, count};
  simplex_pool<D> pool;
  const std::size_t first = first_slots<D>(groups.count);
  const std::size_t least = first + (2 * count);
  pool.reserve(backend, least, D == 2 ? least : first + 64 + (count * asked.tuning.slots / 4));

  const point_format format = format_for(on, asked);
  const auto vertices =
      gather_vertices<D>(backend, asked.points, format, order.rows, (D + 1) * groups.count);
  const auto group_at = tabulate<std::uint32_t>(
      backend, groups.count == 1 ? 0 : count,
      [=] TAUT_LAMBDA(std::size_t v) { return static_cast<std::uint32_t>(groups.find(v)); });
  const auto starts = allocate_zeroed<std::uint32_t>(backend, count);
  const growing_mesh<D> all{pool.view(),
                            {vertices.data(), format, asked.scales},
                            {static_cast<std::uint32_t>(count)},
                            groups,
                            group_at.data(),
                            {starts.data(), static_cast<std::uint32_t>(count)},
                            nullptr};
  put_first_simplices(backend, all, vertices.data(), dimensions);
  pool.used = static_cast<std::uint32_t>(D == 2 ? least : first);
  if (count != 0) {
    grower<D, Backend>{backend, all, pool, asked.tuning}.add_all(on.host, asked.options.progress);
  }
  return pool;
}

struct highest_of {
  TAUT_INLINE std::int32_t operator()(std::int32_t a, std::int32_t b) const {
    return detail::max(a, b);
  }
};

template <int D, backend Backend>
basic_triangulation_groups<Backend::space> triangulate_groups(call<Backend>& on,
                                                              const delaunay_call& asked) {
  auto groups = find_groups(on, asked.groups, asked.points.size);
  const std::size_t count = groups.segments.count;
  basic_triangulation_groups<Backend::space> found;
  found.labels = std::move(groups.labels);
  found.dimensions = on.template make<std::int32_t>(count);
  found.all.vertex_of = on.template make<std::int32_t>(asked.points.size);
  const distinct_order order =
      order_distinct<D>(on, asked.points.is_wide() ? asked.ranks : asked.points, asked.scales,
                        groups, found.all.vertex_of.data());
  groups = {};
  const simplex_pool<D> pool = triangulate<D>(on, asked, order, found.dimensions.data());

  const simplex_order simplices =
      order_simplices(on.backend, pool.view(), pool.used, order.rows.size(), asked.tuning.ranked);
  const auto highest = allocate<std::int32_t>(on.backend, 1);
  on.backend.reduce(count, element_at<std::int32_t>{found.dimensions.data()}, highest_of{}, -1,
                    highest.data());
  found.all.dimension = on.backend.read(highest.data());
  write_simplices(on, pool.view(), simplices, order.rows, found.all);
  write_hull(on, found.all);
  found.offsets = on.template make<std::uint64_t>(count + 1);
  auto* const first = simplices.first.data();
  auto* const offsets = order.offsets.data();
  transform(on.backend, count + 1, found.offsets.data(),
            [=] TAUT_LAMBDA(std::size_t g) { return first[offsets[g]]; });
  return found;
}

template <backend Backend>
basic_triangulation_groups<Backend::space> run(call<Backend>& on, const delaunay_call& asked) {
  constexpr std::size_t most_points = (std::size_t{1} << 31) - 1;
  require_geometric(on.name, asked.points);
  if (asked.points.size > most_points) {
    throw out_of_memory{"delaunay: there are " + std::to_string(asked.points.size) +
                        " points, and at most " + std::to_string(most_points) + " can be numbered"};
  }
  return asked.points.dimension == 2 ? triangulate_groups<2>(on, asked)
                                     : triangulate_groups<3>(on, asked);
}

}  // namespace taut::detail
