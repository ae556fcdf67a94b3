#include <string>
#include <vector>

#include <taut/geometry/hull3.hpp>

namespace taut {

hull3 detail::cut_hull(const basic_polytope<memory_space::host>& all,
                       std::span<const hull3_part> parts, std::size_t group) {
  if (group >= parts.size()) {
    throw invalid_input{"hull: there are " + std::to_string(parts.size()) +
                            " groups, so none is number " + std::to_string(group),
                        group};
  }
  const hull3_part& part = parts[group];
  const auto cut = [](const auto& values, std::uint64_t begin, std::uint64_t end) {
    return host_call([&] { return std::vector(values.begin() + begin, values.begin() + end); });
  };
  const std::uint64_t first = all.facet_offsets[part.facets.begin];
  hull3 one;
  one.indices = cut(all.indices, part.indices.begin, part.indices.end);
  one.facet_offsets = cut(all.facet_offsets, part.facets.begin, part.facets.end + 1);
  one.facet_indices = cut(all.facet_indices, first, all.facet_offsets[part.facets.end]);
  one.planes = cut(all.planes, part.facets.begin, part.facets.end);
  one.triangles = cut(all.triangles, part.triangles.begin, part.triangles.end);
  one.neighbours = cut(all.neighbours, part.triangles.begin, part.triangles.end);
  one.dimension = part.dimension;
  one.area = part.area;
  one.volume = part.volume;
  for (std::uint64_t& offset : one.facet_offsets) {
    offset -= first;
  }
  for (auto& three : one.neighbours) {
    for (std::uint64_t& t : three) {
      t -= t == no_neighbour ? 0 : part.triangles.begin;
    }
  }
  return one;
}

}  // namespace taut
