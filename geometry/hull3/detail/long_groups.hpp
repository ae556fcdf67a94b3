// The hulls of groups that are too long for one thread's wrap. They grow as meshes, in batches, and
// then take their places among the other groups' hulls.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/hull3/detail/rounds.hpp>
#include <taut/geometry/hull3/detail/serial_growth.hpp>
#include <taut/geometry/hull3/detail/short_groups.hpp>
#include <taut/geometry/mesh/detail/curve_order.hpp>

namespace taut::detail {

/// A triangle mesh for each group. With `keeps_history`, replaced triangles stay in the pool.
template <backend Backend>
growing_hulls grow_hulls(Backend& backend, const mesh_points& points, segment_list groups,
                         const hull3_tuning& tuning, bool keeps_history) {
  growing_hulls hulls = seed_hulls(backend, points, groups);
  if constexpr (std::same_as<Backend, cpu_backend>) {
    if (points.size() <= tuning.serial_points) {
      serial_growth{backend, hulls}.finish(tuning);
      return hulls;
    }
  }
  grow_in_rounds(backend, hulls, tuning, keeps_history);
  return hulls;
}

/// Fills in `hulls` as write_facets does.
template <backend Backend>
scratch<fan_triangle> grow_facets(call<Backend>& on, const mesh_points& points, segment_list groups,
                                  const hull3_tuning& tuning,
                                  basic_hull3_groups<Backend::space>& hulls) {
  Backend& backend = on.backend;
  const bool reorders = groups.count == 1 && points.size() > tuning.cached_points;
  curve_order ordered =
      reorders ? order_along_curve(backend, points, tuning.sorting) : curve_order{};
  growing_hulls grown =
      grow_hulls(backend, reorders ? ordered.points : points, groups, tuning, false);
  const traced_sides traced = trace_outline(backend, grown, points.size(), ordered.origins.data());
  ordered = {};
  grown.pool = {};
  return write_facets(on, points, groups, grown.seeds.data(), traced, hulls, tuning.sorting);
}

/// work(call&, k) for each k whose size(k) is not 0. On the CPU, those of up to `light` points get
/// a thread each.
template <backend Backend, class Size, class Work>
void for_each_task(call<Backend>& on, std::size_t count, std::size_t light, Size size, Work work) {
  std::size_t done = 0;
  if constexpr (std::same_as<Backend, cpu_backend>) {
    done = light;
    const auto alone = [&](std::size_t begin, std::size_t end) {
      cpu_backend own{1};
      call<cpu_backend> there{own, own, on.name};
      for (std::size_t k = begin; k < end; ++k) {
        if (size(k) != 0 && size(k) <= light) {
          work(there, k);
        }
      }
    };
    on.backend.for_each_range(count, alone, cpu_backend::serial_work);
  }
  for (std::size_t k = 0; k < count; ++k) {
    if (size(k) > done) {
      work(on, k);
    }
  }
}

struct is_longer {
  segment_list groups;
  std::size_t than;

  TAUT_INLINE bool operator()(std::size_t g) const { return groups.size(g) > than; }
};

/// A long group's positions, or some of them.
using position_range = hull3_part::range;

template <backend Backend>
void mark_survivors(call<Backend>& on, const mesh_points& points, position_range own,
                    const hull3_tuning& tuning, std::uint8_t* flags) {
  const std::size_t size = own.end - own.begin;
  const mesh_points kept =
      cull_space(on.backend, on.host, points.layout().rows(own.begin, size), tuning);
  on.backend.zero(flags + own.begin, size);
  scatter(on.backend, kept.size(), flags + own.begin, kept.indices.data(),
          [] TAUT_LAMBDA(std::size_t /*k*/) { return std::uint8_t{1}; });
}

/// The positions of the long groups' points, but for those that a cull drops.
struct long_points {
  scratch<std::uint64_t> positions;
  std::vector<std::uint64_t> offsets;
};

template <backend Backend>
long_points find_long_points(call<Backend>& on, const mesh_points& points, segment_list groups,
                             const scratch<std::uint64_t>& listed, const hull3_tuning& tuning) {
  Backend& backend = on.backend;
  const std::uint64_t* const numbers = listed.data();
  const std::size_t count = listed.size();
  const auto range_array = tabulate<position_range>(backend, count, [=] TAUT_LAMBDA(std::size_t k) {
    return position_range{groups.begin(numbers[k]), groups.begin(numbers[k] + 1)};
  });
  const position_range* const ranges = range_array.data();
  const auto flag_array = tabulate<std::uint8_t>(
      backend, points.size(),
      [is_long = is_longer{groups, tuning.short_points}] TAUT_LAMBDA(std::size_t i) {
        return static_cast<std::uint8_t>(is_long(is_long.groups.find(i)));
      });
  const std::vector<position_range> known = download(backend, range_array);
  const auto culled_size = [&](std::size_t k) {
    const std::size_t size = known[k].end - known[k].begin;
    return size >= tuning.culled_group && !points.format.is_wide() ? size : 0;
  };
  for_each_task(on, count, tuning.light_cull, culled_size, [&](call<Backend>& own, std::size_t k) {
    mark_survivors(own, points, known[k], tuning, flag_array.data());
  });
  const selection kept = select(backend, points.size(), is_flagged{flag_array.data()});
  const index_set set = kept.set();
  const auto offsets = tabulate<std::uint64_t>(backend, count + 1, [=] TAUT_LAMBDA(std::size_t k) {
    return set.count_before(k < count ? ranges[k].begin : ranges[k - 1].end);
  });
  return {members_of(backend, kept), download(backend, offsets)};
}

/// The hulls of some long groups in a row, with positions for indices and no planes.
template <memory_space Space>
struct hull_batch {
  std::size_t first;  ///< Among the long groups.
  std::size_t end;
  basic_hull3_groups<Space> hulls{};
};

template <backend Backend>
void grow_batch(call<Backend>& on, const mesh_points& points, const long_points& kept,
                const hull3_tuning& tuning, hull_batch<Backend::space>& batch) {
  Backend& backend = on.backend;
  std::vector<std::uint64_t> own(&kept.offsets[batch.first], &kept.offsets[batch.end] + 1);
  const std::uint64_t* const positions = kept.positions.data() + own.front();
  std::ranges::for_each(own, [start = own.front()](std::uint64_t& offset) { offset -= start; });
  const scratch<std::uint64_t> offsets = upload(backend, own);
  const mesh_points some{
      points.format,
      gather_rows<mesh_point>(backend, points.coordinates.data(), positions, own.back()),
      tabulate<std::uint64_t>(backend, own.back(), element_at<std::uint64_t>{positions})};
  grow_facets(on, some, {offsets.data(), own.size() - 1, own.back()}, tuning, batch.hulls);
}

template <backend Backend>
std::vector<hull_batch<Backend::space>> grow_long_groups(call<Backend>& on,
                                                         const mesh_points& points,
                                                         segment_list groups,
                                                         const scratch<std::uint64_t>& listed,
                                                         const hull3_tuning& tuning) {
  std::vector<hull_batch<Backend::space>> batches;
  if (listed.size() == 0) {
    return batches;
  }
  const long_points kept = find_long_points(on, points, groups, listed, tuning);
  for (std::size_t k = 0; k < listed.size(); ++k) {
    if (k == 0 || kept.offsets[k + 1] - kept.offsets[batches.back().first] > tuning.batch_points) {
      batches.push_back({k, k});
    }
    ++batches.back().end;
  }
  for_each_task(
      on, batches.size(), tuning.serial_points,
      [&](std::size_t b) { return kept.offsets[batches[b].end] - kept.offsets[batches[b].first]; },
      [&](call<Backend>& own, std::size_t b) {
        grow_batch(own, points, kept, tuning, batches[b]);
      });
  return batches;
}

/// What kernels need of a batch.
struct batch_view {
  const std::uint64_t* listed;  ///< Each of its groups' number among all.
  std::size_t groups;
  const hull3_part* parts;
  const std::uint64_t* indices;
  const std::uint64_t* facet_offsets;
  const std::uint64_t* triangles;
  const std::uint64_t* neighbours;

  template <memory_space Space>
  static batch_view of(const hull_batch<Space>& batch, const std::uint64_t* long_groups) {
    const basic_hull3_groups<Space>& own = batch.hulls;
    return {long_groups + batch.first,
            own.size(),
            own.parts.data(),
            own.indices.data(),
            own.facet_offsets.data(),
            reinterpret_cast<const std::uint64_t*>(own.triangles.data()),
            reinterpret_cast<const std::uint64_t*>(own.neighbours.data())};
  }

  TAUT_INLINE void count(std::size_t k, const hull_counts& counts, hull3_part* all) const {
    const hull3_part own = parts[k];
    all[listed[k]].dimension = own.dimension;
    counts.set(listed[k], own.indices.end - own.indices.begin, own.facets.end - own.facets.begin,
               own.triangles.end - own.triangles.begin);
  }

  TAUT_INLINE void copy_vertex(std::size_t v, const hull_arrays& all) const {
    const std::size_t k =
        first_that(0, groups, [&](std::size_t g) { return parts[g].indices.end > v; });
    all.indices[all.parts[listed[k]].indices.begin + (v - parts[k].indices.begin)] =
        all.names[indices[v]];
  }

  TAUT_INLINE void copy_triangle(std::size_t t, const hull_arrays& all) const {
    const std::size_t k =
        first_that(0, groups, [&](std::size_t g) { return parts[g].triangles.end > t; });
    const hull3_part own = parts[k];
    const auto fan_start = [&](std::size_t f) { return facet_offsets[f] - (2 * f); };
    // No facet has less than one triangle, and together they have only so many more.
    const std::uint64_t latest = own.facets.begin + (t - own.triangles.begin);
    const std::uint64_t earliest =
        own.facets.end - detail::min(own.triangles.end - t, own.facets.end - own.facets.begin);
    const std::size_t f = first_that(earliest, detail::min(latest, own.facets.end - 1),
                                     [&](std::size_t g) { return fan_start(g + 1) > t; });
    const std::uint64_t shift = all.parts[listed[k]].triangles.begin - own.triangles.begin;
    const auto corner = [&](int c) { return static_cast<mesh_index>(triangles[(3 * t) + c]); };
    const auto across = [&](int c) {
      const std::uint64_t next = neighbours[(3 * t) + c];
      return next == no_neighbour ? next : next + shift;
    };
    all.put(listed[k], t + shift, all.parts[listed[k]].facets.begin + (f - own.facets.begin),
            fan_start(f) == t, {corner(0), corner(1), corner(2)},
            {across(0), across(1), across(2)});
  }
};

template <backend Backend>
void copy_batch(Backend& backend, const hull_batch<Backend::space>& batch,
                const std::uint64_t* long_groups, const hull_arrays& all) {
  const batch_view own = batch_view::of(batch, long_groups);
  backend.for_each(batch.hulls.indices.size(),
                   [=] TAUT_LAMBDA(std::size_t v) { own.copy_vertex(v, all); });
  backend.for_each(
      batch.hulls.triangles.size(), [=] TAUT_LAMBDA(std::size_t t) { own.copy_triangle(t, all); },
      4);
}

}  // namespace taut::detail
