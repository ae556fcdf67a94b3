// Where a call on hulls' vertices runs. Only the vertices cross the bus, and those in a frame
// become wide integers on the host.
#pragma once

#include <array>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/mesh/detail/site_reader.hpp>

namespace taut::detail {

/// Wide points must lie in host memory, and be just the vertices.
struct vertex_arguments {
  const char* name;
  point_array points;
  hull_list hulls;
  int twos = 0;  ///< Of the unit of wide points.

  /// A call hides this if it cannot take all wide vertices.
  static void require_in_range(const point_buffer& /*exact*/) {}
};

/// `Call` derives from vertex_arguments.
template <class Call, memory_space Space>
result_in<Call, Space> of_vertices(executor_for<Space> executor, const char* name,
                                   const any_points<Space>& points, const hull_list& hulls) {
  return host_call([&]() -> result_in<Call, Space> {
    require_binary(name, points.frame);
    cpu& cores = cores_of(executor);
    gpu* const device = any_executor{executor}.device();
    const bool is_plain = !points.is_wide() && points.frame.is_plain();
    try {
      if constexpr (Space == memory_space::device) {
        if (is_plain) {
          return run_on_gpu(executor, Call{{name, points, hulls}});
        }
      } else if (is_plain && device == nullptr) {
        return run_on_cpu(cores, Call{{name, points, hulls}});
      } else if (is_plain) {
        const kept_hulls kept = kept_hulls::of<Space>(executor, name, points, hulls);
        uploader up{*device};
        return run_on_gpu(*device,
                          Call{{name, upload(up, kept.vertices.view()), kept.uploaded(up)}})
            .to_host();
      }
    } catch (const exceeds_device&) {  // NOLINT(bugprone-empty-catch): the host goes on.
    }
    const kept_hulls kept = kept_hulls::of<Space>(executor, name, points, hulls);
    const point_buffer exact =
        is_plain ? kept.vertices : as_wide(cores, std::array{kept.vertices.view()});
    Call::require_in_range(exact);
    return placed<Space>(
        executor, run_on_cpu(cores, Call{{name, exact.view(), kept.list(), exact.frame.twos}}));
  });
}

}  // namespace taut::detail
