// The hull or the triangulation that `taut verify` is given.
#pragma once

#include <cstdint>
#include <vector>

#include "cli/commands.hpp"

namespace taut::cli {

/// A ring, a set of vertices, or the corners of triangles or tetrahedra.
struct claimed_hull {
  /// Rows of the input. With `vertices`, a mesh's corners, as places among those.
  std::vector<std::int64_t> indices{};

  data::dataset vertices{};
  bool is_mesh = false;
  bool is_delaunay = false;  ///< The indices are then the corners of simplices.
};

/// For these points. Throws file_error.
claimed_hull read_claimed_hull(const verify_command& command, const data::dataset& points);

}  // namespace taut::cli
