// From groups of points to their finished hulls.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/long_groups.hpp>
#include <taut/geometry/hull3/detail/measures.hpp>

namespace taut::detail {

/// Gives each hull its place, and `hulls` room for all.
template <backend Backend>
hull_arrays make_room(call<Backend>& on, const mesh_points& points, hull_counts counts,
                      basic_hull3_groups<Backend::space>& hulls, scratch<fan_triangle>& fans) {
  Backend& backend = on.backend;
  const std::size_t groups = hulls.size();
  const auto total = [&](std::uint64_t* own) {
    backend.exclusive_scan(own, groups + 1);
    return backend.read(own + groups);
  };
  const std::size_t facets = total(counts.facets);
  const std::size_t triangles = total(counts.triangles);
  const std::uint64_t corners = triangles + (2 * facets);
  if (std::max<std::uint64_t>(corners, groups) >= nowhere) {
    throw_too_large("groups, or corners of facets,", nowhere);
  }
  hulls.indices = on.template make<std::uint64_t>(total(counts.vertices));
  hulls.facet_offsets = on.template make<std::uint64_t>(facets + 1);
  hulls.facet_indices = on.template make<std::uint64_t>(corners);
  hulls.triangles = on.template make<std::array<std::uint64_t, 3>>(triangles);
  hulls.neighbours = on.template make<std::array<std::uint64_t, 3>>(triangles);
  fans = allocate<fan_triangle>(backend, triangles);
  backend.copy_from_host(hulls.facet_offsets.data() + facets, &corners, 1);
  hull3_part* const parts = hulls.parts.data();
  transform(backend, groups, parts,
            [=] TAUT_LAMBDA(std::size_t g) { return counts.part(g, parts[g].dimension); });
  return {points.indices.data(),
          parts,
          hulls.indices.data(),
          hulls.facet_offsets.data(),
          hulls.facet_indices.data(),
          reinterpret_cast<std::uint64_t*>(hulls.triangles.data()),
          reinterpret_cast<std::uint64_t*>(hulls.neighbours.data()),
          fans.data()};
}

/// Fills in `hulls` as write_facets does, each group by the method that suits its size.
template <backend Backend>
scratch<fan_triangle> find_facets(call<Backend>& on, const mesh_points& points, segment_list groups,
                                  const hull3_tuning& tuning,
                                  basic_hull3_groups<Backend::space>& hulls) {
  Backend& backend = on.backend;
  const std::size_t count = groups.count;
  const auto listed = select_indices(backend, count, is_longer{groups, tuning.short_points});
  const auto batches = grow_long_groups(on, points, groups, listed, tuning);

  const auto sizes = allocate_zeroed<std::uint64_t>(backend, 3 * (count + 1));
  const hull_counts counts{sizes.data(), sizes.data() + count + 1, sizes.data() + (2 * count) + 2};
  const std::size_t shorter = listed.size() == count ? 0 : count;
  const auto masks = allocate<std::uint64_t>(backend, shorter);
  const auto triangles = allocate<short_triangle>(backend, shorter == 0 ? 0 : 2 * points.size());
  hulls.parts = on.template make<hull3_part>(count);
  const short_groups wrapped{
      points.format, points.coordinates.data(), groups,       tuning.short_points,
      counts,        hulls.parts.data(),        masks.data(), triangles.data()};
  const std::size_t weight = test_weight * (1 + (points.size() / (count + 1)));
  backend.for_each(shorter, [=] TAUT_LAMBDA(std::size_t g) { wrapped.wrap(g); }, weight);
  for (const hull_batch<Backend::space>& batch : batches) {
    const batch_view own = batch_view::of(batch, listed.data());
    backend.for_each(own.groups,
                     [=] TAUT_LAMBDA(std::size_t k) { own.count(k, counts, wrapped.parts); });
  }

  scratch<fan_triangle> fans;
  const hull_arrays all = make_room(on, points, counts, hulls, fans);
  // On a GPU several threads share a hull, so that together they write whole sectors.
  constexpr int writers = std::same_as<Backend, cpu_backend> ? 1 : 8;
  const auto write = [=] TAUT_LAMBDA(std::size_t task) {
    wrapped.write(task / writers, static_cast<int>(task % writers), writers, all);
  };
  backend.for_each(shorter * writers, write, weight);
  for_each_task(
      on, batches.size(), tuning.serial_points,
      [&](std::size_t b) { return batches[b].hulls.indices.size(); },
      [&](call<Backend>& own, std::size_t b) {
        copy_batch(own.backend, batches[b], listed.data(), all);
      });
  return fans;
}

/// Requires offsets that are right. The measures and planes of wide points are those of the points
/// times `unit`.
template <backend Backend>
basic_hull3_groups<Backend::space> build_hulls(call<Backend>& on, const mesh_points& points,
                                               segment_list groups, const hull3_tuning& tuning,
                                               length_unit unit) {
  basic_hull3_groups<Backend::space> hulls;
  // One hull with no offsets has been culled already.
  const scratch<fan_triangle> fans =
      groups.offsets == nullptr && points.size() > tuning.short_points
          ? grow_facets(on, points, groups, tuning, hulls)
          : find_facets(on, points, groups, tuning, hulls);
  hulls.planes = on.template make<plane>(hulls.facet_offsets.size() - 1);
  measure_hulls(on.backend, on.host, points, groups.count, fans, hulls.parts.data(),
                hulls.planes.data(), unit);
  return hulls;
}

}  // namespace taut::detail
