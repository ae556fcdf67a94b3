// Triangulations on their way to Python, and back.
#pragma once

#include <taut/geometry/delaunay.hpp>

#include "python/native/executor.hpp"

namespace taut::python {

/// With no simplices, rows keep the width that they would have.
template <memory_space Space>
owned_array index_table(const memory<Space>& in, basic_index_rows<Space> rows, int usual_width) {
  return in.template result<std::int32_t>(std::move(rows.values),
                                          rows.width != 0 ? rows.width : usual_width);
}

/// Of points with so many coordinates.
template <memory_space Space>
void add_meshes(const memory<Space>& in, basic_triangulation_groups<Space> found, int space,
                named_results& results) {
  results.emplace_back("dimension", found.all.dimension);
  results.emplace_back("simplices", index_table(in, std::move(found.all.simplices), space + 1));
  results.emplace_back("neighbours", index_table(in, std::move(found.all.neighbours), space + 1));
  results.emplace_back("hull", index_table(in, std::move(found.all.hull), space));
  results.emplace_back("vertex_of",
                       in.template result<std::int32_t>(std::move(found.all.vertex_of)));
  if (!found.all.walls.empty()) {
    results.emplace_back("walls", in.template result<std::uint8_t>(std::move(found.all.walls)));
  }
  results.emplace_back("offsets", in.result(std::move(found.offsets)));
  results.emplace_back("dimensions", in.template result<std::int32_t>(std::move(found.dimensions)));
}

/// Requires contiguous int32.
template <memory_space Space>
any_simplices<Space> mesh_of(const array& simplices, const array& neighbours, std::size_t points) {
  return {items_of<Space, std::int32_t>(simplices), items_of<Space, std::int32_t>(neighbours),
          static_cast<int>(simplices.shape(1)), points};
}

}  // namespace taut::python
