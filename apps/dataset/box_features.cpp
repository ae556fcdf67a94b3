// A dataset's bounding boxes, described for the writers.
#include <taut/geometry/bounds.hpp>
#include <taut/geometry/convex_hull.hpp>

#include "dataset/charted_points.hpp"
#include "dataset/hull_features.hpp"

namespace taut::data {
namespace {

/// Corner c is the high one on the axes of its set bits.
struct box_shape {
  bounding_box box;
  std::vector<double> nearest{};
  std::vector<std::uint64_t> ring{};
  hull3 solid{};

  [[nodiscard]] std::uint64_t place(std::uint64_t corner, int axis) const {
    return (corner >> axis) % 2 == 0 ? box.lowest[axis] : box.highest[axis];
  }
};

io::feature box_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                        const bounding_box& box) {
  const auto own = std::make_shared<box_shape>(box);
  const int axes = read.dimension;
  const int corners = box.lowest[0] == bounding_box::none ? 0 : 1 << axes;
  std::vector<point3<double>> unit(corners);  // Flat where the box is, and so of the same faces.
  for (int k = 0; k < corners * axes; ++k) {
    const std::uint64_t place = own->place(k / axes, k % axes);
    own->nearest.push_back(read.nearest()[(place * axes) + (k % axes)]);
    point3<double>& corner = unit[k / axes];
    *std::array{&corner.x, &corner.y, &corner.z}.at(k % axes) =
        place == box.lowest[k % axes] ? 0 : 1;
  }
  cpu host{1};
  own->solid = convex_hull(host, unit);
  const auto facet = own->solid.dimension == 2 ? own->solid.facet(0) : own->solid.indices;
  own->ring.assign(facet.begin(), facet.end());

  const auto text = [&read, own](std::uint64_t corner, int axis) {
    return read.text(own->place(corner, axis), axis);
  };
  io::feature shape{.points = {.nearest = own->nearest,
                               .text = text,
                               .dimension = axes,
                               .to_scale = !read.decimals},
                    .vertices = axes == 2 ? own->ring : own->solid.indices,
                    .solid = axes == 2 ? nullptr : &own->solid,
                    .properties = read.first_properties(group),
                    .chart = chart};
  for (const auto& [name, corner] : {std::pair{"min", 0}, {"max", corners - 1}}) {
    io::numeral_list numbers;
    std::vector<std::string> columns;
    for (int axis = 0; axis < axes; ++axis) {
      numbers.items.emplace_back(corners == 0 ? "" : text(corner, axis));
      columns.push_back(fmt::format("{}_{}", name, "xyz"[axis]));
    }
    shape.properties.push_back({name, numbers, columns});
  }
  return shape;
}

}  // namespace

io::feature_set box_features(const dataset& read, executors& on) {
  const auto plane = std::make_shared<charted_points>(read, false);
  const auto boxes = std::make_shared<std::vector<bounding_box>>(
      read.grouped() ? bounds_by_label(on.pick(), plane->exact(), read.points.labels).boxes
                     : std::vector{bounds(on.pick(), plane->exact())});
  boxes->push_back(bounds(on.pick(), read.exact().slice(0, 0)));
  io::feature_set all = read.features();
  all.at = [&read, plane, boxes](std::size_t g) {
    return box_feature(read, g, plane->chart(g), boxes->at(g));
  };
  return all;
}

}  // namespace taut::data
