// A finished triangulation, as later calls take it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/points/detail/checks.hpp>

namespace taut::detail {

struct simplex_rows {
  const std::int32_t* simplices;
  const std::int32_t* neighbours;
  std::size_t count;
  int width;
  std::size_t points;

  /// Throws invalid_input unless the arrays make whole rows.
  template <memory_space Space>
  static simplex_rows of(const char* name, const any_simplices<Space>& mesh) {
    const std::size_t size = mesh.simplices.size();
    require_as_many(name, size, "corners", mesh.neighbours.size(), "neighbours");
    if (size != 0 && (mesh.width < 1 || mesh.width > 4 || size % mesh.width != 0)) {
      throw invalid_input{name +
                          std::string{": the corners must make whole simplices, of 1 to 4 each"}};
    }
    return {mesh.simplices.data(), mesh.neighbours.data(), size == 0 ? 0 : size / mesh.width,
            mesh.width, mesh.points};
  }

  [[nodiscard]] simplex_rows uploaded(uploader& up) const {
    return {up(std::span{simplices, count * width}).data(),
            up(std::span{neighbours, count * width}).data(), count, width, points};
  }
};

}  // namespace taut::detail
