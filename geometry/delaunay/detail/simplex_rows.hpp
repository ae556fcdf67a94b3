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

  [[nodiscard]] TAUT_INLINE std::int32_t corner(std::size_t t, int k) const {
    return simplices[(t * width) + k];
  }
  [[nodiscard]] TAUT_INLINE std::int32_t neighbour(std::size_t t, int k) const {
    return neighbours[(t * width) + k];
  }

  /// Of a point among a simplex's corners, or else `width`.
  [[nodiscard]] TAUT_INLINE int place_of(std::size_t t, std::int32_t point) const {
    return place_in(simplices + (t * width), width, point);
  }

  /// The place among a simplex's neighbours of one that it has.
  [[nodiscard]] TAUT_INLINE int place_facing(std::size_t t, std::size_t other) const {
    return place_in(neighbours + (t * width), width - 1, static_cast<std::int32_t>(other));
  }

  [[nodiscard]] simplex_rows uploaded(uploader& up) const {
    return {up(std::span{simplices, count * width}).data(),
            up(std::span{neighbours, count * width}).data(), count, width, points};
  }

 private:
  /// No read waits for the one before it.
  TAUT_INLINE static int place_in(const std::int32_t* row, int size, std::int32_t sought) {
    int found = size;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 3; k >= 0; --k) {
      found = k < size && row[k] == sought ? k : found;
    }
    return found;
  }
};

}  // namespace taut::detail
