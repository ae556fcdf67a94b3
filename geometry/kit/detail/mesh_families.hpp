// Seeded points that are hard to triangulate, for generate.hpp. Each has a 2D and a 3D form.
#pragma once

#include <span>

#include <taut/geometry/kit/detail/point_families.hpp>

namespace taut::families {

struct mesh_family {
  const char* name;
  const char* description;
  space_point (*make)(const draw& d, int dimension);  ///< In 2D its z is dropped.
};

std::span<const mesh_family> mesh_families();

}  // namespace taut::families
