// One description of what a command has found, which every format's writer takes: shapes with
// properties. A result that can be said this way is written in each format that suits it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <taut/geometry/hull3.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/regions.hpp>

#include "io/modules/layers.hpp"
#include "io/modules/projections.hpp"
#include "io/write/density_grid.hpp"
#include "places/charts.hpp"

namespace taut::io {

/// The points that a shape's indices name.
struct vertex_table {
  std::span<const double> nearest;  ///< The doubles nearest to their coordinates, for pictures.
  /// A coordinate in full, so that it reads back as what it was.
  std::function<std::string(std::uint64_t place, int axis)> text;
  /// A point's index in the input. Without it, the points are none of the input's.
  std::function<std::uint64_t(std::uint64_t place)> row{};
  std::vector<std::string> field_names{};
  std::function<std::vector<std::string>(std::uint64_t place)> fields{};
  int dimension = 2;
  bool to_scale = true;  ///< Or else `nearest` only has their shape: shifted and scaled.

  /// Of doubles that are none of the input's points. It refers to them.
  static vertex_table of(std::span<const double> coordinates, int dimension);

  [[nodiscard]] std::uint64_t index(std::uint64_t place) const { return row ? row(place) : place; }
};

/// A number as it is written; with no text, one that is missing or too large for a double.
struct numeral {
  std::string text;
  bool is_whole = false;  ///< By its type.

  numeral() = default;
  numeral(double value);
  numeral(std::uint64_t value) : text{std::to_string(value)}, is_whole{true} {}
  numeral(int value) : text{std::to_string(value)}, is_whole{true} {}
  explicit numeral(std::string spelled) : text{std::move(spelled)} {}
};

/// A few numbers, which a table has in a column each. JSON nests them `width` at a time, unless it
/// is 0.
struct numeral_list {
  std::vector<numeral> items;
  std::size_t width = 0;
};

struct plain_text {
  std::string text;
};

/// The shape's vertices, by their indices. A table has their number.
struct vertex_indices {};

/// Many lists, such as triangles, which only JSON has in full. A table may have their number.
struct long_list {
  std::size_t count;
  std::function<std::string(std::size_t)>
      item;  ///< Its numbers, between commas. Any thread may call it.
};

struct property {
  std::string name;
  /// With none, it is only a line of the summary.
  std::variant<std::monostate, numeral, numeral_list, plain_text, vertex_indices, long_list,
               std::vector<property>>
      value{};
  /// Its columns in a table. By default one of its own name, but none for a list.
  std::optional<std::vector<std::string>> columns{};
  /// What the summary says of it, if that is not just its cells. Empty words leave it out.
  std::optional<std::string> words{};
};

/// A triangulation's simplices, by the places of their corners.
struct simplex_list {
  std::span<const std::int32_t> corners{};
  std::size_t stride = 1;  ///< From one simplex to the next.
  int width = 0;           ///< The corners of each.

  [[nodiscard]] std::size_t size() const { return corners.size() / stride; }
  [[nodiscard]] std::span<const std::int32_t> operator[](std::size_t t) const {
    return corners.subspan(t * stride, width);
  }
};

/// Polygons with holes, as in an `outline`. The indices are places.
struct region_view {
  std::span<const std::uint64_t> polygons;  ///< Each one's first ring, and then their end.
  std::span<const std::uint64_t> rings;
  std::span<const std::int32_t> indices;

  static region_view of(const region_map& map, std::size_t k) {
    return {std::span{map.polygon_offsets}.subspan(map.offsets[k],
                                                   map.offsets[k + 1] - map.offsets[k] + 1),
            map.ring_offsets, map.indices};
  }

  [[nodiscard]] std::size_t size() const { return polygons.size() - 1; }

  /// Those of the rings from `first` up to `last`.
  [[nodiscard]] std::span<const std::int32_t> corners(std::size_t first, std::size_t last) const {
    return indices.subspan(rings[first], rings[last] - rings[first]);
  }
  [[nodiscard]] std::span<const std::int32_t> corners() const {
    return corners(polygons.front(), polygons.back());
  }
};

/// A convex polygon or polytope, a triangulation, or a region; of any lower dimension too.
struct feature {
  vertex_table points;
  std::span<const std::uint64_t> vertices{};  ///< A polygon's go counter-clockwise. Others ascend.
  const hull3* solid = nullptr;  ///< In 3D its facets and triangles, with the same indices.
  std::vector<property> properties{};
  std::string caption{};  ///< What a picture says of it.
  simplex_list mesh{};
  std::optional<region_view> region{};
  std::span<const std::uint64_t> outline{};  ///< Of a solid, as seen from above.
  std::optional<places::chart> chart{};      ///< If x and y are a longitude and a latitude.
  std::vector<point2<double>> dashed{};      ///< A polygon that a picture draws dashed.
  std::shared_ptr<const void>
      owner{};  ///< Of what the others refer to, unless the whole set has it.
};

struct feature_set {
  int dimension = 2;
  std::size_t count = 1;
  /// Feature k. That at `count` has no vertices, and only tells the properties' names.
  std::function<feature(std::size_t k)> at{};

  /// The columns that the features are the groups of, and each one's cells there. With none, there
  /// is one feature, which is written as itself and not in a list.
  std::vector<std::string> key_names{};
  std::span<const std::vector<std::string>> keys{};

  /// Whether the shape itself is the result, so that a table lists its vertices and not its
  /// properties.
  bool is_one_shape = false;
  bool has_meshes =
      false;  ///< The shapes are triangulations. Their points may have a z though they are 2D.
  bool has_outlines = false;  ///< Each shape has a ring for maps.
  const coordinate_system* system = nullptr;
  bool geographic = false;
  std::string heading{};                  ///< Of a summary of groups.
  std::array<std::string, 2> captions{};  ///< Of a picture.
  const density_grid* density = nullptr;  ///< Points that a 2D picture shows behind the shapes.

  std::span<const point2<double>>
      sample{};  ///< Those of them that it shows, if they are geographic.

  /// If the features are one result, as a diagram's cells are: their name, and what holds for all.
  std::string list_name{};
  std::vector<property> overall{};

  [[nodiscard]] bool grouped() const { return !key_names.empty(); }
};

/// Of a simplex's corners, in a table.
inline constexpr std::array corner_names{"a", "b", "c", "d"};

struct named_cell {
  std::string column;
  std::string text;
  field_kind kind = field_kind::real;
};

/// A row for each of the shape's vertices.
long_list coordinates_of(const feature& shape);

/// The properties as a table has them.
std::vector<named_cell> cells_of(const feature& shape, std::span<const property> properties);

/// That of a key column: numbers if they all read back as they were written.
field_kind key_kind(const feature_set& all, std::size_t column);

/// A column has the last kind that any of its cells has.
field_kind kind_of_cell(std::string_view text);

/// The key columns' names, each changed until nothing else that is written beside it has that name.
std::vector<std::string> key_columns(const feature_set& all);

}  // namespace taut::io
