#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/cpu.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/detail/strided_points.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut::detail {

/// The input of a batch of orientation tests.
template <any_coordinate T>
struct triples {
  strided_points<T> a;
  strided_points<T> b;
  strided_points<T> c;
};

template <any_coordinate T>
triples(strided_points<T>, strided_points<T>, strided_points<T>) -> triples<T>;

// The compiled calls behind orient2d.hpp.

template <any_coordinate T>
stage_counts orient2d_on_host(cpu& executor, const triples<T>& tests, std::span<sign> signs,
                              arithmetic system);

template <any_coordinate T>
stage_counts orient2d_from_host(gpu& executor, const triples<T>& tests, std::span<sign> signs,
                                arithmetic system);

template <any_coordinate T>
stage_counts orient2d_on_device(gpu& executor, const triples<T>& tests, device_span<sign> signs,
                                arithmetic system);

template <any_coordinate T>
void queue_orient2d(gpu& executor, const triples<T>& tests, device_span<sign> signs,
                    device_span<std::uint64_t> status, arithmetic system);

#define TAUT_INSTANTIATE_HOST_CALLS(T)                                                          \
  template stage_counts orient2d_on_host(cpu&, const triples<T>&, std::span<sign>, arithmetic); \
  template stage_counts orient2d_from_host(gpu&, const triples<T>&, std::span<sign>, arithmetic);

#define TAUT_INSTANTIATE_DEVICE_CALLS(T)                                               \
  template stage_counts orient2d_on_device(gpu&, const triples<T>&, device_span<sign>, \
                                           arithmetic);                                \
  template void queue_orient2d(gpu&, const triples<T>&, device_span<sign>,             \
                               device_span<std::uint64_t>, arithmetic);

}  // namespace taut::detail
