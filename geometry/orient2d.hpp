// The exact orientation of three points: the sign of det[b - a; c - a], positive when a, b, c turn
// counter-clockwise and zero when they are collinear.
#pragma once

#include <cstdint>
#include <span>

#include <taut/core/cpu.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/gpu.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/point_view.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>
#include <taut/geometry/predicates/detail/triples.hpp>
#include <taut/geometry/predicates/orientation.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut {

/// One test, on the host or from any thread of a kernel. It needs no set-up and no linking.
/// Requires finite coordinates; on others it returns some sign and does no harm.
template <coordinate T = double>
[[nodiscard]] TAUT_INLINE sign orient2d(point2<T> a, point2<T> b, point2<T> c) {
  return detail::orientation(a, b, c);
}

/// signs[i] = orient2d(a[i], b[i], c[i]) for every i. Returns how many tests each stage decided.
///
/// Throws invalid_input if the lengths differ, or if a coordinate is NaN or infinite: the error
/// then names the first such test, and `signs` holds no meaningful values.
template <host_points2 A, host_points2 B, host_points2 C>
stage_counts orient2d(cpu& executor, const A& a, const B& b, const C& c, std::span<sign> signs,
                      arithmetic system = arithmetic::automatic) {
  using detail::view_layout;
  const detail::triples tests{view_layout(a), view_layout(b), view_layout(c)};
  return detail::orient2d_on_host(executor, tests, signs, system);
}

/// The same on the GPU, for points and signs in device memory. Waits for the stream.
template <device_points2 A, device_points2 B, device_points2 C>
stage_counts orient2d(gpu& executor, const A& a, const B& b, const C& c, device_span<sign> signs,
                      arithmetic system = arithmetic::automatic) {
  using detail::view_layout;
  const detail::triples tests{view_layout(a), view_layout(b), view_layout(c)};
  return detail::orient2d_on_device(executor, tests, signs, system);
}

/// The same on the GPU, for points and signs in host memory, which cross the bus in chunks.
template <host_points2 A, host_points2 B, host_points2 C>
stage_counts orient2d(gpu& executor, const A& a, const B& b, const C& c, std::span<sign> signs,
                      arithmetic system = arithmetic::automatic) {
  using detail::view_layout;
  const detail::triples tests{view_layout(a), view_layout(b), view_layout(c)};
  return detail::orient2d_from_host(executor, tests, signs, system);
}

/// Queues the tests on the executor's stream and returns at once. `status` is one word: it becomes
/// 0, or 1 plus the index of the first test with a NaN or infinite coordinate.
template <device_points2 A, device_points2 B, device_points2 C>
void orient2d_async(gpu& executor, const A& a, const B& b, const C& c, device_span<sign> signs,
                    device_span<std::uint64_t> status, arithmetic system = arithmetic::automatic) {
  using detail::view_layout;
  const detail::triples tests{view_layout(a), view_layout(b), view_layout(c)};
  detail::queue_orient2d(executor, tests, signs, status, system);
}

}  // namespace taut
