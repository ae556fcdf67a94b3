// How points in host memory get to a GPU.
#pragma once

#include <algorithm>
#include <cstddef>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/points/detail/point_array.hpp>

namespace taut::detail {

/// How many independent items of host input cross the bus at a time. More would be no faster.
inline std::size_t upload_chunk(const gpu& executor, std::size_t item_bytes) {
  constexpr std::size_t enough = std::size_t{192} << 20;
  return std::max(std::min(executor.memory_budget(), enough) / item_bytes, std::size_t{1});
}

/// The copies are interleaved.
point_array upload(uploader& up, const point_array& points);
integer_array upload(uploader& up, integer_array integers);

}  // namespace taut::detail
