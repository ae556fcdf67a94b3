// How a mesh numbers its points, simplices and facets.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>

namespace taut::detail {

/// A place in an array of points.
using mesh_index = std::uint32_t;

constexpr std::uint32_t nowhere = ~std::uint32_t{0};

/// Facet k of simplex t has the number 4 t + k. Its twin is the same facet of the neighbour.
using half_facet = std::uint32_t;

constexpr std::size_t most_simplices = (std::size_t{1} << 30) - 1;

}  // namespace taut::detail
