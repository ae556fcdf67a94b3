// Points along a space-filling curve, so that neighbours in a mesh are mostly neighbours in memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// The bounds of the points' offsets from the first.
struct offset_box : box3 {
  struct of_point {
    point_format format;
    const mesh_point* coordinates;

    TAUT_INLINE offset_box operator()(std::size_t i) const {
      const point3<double> p = format.offset(coordinates[i], coordinates[0]);
      return {{p, p}};
    }
  };

  struct joined {
    TAUT_INLINE offset_box operator()(const offset_box& a, const offset_box& b) const {
      return {a.with(b)};
    }
  };

  /// Morton's code, of ten bits an axis.
  [[nodiscard]] TAUT_INLINE std::uint32_t key(point3<double> p) const {
    const auto spread = [](double value, double from, double to) {
      const double share = (value - from) / (to - from);
      auto bits = static_cast<std::uint32_t>(share > 0 ? 1023 * detail::min(share, 1.0) : 0);
      bits = (bits | (bits << 16)) & 0x030000ffU;
      bits = (bits | (bits << 8)) & 0x0300f00fU;
      bits = (bits | (bits << 4)) & 0x030c30c3U;
      return (bits | (bits << 2)) & 0x09249249U;
    };
    return spread(p.x, low.x, high.x) | (spread(p.y, low.y, high.y) << 1) |
           (spread(p.z, low.z, high.z) << 2);
  }
};

struct curve_order {
  mesh_points points;  ///< With no indices. Equal points keep their order.
  scratch<mesh_index> origins;
};

template <backend Backend>
curve_order order_along_curve(Backend& backend, const mesh_points& points,
                              const sort_tuning& sorting) {
  const std::size_t count = points.size();
  const offset_box::of_point offset{points.format, points.coordinates.data()};
  const auto bounds = allocate<offset_box>(backend, 1);
  backend.reduce(count, offset, offset_box::joined{}, offset_box{}, bounds.data());
  const offset_box* const box = bounds.data();
  const auto key_array = allocate<std::uint32_t>(backend, count);
  // Step by step: if a later member throws, GCC 12 destroys a nested aggregate twice.
  curve_order ordered;

  ordered.origins = allocate<mesh_index>(backend, count);
  std::uint32_t* const keys = key_array.data();
  mesh_index* const origins = ordered.origins.data();
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t i) {
    keys[i] = box->key(offset(i).low);
    origins[i] = static_cast<mesh_index>(i);
  });
  sort_by_key(backend, keys, origins, count, sorting);
  ordered.points = {
      points.format, gather_rows<mesh_point>(backend, offset.coordinates, origins, count), {}};
  return ordered;
}

}  // namespace taut::detail
