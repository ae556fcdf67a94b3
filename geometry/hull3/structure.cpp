#include <algorithm>
#include <tuple>
#include <vector>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/hull3.hpp>

namespace taut {
namespace detail {
namespace {

struct listed_side {
  std::array<std::uint64_t, 2> ends;  ///< Ascending.
  bool descends;
  std::uint64_t facet;
  std::uint64_t place;  ///< In facet_indices.
};

std::vector<listed_side> sorted_sides(const hull3& hull,
                                      const std::vector<std::uint64_t>& corners) {
  std::vector<listed_side> sides;
  sides.reserve(corners.size());
  for (std::size_t f = 0; f + 1 < hull.facet_offsets.size(); ++f) {
    for (std::uint64_t s = hull.facet_offsets[f]; s < hull.facet_offsets[f + 1]; ++s) {
      const std::uint64_t from = corners[s];
      const std::uint64_t to =
          corners[s + 1 < hull.facet_offsets[f + 1] ? s + 1 : hull.facet_offsets[f]];
      sides.push_back({{std::min(from, to), std::max(from, to)}, from > to, f, s});
    }
  }
  std::ranges::sort(sides, {},
                    [](const listed_side& s) { return std::pair{s.ends[0], s.ends[1]}; });
  return sides;
}

}  // namespace
}  // namespace detail

polytope_structure structure_of(const hull3& hull) {
  return detail::host_call([&] {
    polytope_structure found{hull.facet_indices, hull.triangles, {}, {}, {}};
    const auto localise = [&](std::uint64_t& index) {
      index = std::ranges::lower_bound(hull.indices, index) - hull.indices.begin();
    };
    std::ranges::for_each(found.facet_vertices, localise);
    for (auto& corners : found.triangles) {
      std::ranges::for_each(corners, localise);
    }
    if (hull.dimension == 1) {
      found.edges = {{0, 1}};
      found.edge_facets = {{no_neighbour, no_neighbour}};
    }
    found.facet_neighbours.resize(hull.facet_indices.size(), no_neighbour);
    const std::vector<detail::listed_side> sides = detail::sorted_sides(hull, found.facet_vertices);
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const detail::listed_side& own = sides[k];
      if (k == 0 || sides[k - 1].ends != own.ends) {
        found.edges.push_back(own.ends);
        found.edge_facets.push_back({no_neighbour, no_neighbour});
      } else {
        found.facet_neighbours[own.place] = sides[k - 1].facet;
        found.facet_neighbours[sides[k - 1].place] = own.facet;
      }
      found.edge_facets.back()[own.descends ? 1 : 0] = own.facet;
    }
    return found;
  });
}

}  // namespace taut
