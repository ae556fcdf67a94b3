// A convex ring's area and perimeter. The terms are added in a tree of one fixed shape, so every
// back end gives the same bits.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <taut/arith/detail/double_double.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/scaled_sums.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

struct ring_measures {
  double area = 0;
  double perimeter = 0;
};

/// The slow way, right at any exponents and however thin the ring. It runs on the host.
template <coordinate T>
ring_measures measure_slowly(std::span<const point2<T>> ring) {
  using working = std::conditional_t<std::same_as<T, std::int64_t>, T, double>;
  std::vector<ring_vertex<working>> vertices;
  vertices.reserve(ring.size());
  for (const point2<T> p : ring) {
    vertices.push_back({{static_cast<working>(p.x), static_cast<working>(p.y)}});
  }
  const ring_sums sums =
      scaled_sums(ring_view<working>{vertices.data(), ring.size()}, 0, ring.size());
  return {(scaled_float::of({1, 0}, -1) * sums.twice_area).rounded(), sums.length.rounded()};
}

template <coordinate T>
TAUT_INLINE double_double exact_difference(T a, T b) {
  const summands parts = difference_parts(a, b);
  return exact_sum(parts.first, parts.second);
}

/// Sums over some of a ring's edges.
struct edge_sums {
  /// Children of a node in the tree of sums.
  static constexpr std::size_t fan_in = 16;

  double_double twice_area;  ///< Of the triangles that the edges make with vertex 0.
  double_double length;
  double products = 0;  ///< The sizes of the products in twice_area.

  /// Of one `edge`, whose ends are these steps from vertex 0.
  TAUT_INLINE static edge_sums of(point2<double_double> from, point2<double_double> to,
                                  point2<double> edge) {
    const double_double left = from.x * to.y;
    const double_double right = from.y * to.x;
    return {.twice_area = left - right,
            .length = {.high = std::sqrt((edge.x * edge.x) + (edge.y * edge.y))},
            .products = std::fabs(left.high) + std::fabs(right.high)};
  }

  TAUT_INLINE void add(const edge_sums& more) {
    twice_area = twice_area + more.twice_area;
    length = length + more.length;
    products += more.products;
  }

  /// The measures of a whole ring, if doubles did them justice. Each step of twice_area is within
  /// about 2^-103 of its products, so with no more than 44 bits cancelled it is right to an ulp.
  /// Terms that underflowed cannot matter to sums this large, and overflow leaves them not finite.
  [[nodiscard]] std::optional<ring_measures> measures(std::size_t vertices) const {
    const double area = vertices < 3 ? 0 : twice_area.rounded() / 2;
    const double perimeter = length.rounded();
    const bool area_holds =
        vertices < 3 || (is_finite(area) && area > 0x1p-900 && area > 0x1p-45 * products);
    const bool perimeter_holds = vertices < 2 || (is_finite(perimeter) && perimeter > 0x1p-400);
    if (!area_holds || !perimeter_holds) {
      return std::nullopt;
    }
    return ring_measures{.area = area, .perimeter = perimeter};
  }
};

/// The step from vertex 0 to p.
template <coordinate T>
TAUT_INLINE point2<double_double> spoke_to(const point2<T>* ring, point2<T> p) {
  return {exact_difference(p.x, ring[0].x), exact_difference(p.y, ring[0].y)};
}

/// A node of the tree's lowest level: the edges from vertex fan_in * node on.
template <coordinate T>
TAUT_INLINE edge_sums sum_edges(const point2<T>* ring, std::size_t size, std::size_t node) {
  const std::size_t first = node * edge_sums::fan_in;
  const std::size_t end = detail::min(first + edge_sums::fan_in, size);
  edge_sums sums;
  point2<double_double> from = spoke_to(ring, ring[first]);
  for (std::size_t i = first; i < end; ++i) {
    const point2<T> next = ring[i + 1 == size ? 0 : i + 1];
    const point2<double_double> to = spoke_to(ring, next);
    sums.add(edge_sums::of(from, to, difference(next, ring[i])));
    from = to;
  }
  return sums;
}

/// A node of a higher level.
TAUT_INLINE edge_sums sum_nodes(const edge_sums* below, std::size_t size, std::size_t node) {
  const std::size_t first = node * edge_sums::fan_in;
  edge_sums sums;
  for (std::size_t i = first; i < detail::min(first + edge_sums::fan_in, size); ++i) {
    sums.add(below[i]);
  }
  return sums;
}

/// The root of the tree above one of its levels, which it overwrites. Requires a node.
inline edge_sums sum_to_root(std::span<edge_sums> level) {
  for (std::size_t size = level.size(); size > 1; size = divide_up(size, edge_sums::fan_in)) {
    for (std::size_t node = 0; node * edge_sums::fan_in < size; ++node) {
      level[node] = sum_nodes(level.data(), size, node);
    }
  }
  return level[0];
}

/// Fills in the lowest level. The GPU overloads it with a form that gives each edge a thread.
template <backend Backend, coordinate T>
void sum_lowest_level(Backend& backend, const point2<T>* ring, std::size_t size, edge_sums* level) {
  backend.for_each(
      divide_up(size, edge_sums::fan_in),
      [=](std::size_t node) { level[node] = sum_edges(ring, size, node); }, 2 * edge_sums::fan_in);
}

/// Requires a vertex.
template <backend Backend, coordinate T>
ring_measures measure_ring(Backend& backend, const scratch<point2<T>>& ring) {
  constexpr std::size_t fan_in = edge_sums::fan_in;
  constexpr std::size_t host_nodes = 512;  // The host adds these up sooner than a kernel starts.
  const point2<T>* const points = ring.data();
  const std::size_t vertices = ring.size();

  auto level = allocate<edge_sums>(backend, divide_up(vertices, fan_in));
  sum_lowest_level(backend, points, vertices, level.data());
  while (level.size() > host_nodes) {
    auto parents = allocate<edge_sums>(backend, divide_up(level.size(), fan_in));
    const edge_sums* const below = level.data();
    const std::size_t size = level.size();
    edge_sums* const above = parents.data();
    backend.for_each(
        parents.size(),
        [=] TAUT_LAMBDA(std::size_t node) { above[node] = sum_nodes(below, size, node); }, fan_in);
    level = std::move(parents);
  }

  std::vector<edge_sums> top(level.size());
  backend.copy_to_host(top.data(), level.data(), level.size());
  if (const auto measures = sum_to_root(top).measures(vertices)) {
    return *measures;
  }
  std::vector<point2<T>> copy(vertices);
  backend.copy_to_host(copy.data(), points, vertices);
  return measure_slowly<T>(copy);
}

}  // namespace taut::detail
