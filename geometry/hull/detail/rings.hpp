// The vertices of a caller's hulls: checked, and gathered side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/core/detail/segments.hpp>
#include <taut/geometry/any_hulls.hpp>
#include <taut/geometry/hull2/detail/scaled_sums.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

namespace taut::detail {

struct hull_segments {
  segment_list segments;  ///< Each hull's stretch of the vertices.
  scratch<std::uint64_t> offsets{};
};

/// Throws invalid_input unless the hulls fit the points, and each vertex is a finite one of them.
template <backend Backend>
hull_segments check_hulls(Backend& backend, const char* name, const point_array& points,
                          const hull_list& hulls) {
  if (hulls.dimension != 0) {
    require_as_many(name, points.dimension, "coordinates to a point", hulls.dimension,
                    "to a hull's vertex");
  }
  hull_segments found{{nullptr, 1, hulls.vertices}};
  if (hulls.offsets) {
    found.segments = segment_list::of(name, *hulls.offsets, hulls.vertices);
  } else if (hulls.parts) {
    const hull3_part* const parts = hulls.parts->data();
    const std::size_t count = hulls.parts->size();
    const std::size_t end = hulls.vertices;
    found.offsets = tabulate<std::uint64_t>(backend, count + 1, [=] TAUT_LAMBDA(std::size_t g) {
      return g == count ? end : parts[g].indices.begin;
    });
    found.segments = {found.offsets.data(), count, end};
  }
  require_offsets(backend, name, found.segments);

  const std::uint64_t* const rows = hulls.gathered ? nullptr : hulls.indices;
  const auto is_sound = [=] TAUT_LAMBDA(std::size_t k) {
    const std::uint64_t row = rows != nullptr ? rows[k] : k;
    return row < points.size && is_finite_point{points}(row);
  };
  require_each(backend, hulls.vertices, is_sound, [&](std::uint64_t k) {
    const std::uint64_t row = rows != nullptr ? backend.read(rows + k) : k;
    if (row < points.size) {
      throw_non_finite(name, "point", row);
    }
    throw_bad_index(name, "vertex", k, static_cast<std::int64_t>(row), points.size);
  });
  return found;
}

/// Of 2D hulls that have been checked.
template <class W, backend Backend, class Reader>
scratch<ring_vertex<W>> gather_rings(Backend& backend, Reader points, const hull_list& hulls) {
  const std::uint64_t* const rows = hulls.gathered ? nullptr : hulls.indices;
  return tabulate<ring_vertex<W>>(backend, hulls.vertices, [=] TAUT_LAMBDA(std::size_t k) {
    return ring_vertex<W>{points[rows != nullptr ? rows[k] : k]};
  });
}

/// Hulls in host memory with just their vertices, for work that takes place elsewhere than they
/// lay.
class kept_hulls {
 public:
  /// Throws invalid_input as check_hulls does.
  template <memory_space Space>
  static kept_hulls of(executor_for<Space> executor, const char* name,
                       const any_points<Space>& points, const hull_list& hulls);

  point_buffer vertices;

  [[nodiscard]] hull_list list() const;
  [[nodiscard]] hull_list uploaded(uploader& up) const;

 private:
  hull_list shape_;
  std::vector<std::uint64_t> indices_;
  std::vector<std::uint64_t> offsets_;
  std::vector<hull3_part> parts_;
};

}  // namespace taut::detail
