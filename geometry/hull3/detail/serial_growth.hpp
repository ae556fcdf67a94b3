// Insertion by one host thread, which keeps a list of the points above each triangle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull3/detail/seeds.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>

namespace taut::detail {

class serial_growth {
 public:
  /// Takes over the conflicts of hulls that have just been seeded.
  serial_growth(cpu_backend& backend, growing_hulls& growing);

  /// Inserts the highest point above triangle t, which must have one.
  void insert(std::uint32_t t, bool at_random);

  /// Inserts every point that waits. Replaced triangles stay in the pool.
  void finish(const hull3_tuning& tuning);

 private:
  void enlist(mesh_index point, std::uint32_t triangle);

  cpu_backend* backend_;
  hull_pool* pool_;
  std::vector<mesh_index> first_;  ///< Of the points above each triangle.
  std::vector<mesh_index> next_;
  std::vector<std::uint32_t> retired_;
  std::uint32_t inserted_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace taut::detail
