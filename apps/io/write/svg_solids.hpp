// Solids in a picture. They are shaded, and seen from above and to one side with z upwards.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/write/features.hpp"
#include "io/write/svg_plot.hpp"

namespace taut::io {

/// Where the picture has the points at these places.
std::vector<point2<double>> solid_on_screen(std::span<const double> coordinates,
                                            std::span<const std::uint64_t> places);

/// Of its vertices' mean, towards the viewer.
double depth_of(const feature& shape);

std::string solid_colour(std::size_t hue);

/// One of `count` solids.
void draw_solid(output_file& out, const svg_plot& plot, const feature& shape, std::size_t hue,
                std::size_t count, std::string_view tooltip);

}  // namespace taut::io
