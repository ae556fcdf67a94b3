// Reads points of any number, and holds only those that may be vertices of their hull.
#pragma once

#include <optional>

#include <taut/geometry/convex_hull.hpp>

#include "cli/backend_choice.hpp"
#include "cli/point_input.hpp"
#include "cli/stopwatch.hpp"
#include "io/write/density_grid.hpp"

namespace taut::cli {

/// With groups, it holds what may be a vertex of its group's hull. Of equal points the first is
/// held, so the hull of what is held has the rows that the hull of all would have.
class hull_stream final : public point_collector {
 public:
  /// Throws device_error if a GPU is demanded and there is none. With `pictured`, every 2D point is
  /// counted in `density`.
  explicit hull_stream(backend_choice backend, bool pictured = false);

  /// Reads the files, as the step "read".
  void read(const point_input& input, int highest_dimension, stopwatch& watch);

  /// Drops all that are no vertices of their own run's hull.
  void settle();

  /// The hull of the 2D points read. Its indices are places among those that are then held.
  hull2 plane_hull();

  void start(const io::point_layout& layout) override;
  std::optional<io::interior_sieve> sieve_for(const io::stored_points& sample) override;
  void prepare(io::point_chunk& read, io::point_chunk& ready) const override;
  void take(io::point_chunk& ready) override;

  /// The GPU, if one is demanded or the points held repay starting one; or else null.
  gpu* device();

  /// As many threads as the points held are worth.
  cpu& host();

  io::density_grid density;

 private:
  backend_choice backend_;
  bool pictured_;
  cpu host_;
  std::optional<gpu> device_;
  bool thins_chunks_ = false;
  std::size_t settled_ = 0;  ///< The points held after the last settling.
};

}  // namespace taut::cli
