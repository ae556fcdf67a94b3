// From geometries that a module decodes to points. `place` gives the start of a message.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/modules/layers.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

using place_namer = std::function<std::string()>;

/// Adds one geometry to the list, and returns its SRID or 0. Throws file_error.
std::uint32_t add_wkb(std::string_view wkb, position_list& positions, const place_namer& place);

/// Adds as many of x, y and z as the chunk's points have. Returns false if it is skipped instead.
bool add_position(std::span<const double, 3> position, const read_options& options,
                  point_chunk& chunk, const place_namer& place);

/// Starts the parts of the positions from `first` up to `end`, which are to be the chunk's next
/// rows.
void add_parts(const position_list& positions, std::size_t first, std::size_t end,
               point_chunk& chunk);

/// The system that an SRID names, which is none for 0.
std::string system_of_srid(std::string_view srid);

}  // namespace taut::io
