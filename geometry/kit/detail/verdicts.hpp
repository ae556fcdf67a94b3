// What the checks of 2D and 3D hulls share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/kit/verify.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>

namespace taut::detail {

using any_executor = host_memory_tag::executor;

inline cpu& cores_of(any_executor executor) {
  return executor.host != nullptr ? *executor.host : executor_access::host(*executor.device);
}

inline cpu_backend& host_of(any_executor executor) {
  return executor_access::backend(cores_of(executor));
}

/// Throws invalid_input for the first `what` of which is_finite(i) is false.
template <class Finite>
void require_each_finite(cpu_backend& backend, std::size_t count, const char* what,
                         Finite is_finite) {
  first_index fault;
  backend.for_each(count, [&](std::size_t i) {
    if (!is_finite(i)) {
      fault.report(i);
    }
  });
  if (fault.found()) {
    throw_non_finite("verify_hull", what, fault.index());
  }
}

inline hull_verdict stranger_at(std::size_t place) {
  return {.fault = hull_fault::not_an_input_point, .vertex = place, .redundant = {}};
}

template <class Vertices, class Hull, class Points>
void blame_first_outside(any_executor executor, const Vertices& vertices, const Hull& hull,
                         const Points& queries, hull_verdict& verdict) {
  std::vector<sign> places(queries.size);
  host_memory_tag::visit(executor, [&](auto& on) { locate(on, vertices, hull, queries, places); });
  if (const auto outside = std::ranges::find(places, sign::negative); outside != places.end()) {
    verdict.fault = hull_fault::point_outside;
    verdict.point = outside - places.begin();
  }
}

}  // namespace taut::detail
