#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/fence.hpp>

namespace taut::detail {

/// Points tested at a time: 16 KB, so that the survivors are still in the first cache when copied.
constexpr std::size_t cull_block_points = 1024;

/// fence::encloses on the CPU's widest vectors, for up to cull_block_points interleaved doubles.
/// Writes the positions of the points that it does not enclose, and returns their number.
std::size_t cull_block(const double* points, std::size_t count, const fence_frame<double>& frame,
                       const fence& bounds, std::uint16_t* outside);

}  // namespace taut::detail
