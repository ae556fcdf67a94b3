// Copies of some of the input's points, in the order in which they came.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/segments.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>

namespace taut::detail {

/// Positions are numbered in 32 bits.
constexpr std::size_t most_mesh_points = 0xffff'0000;

[[noreturn]] inline void throw_too_large(const char* what, std::size_t limit) {
  throw out_of_memory{"at most " + std::to_string(limit) + " " + what + " can be numbered"};
}

/// Results number their rows as int32.
inline void require_int32_count(const char* name, const char* what, std::size_t count) {
  if (count > INT32_MAX) {
    throw out_of_memory{name + (": there are " + std::to_string(count)) + " " + what +
                        ", and at most " + std::to_string(INT32_MAX) + " can be numbered"};
  }
}

struct mesh_points {
  point_format format;
  scratch<mesh_point> coordinates;
  scratch<std::uint64_t> indices;  ///< In the input. Ascending within each group.

  [[nodiscard]] std::size_t size() const { return coordinates.size(); }

  /// The points as points. Requires some, and not wide ones.
  [[nodiscard]] point_array layout() const {
    return point_array{.dimension = 3, .type = format.type}.copies_at(coordinates.data(), size());
  }
};

/// Copies a row of `points` into a list, and reports its index if it is not finite.
struct point_copier {
  point_array points;
  const std::uint64_t* origins;  ///< Each row's index in the input; null if it is the input.
  point_format format;
  mesh_point* coordinates;
  std::uint64_t* indices;
  first_index* fault;

  TAUT_INLINE void operator()(std::size_t row, std::size_t place) const {
    coordinates[place] = read_mesh_point(points, row);
    indices[place] = origins != nullptr ? origins[row] : row;
    if (!format.is_finite(coordinates[place])) {
      fault->report(indices[place]);
    }
  }
};

/// A list of `count` points, which fill(point_copier) supplies. Throws invalid_input for NaN and
/// infinity.
template <backend Backend, class Fill>
mesh_points make_mesh_points(Backend& backend, const char* name, const point_array& points,
                             const std::uint64_t* origins, std::size_t count, Fill fill) {
  if (count > most_mesh_points) {
    throw_too_large("points near a hull's boundary", most_mesh_points);
  }
  mesh_points list{point_format::of(name, points), allocate<mesh_point>(backend, count),
                   allocate<std::uint64_t>(backend, count)};
  const fault_watch watch{backend};
  fill(point_copier{points, origins, list.format, list.coordinates.data(), list.indices.data(),
                    watch.get()});
  watch.check([&](std::uint64_t index) { throw_non_finite(name, "point", index); });
  return list;
}

struct listed_copier {
  point_copier copy;
  const std::uint64_t* rows;

  TAUT_INLINE void operator()(std::size_t k) const { copy(rows != nullptr ? rows[k] : k, k); }
};

/// The points at `count` rows, or with null the first `count`.
template <backend Backend>
mesh_points gather_mesh_points(Backend& backend, const char* name, const point_array& points,
                               const std::uint64_t* rows, std::size_t count,
                               const std::uint64_t* origins = nullptr) {
  return make_mesh_points(backend, name, points, origins, count, [&](const point_copier& copy) {
    backend.for_each(count, listed_copier{copy, rows});
  });
}

}  // namespace taut::detail
