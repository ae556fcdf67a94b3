// The back end under test, behind calls that take and give host data. One suite thus serves all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <taut/core/detail/test_backend.hpp>
#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>
#include <taut/geometry/predicates.hpp>

namespace taut::testing {

enum class backend_kind : std::uint8_t { cpu, gpu, test };

/// Tuning under which a few dozen points already take the paths meant for millions.
constexpr detail::hull2_tuning eager_tuning{.cull_threshold = 8,
                                            .sample_ratio = 4,
                                            .small_sample = 8,
                                            .later_sample = 4096,
                                            .survivor_ratio = 8,
                                            .sorting = {.capacity = 1024, .merged_tiles = 2},
                                            .pruned_points = 0,
                                            .exact_cull_threshold = 16,
                                            .exact_sample_ratio = 2,
                                            .short_ring = 8};

template <coordinate T>
struct test_batch {
  std::vector<point2<T>> a;
  std::vector<point2<T>> b;
  std::vector<point2<T>> c;
};

struct batch_result {
  std::vector<sign> signs;
  stage_counts counts;
};

/// How the points lie in the back end's memory during a call.
enum class layout : std::uint8_t { interleaved, columns, misaligned };

class subject {
 public:
  /// Makes this the one that `current` gives. Throws device_error for "gpu" without one.
  subject(const std::string& backend, bool brief);
  subject(const subject&) = delete;
  subject& operator=(const subject&) = delete;
  ~subject();

  static subject& current();

  /// The exit status that CTest reports as skipped.
  static constexpr int skipped = 77;

  /// Ends the run with that status. Catch2 2 cannot skip one test.
  [[noreturn]] static void skip_all(const char* reason);

  [[nodiscard]] backend_kind kind() const { return kind_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Whether tests should take only a few cases of each kind, for a tool that slows every launch.
  [[nodiscard]] bool brief() const { return brief_; }

  /// Whether to pass over a case in a loop: when brief, all but every `period`th one that asks.
  bool skips(unsigned period) { return brief_ && ++asked_ % period != 0; }

  /// Throws unless the GPU is under test.
  gpu& device();

  /// By the public call; with `tuning`, by the Call behind it.
  template <coordinate T>
  hull2 hull(const std::vector<point2<T>>& points,
             const std::optional<detail::hull2_tuning>& tuning = {},
             layout shape = layout::interleaved);

  template <coordinate T>
  batch_result orientations(const test_batch<T>& tests, arithmetic system = arithmetic::automatic,
                            layout shape = layout::interleaved);

  /// The most scratch memory that the last `hull` used.
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_bytes_; }

 private:
  std::string name_;
  bool brief_;
  backend_kind kind_ = backend_kind::cpu;
  cpu host_;
  std::optional<gpu> device_;
  std::uint64_t calls_ = 0;
  unsigned asked_ = 0;
  std::size_t scratch_bytes_ = 0;
};

}  // namespace taut::testing
