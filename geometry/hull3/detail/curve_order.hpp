// Sites along a space-filling curve, so that neighbours in a mesh are mostly neighbours in memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/mesh_pool.hpp>

namespace taut::detail {

/// The bounds of the sites' offsets from the first.
struct site_box {
  point3<double> low;
  point3<double> high;

  struct of_site {
    site_format format;
    const site* sites;

    TAUT_INLINE site_box operator()(std::size_t i) const {
      const point3<double> p = format.offset(sites[i], sites[0]);
      return {p, p};
    }
  };

  struct joined {
    TAUT_INLINE site_box operator()(const site_box& a, const site_box& b) const {
      return {{detail::min(a.low.x, b.low.x), detail::min(a.low.y, b.low.y),
               detail::min(a.low.z, b.low.z)},
              {detail::max(a.high.x, b.high.x), detail::max(a.high.y, b.high.y),
               detail::max(a.high.z, b.high.z)}};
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
  site_list points;  ///< With no indices. Equal sites keep their order.
  scratch<position> origins;
};

template <backend Backend>
curve_order order_along_curve(Backend& backend, const site_list& points,
                              const sort_tuning& sorting) {
  const std::size_t count = points.size();
  const site_box::of_site offset{points.format, points.sites.data()};
  const auto bounds = allocate<site_box>(backend, 1);
  backend.reduce(count, offset, site_box::joined{}, site_box{}, bounds.data());
  const site_box* const box = bounds.data();
  const auto key_array = allocate<std::uint32_t>(backend, count);
  // Step by step: if a later member throws, GCC 12 destroys a nested aggregate twice.
  curve_order ordered;
  ordered.points = {points.format, allocate<site>(backend, count), {}};
  ordered.origins = allocate<position>(backend, count);
  std::uint32_t* const keys = key_array.data();
  position* const origins = ordered.origins.data();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t i) {
    keys[i] = box->key(offset(i).low);
    origins[i] = static_cast<position>(i);
  });
  sort_numbers(backend, keys, origins, count, sorting);
  site* const sites = ordered.points.sites.data();
  backend.for_each(count,
                   [=] TAUT_HOST_DEVICE(std::size_t i) { sites[i] = offset.sites[origins[i]]; });
  return ordered;
}

}  // namespace taut::detail
