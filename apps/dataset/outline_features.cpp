#include <algorithm>
#include <memory>
#include <numeric>
#include <ranges>
#include <utility>

#include "dataset/region_features.hpp"
#include "io/write/long_text.hpp"
#include "places/sphere_regions.hpp"

namespace taut::data {
namespace {

struct group_outline : places::ground_outline {
  std::vector<std::uint64_t> vertices{};  ///< Of a solid, ascending.
};

/// Of the points at some places, which its indices then are.
group_outline outline_of(const dataset& read, any_executor on,
                         std::span<const std::uint64_t> chosen, const outline_request& request) {
  const point_buffer some = read.grouped() ? gather(on, read.exact(), chosen) : point_buffer{};
  const any_host_points points = read.grouped() ? some.view() : read.exact();
  group_outline found;
  if (read.geographic && read.system) {
    found = {places::sphere_outline(
        on, *read.system, places::all_degrees(nearest_doubles(on, points), read.dimension),
        request.radius, request.ratio)};
  } else {
    const triangulation mesh = delaunay(on, points);
    found.rings = request.ratio ? concave_hull(on, points, mesh, *request.ratio)
                                : alpha_shape(on, points, mesh, request.radius);
    found.area = static_cast<double>(
        std::accumulate(found.rings.sizes.begin(), found.rings.sizes.end(), 0.0L));
  }
  found.rings.part_of = {};
  for (std::int32_t& corner : found.rings.indices) {
    corner = read.grouped() ? static_cast<std::int32_t>(chosen[corner]) : corner;
  }
  if (read.dimension == 3 && !read.geographic) {
    found.vertices.assign(found.rings.indices.begin(), found.rings.indices.end());
    std::ranges::sort(found.vertices);
    found.vertices.erase(std::ranges::unique(found.vertices).begin(), found.vertices.end());
  }
  return found;
}

io::feature outline_feature(const dataset& read, const group_outline& own, std::size_t group,
                            const outline_request& request) {
  const bool is_solid = read.dimension == 3 && !read.geographic;
  const outline& rings = own.rings;
  const auto row = [&read, &rings](std::size_t k) { return read.points.index(rings.indices[k]); };
  io::feature shape{.points = read.geographic ? table_of_doubles(own.drawn) : read.vertex_table(),
                    .vertices = own.vertices,
                    .properties = read.first_properties(group, true),
                    .caption = fmt::format("{} {}", is_solid ? "volume" : "area", own.area)};
  if (request.ratio) {
    shape.properties.push_back({"ratio", *request.ratio});
  } else {
    shape.properties.push_back(
        {"alpha",
         rings.radius,
         {},
         fmt::format("{}{}", rings.radius,
                     request.radius ? "" : ", chosen from the points' spacing")});
  }
  shape.properties.push_back({is_solid ? "volume" : "area", own.area});
  if (is_solid) {
    shape.mesh = {request.level == detail_level::surfaces ? std::span{rings.indices}
                                                          : std::span<const std::int32_t>{},
                  3, 3};
    const auto triangle = [row](std::size_t t) {
      return fmt::format("{}, {}, {}", row(3 * t), row((3 * t) + 1), row((3 * t) + 2));
    };
    shape.properties.insert(shape.properties.end(),
                            {{"solids", rings.size()},
                             {"triangles", io::long_list{rings.indices.size() / 3, triangle},
                              std::vector<std::string>{"triangles"}}});
    return shape;
  }
  const io::region_view region{rings.offsets, rings.ring_offsets, rings.indices};
  shape.region = read.geographic ? io::region_view::of(own.drawn, 0) : region;
  shape.properties.insert(shape.properties.end(), {{"polygons", polygon_list(region, row),
                                                    std::vector<std::string>{"polygons"}},
                                                   {"holes", rings.offsets.back() - rings.size()}});
  return shape;
}

}  // namespace

io::long_list polygon_list(io::region_view region, std::function<std::uint64_t(std::size_t)> name) {
  return {region.size(), [region, name = std::move(name)](std::size_t p) {
            std::string text;
            for (std::size_t r = region.polygons[p]; r < region.polygons[p + 1]; ++r) {
              io::append_indices(text += text.empty() ? "[" : ", [",
                                 std::views::iota(region.rings[r], region.rings[r + 1]), ", ",
                                 name);
              text += ']';
            }
            return text;
          }};
}

io::feature_set outline_features(const dataset& read, any_executor on,
                                 const outline_request& request) {
  // One more group, with no points, tells the properties' names.
  std::vector<std::vector<std::uint64_t>> members(read.group_count() + 1);
  for (std::size_t place = 0; read.grouped() && place < read.points.size(); ++place) {
    members[read.points.labels[place]].push_back(place);
  }
  const auto found = std::make_shared<std::vector<group_outline>>(members.size());
  found->back().rings = {.offsets = {0}, .ring_offsets = {0}};
  found->back().drawn.offsets = {0, 0};
  for (std::size_t group = 0; group < read.group_count(); ++group) {
    (*found)[group] = outline_of(read, on, members[group], request);
  }
  io::feature_set all = read.features();
  all.dimension = read.geographic ? 2 : read.dimension;
  all.has_outlines = all.dimension == 2;
  all.is_one_shape = !read.grouped() && all.has_outlines;
  all.has_meshes = request.level == detail_level::surfaces;
  if (!read.grouped() && !request.ratio) {
    all.captions[0] += fmt::format(" Alpha: {}.", found->front().rings.radius);
  }
  all.at = [&read, found, request](std::size_t group) {
    return outline_feature(read, (*found)[group], group, request);
  };
  return all;
}

}  // namespace taut::data
