// Puts the facets in their canonical order, and writes them and their triangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/hull3/detail/sides.hpp>

namespace taut::detail {

/// A triangle of the result, for the measures. write_facets gives all the group 0.
struct fan_triangle {
  mesh_index corner[3];
  std::uint32_t facet;  ///< `nowhere` unless it is its facet's first.
  std::uint32_t group;
};

/// Whether a side is the first of a facet. Of a flat hull's two, the one that turns to the lower
/// neighbour is kept.
struct leads_facet {
  const facet_side* sides;
  const stretch* stretches;

  [[nodiscard]] TAUT_INLINE mesh_index to(std::size_t s) const { return sides[sides[s].next].from; }

  TAUT_INLINE bool operator()(std::size_t s) const {
    return stretches[s].ahead == 0 && (!sides[s].flat || to(s) < to(sides[sides[s].twin].next));
  }
};

struct facet_writer {
  leads_facet leads;
  std::uint32_t* facet_of;  ///< For each side with no steps to its leader.
  const std::uint64_t* indices;
  std::uint64_t* offsets;
  std::uint64_t* facet_indices;
  std::uint64_t* triangles;
  std::uint64_t* neighbours;
  fan_triangle* fans;

  [[nodiscard]] TAUT_INLINE std::uint32_t length(std::uint32_t leader) const {
    return leads.stretches[leads.sides[leader].next].ahead + 1;
  }

  /// The triangle on the other side.
  [[nodiscard]] TAUT_INLINE std::uint64_t across(std::size_t s) const {
    if (leads.sides[s].flat) {
      return no_neighbour;
    }
    const stretch there = leads.stretches[leads.sides[s].twin];
    const std::uint64_t f = facet_of[there.leader];
    const std::uint64_t size = offsets[f + 1] - offsets[f];
    const std::uint64_t place = there.ahead == 0 ? 0 : size - there.ahead;
    return offsets[f] - (2 * f) + clamp<std::uint64_t>(place, 1, size - 2) - 1;
  }

  /// Each side writes its first vertex. All but the two at the leader's start write a triangle.
  TAUT_INLINE void write(std::size_t s) const {
    const stretch own = leads.stretches[s];
    if (leads.sides[s].flat && !leads(own.leader)) {
      return;
    }
    const std::uint64_t f = facet_of[own.leader];
    const std::uint64_t size = offsets[f + 1] - offsets[f];
    const std::uint64_t place = own.ahead == 0 ? 0 : size - own.ahead;
    facet_indices[offsets[f] + place] = indices[leads.sides[s].from];
    if (place == 0 || place == size - 1) {
      return;
    }
    const std::uint64_t t = offsets[f] - (2 * f) + place - 1;
    fans[t] = {{own.lowest, leads.sides[s].from, leads.to(s)},
               place == 1 ? static_cast<std::uint32_t>(f) : nowhere,
               0};
    for (int k = 0; k < 3; ++k) {
      triangles[(3 * t) + k] = indices[fans[t].corner[k]];
    }
    neighbours[3 * t] = across(s);
    neighbours[(3 * t) + 1] = place == size - 2 ? across(leads.sides[s].next) : t + 1;
    neighbours[(3 * t) + 2] = place == 1 ? across(own.leader) : t - 1;
  }
};

/// Fills in all of `hulls` but the planes, labels, areas and volumes.
template <backend Backend>
scratch<fan_triangle> write_facets(call<Backend>& on, const mesh_points& points,
                                   segment_list groups, const seed* seeds,
                                   const traced_sides& traced,
                                   basic_hull3_groups<Backend::space>& hulls,
                                   const sort_tuning& sorting) {
  Backend& backend = on.backend;
  const std::size_t side_count = traced.sides.size();
  const scratch<stretch> stretches = find_leaders(backend, traced.sides);
  const leads_facet leads{traced.sides.data(), stretches.data()};
  const selection first_sides = select(backend, side_count, leads);
  const std::size_t facets = first_sides.size;
  const auto key_array = allocate<std::uint64_t>(backend, facets);
  const auto leader_array = allocate<std::uint32_t>(backend, facets);
  std::uint64_t* const keys = key_array.data();
  std::uint32_t* const leaders = leader_array.data();
  for_each_member(backend, first_sides, [=] TAUT_LAMBDA(std::size_t s, std::uint64_t f) {
    keys[f] = (std::uint64_t{leads.sides[s].from} << 32) | leads.to(s);
    leaders[f] = static_cast<std::uint32_t>(s);
  });
  sort_by_key(backend, keys, leaders, facets, sorting);

  const auto facet_of = allocate<std::uint32_t>(backend, side_count);
  hulls.facet_offsets = on.template make<std::uint64_t>(facets + 1);
  std::uint64_t* const offsets = hulls.facet_offsets.data();
  const facet_writer counter{leads, facet_of.data(), nullptr, offsets, {}, {}, {}, {}};
  backend.for_each(facets + 1, [=] TAUT_LAMBDA(std::size_t f) {
    offsets[f] = f < facets ? counter.length(leaders[f]) : 0;
    if (f < facets) {
      counter.facet_of[leaders[f]] = static_cast<std::uint32_t>(f);
    }
  });
  backend.exclusive_scan(offsets, facets + 1);

  const std::size_t corners = backend.read(offsets + facets);
  using triple = std::array<std::uint64_t, 3>;
  auto fans = allocate<fan_triangle>(backend, corners - (2 * facets));
  hulls.facet_indices = on.template make<std::uint64_t>(corners);
  hulls.triangles = on.template make<triple>(fans.size());
  hulls.neighbours = on.template make<triple>(fans.size());
  const facet_writer writer{leads,
                            facet_of.data(),
                            points.indices.data(),
                            offsets,
                            hulls.facet_indices.data(),
                            reinterpret_cast<std::uint64_t*>(hulls.triangles.data()),
                            reinterpret_cast<std::uint64_t*>(hulls.neighbours.data()),
                            fans.data()};
  backend.for_each(side_count, [=] TAUT_LAMBDA(std::size_t s) { writer.write(s); }, 4);

  hulls.indices = on.template make<std::uint64_t>(traced.corners.size);
  std::uint64_t* const vertices = hulls.indices.data();
  for_each_member(backend, traced.corners, [=] TAUT_LAMBDA(std::size_t v, std::uint64_t k) {
    vertices[k] = writer.indices[v];
  });
  hulls.parts = on.template make<hull3_part>(groups.count);
  hull3_part* const parts = hulls.parts.data();
  const index_set set = traced.corners.set();
  backend.for_each(groups.count, [=] TAUT_LAMBDA(std::size_t g) {
    const auto first_facet = [&](std::size_t group) {
      return first_that(0, facets,
                        [&](std::size_t f) { return keys[f] >> 32 >= groups.begin(group); });
    };
    const std::uint64_t first = first_facet(g);
    const std::uint64_t end = first_facet(g + 1);
    parts[g] = {{set.count_before(groups.begin(g)), set.count_before(groups.begin(g + 1))},
                {first, end},
                {offsets[first] - (2 * first), offsets[end] - (2 * end)},
                seeds[g].dimension,
                0,
                0};
  });
  return fans;
}

}  // namespace taut::detail
