#include "dataset/mesh_features.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <utility>

#include "io/write/long_text.hpp"
#include "places/sphere_mesh.hpp"

namespace taut::data {
namespace {

struct described_meshes {
  triangulation_groups found;
  std::vector<std::uint64_t> vertices{};  ///< Group by group.
  std::vector<std::size_t> vertex_offsets{};
};

/// Sorts the distinct points by their groups.
void list_vertices(const dataset& read, described_meshes& all) {
  const std::vector<std::int32_t>& vertex_of = all.found.all.vertex_of;
  const auto for_each_vertex = [&](auto use) {
    for (std::size_t place = 0; place < vertex_of.size(); ++place) {
      if (std::cmp_equal(vertex_of[place], place)) {
        use(place, read.grouped() ? read.points.labels[place] : 0);
      }
    }
  };
  all.vertex_offsets.resize(all.found.size() + 2);
  for_each_vertex(
      [&](std::size_t /*place*/, std::size_t group) { ++all.vertex_offsets[group + 2]; });
  std::partial_sum(all.vertex_offsets.begin(), all.vertex_offsets.end(),
                   all.vertex_offsets.begin());
  all.vertices.resize(all.vertex_offsets.back());
  for_each_vertex([&](std::size_t place, std::size_t group) {
    all.vertices[all.vertex_offsets[group + 1]++] = place;
  });
}

template <class Name>
io::long_list listed(io::simplex_list rows, Name name) {
  return {rows.size(), [rows, name](std::size_t t) {
            std::string text;
            io::append_indices(text, rows[t], ", ", name);
            return text;
          }};
}

/// The points that are no rows of a file: each one's index, and its coordinates.
io::property crossings_among(const dataset& read, std::span<const std::uint64_t> vertices) {
  const std::span added{std::ranges::lower_bound(vertices, read.count), vertices.end()};
  const auto item = [&read, added](std::size_t k) {
    std::string text = std::to_string(read.points.index(added[k]));
    for (int axis = 0; axis < read.dimension; ++axis) {
      text += ", " + read.text(added[k], axis);
    }
    return text;
  };
  return {"crossings", io::long_list{added.size(), item}, {}, std::to_string(added.size())};
}

io::feature mesh_feature(const dataset& read, const described_meshes& all, std::size_t group) {
  constexpr std::array shapes{"empty", "a point", "segments", "triangles", "tetrahedra"};
  const triangulation& whole = all.found.all;
  const bool exists = group < all.found.size();
  const int dimension = exists ? all.found.dimensions[group] : -1;
  const std::size_t first = all.found.offsets[group];
  const std::size_t count = exists ? all.found.offsets[group + 1] - first : 0;
  const auto own = [&](const index_rows& rows) {
    const std::size_t stride = rows.width != 0 ? rows.width : 3;
    return io::simplex_list{std::span{rows.values}.subspan(first * stride, count * stride), stride,
                            dimension + 1};
  };
  const auto row = [&read](std::uint64_t place) { return read.points.index(place); };
  const auto in_group = [first](std::int64_t t) {
    return t < 0 ? t : t - static_cast<std::int64_t>(first);
  };
  io::feature shape{
      .points = read.vertex_table(),
      .vertices = std::span{all.vertices}.subspan(
          all.vertex_offsets[group], all.vertex_offsets[group + 1] - all.vertex_offsets[group]),
      .properties = read.first_properties(group),
      .caption = fmt::format("{} simplices", count),
      .mesh = own(whole.simplices),
      .chart =
          read.geographic && whole.walls.empty() ? std::optional{places::chart{}} : std::nullopt};
  shape.properties.insert(
      shape.properties.end(),
      {{"distinct", shape.vertices.size()},
       {"dimension", dimension, {}, fmt::format("{} ({})", dimension, shapes.at(dimension + 1))},
       {"simplices", listed(shape.mesh, row), std::vector<std::string>{"simplices"}},
       {"neighbours", listed(own(whole.neighbours), in_group)}});
  if (read.has_weights()) {
    shape.properties.push_back(hidden_rows(read, whole.vertex_of));
  }
  if (read.points.size() > read.count) {
    shape.properties.push_back(crossings_among(read, shape.vertices));
  }
  return shape;
}

}  // namespace

any_executor executor_for_mesh(std::size_t points, executors& on, int dimension) {
  // Starting CUDA takes about as long as the CPU's cores need for so many.
  return on.pick(points >= (dimension == 2 ? 5'000'000U : 1'000'000U));
}

triangulation_groups as_one_group(triangulation mesh) {
  triangulation_groups found{.offsets = {0, mesh.simplices.size()}, .dimensions = {mesh.dimension}};
  found.all = std::move(mesh);
  return found;
}

io::property hidden_rows(const dataset& read, std::span<const std::int32_t> vertex_of) {
  io::numeral_list rows;
  for (std::size_t place = 0; place < vertex_of.size(); ++place) {
    if (vertex_of[place] < 0) {
      rows.items.emplace_back(read.points.index(place));
    }
  }
  const std::string count = std::to_string(rows.items.size());
  return {"hidden", std::move(rows), {}, count};
}

triangulation_groups triangulate(const dataset& read, any_executor executor, int dimension,
                                 const delaunay_options& options) {
  if (read.geographic) {
    return places::sphere_meshes(executor, read.nearest(), read.dimension, read.points.labels,
                                 read.group_count(), options);
  }
  const any_host_points points = first_axes(read.exact(), dimension);
  if (read.has_weights()) {
    return as_one_group(weighted_delaunay(executor, points, read.values, options));
  }
  return read.grouped()
             ? delaunay_by_label(executor, points, read.points.labels, options)
             : delaunay_groups(executor, points, std::array{std::size_t{0}, points.size}, options);
}

io::feature_set mesh_features(const dataset& read, triangulation_groups found) {
  const auto meshes = std::make_shared<described_meshes>(std::move(found));
  list_vertices(read, *meshes);
  io::feature_set all = read.features();
  all.has_meshes = true;
  all.density = nullptr;
  all.sample = {};
  all.heading += fmt::format(", with {} simplices in all", meshes->found.all.simplices.size());
  all.captions[0] += fmt::format(" Simplices: {}.", meshes->found.all.simplices.size());
  all.at = [&read, meshes](std::size_t group) { return mesh_feature(read, *meshes, group); };
  return all;
}

}  // namespace taut::data
