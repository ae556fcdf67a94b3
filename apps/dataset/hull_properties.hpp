// What the features of 2D and 3D hulls share.
#pragma once

#include <taut/geometry/measure.hpp>

#include "dataset/charted_points.hpp"
#include "dataset/executors.hpp"

namespace taut::data {

/// With the properties that every hull has.
io::feature hull_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                         std::span<const std::uint64_t> vertices, int dimension);

io::property backend_of(const executors& on, const dataset& read);

struct measured_hulls {
  hull2_groups rings;
  std::vector<hull_measures> measures;
};

/// Of x and y.
measured_hulls rings_of(const dataset& read, const charted_points& plane, any_executor executor,
                        bool all_measures);

/// A table has it in column_x and so on. A shape with no vertices has none.
io::property position_property(const io::feature& shape, const std::string& name,
                               const std::string& column, std::span<const double> position);

void add_centroid(io::feature& shape, std::span<const double> centroid);
void add_diameter(io::feature& shape, double diameter, std::span<const std::uint64_t, 2> ends);
void add_ball(io::feature& shape, int dimension, const enclosing_ball& ball);

}  // namespace taut::data
