// GeoPackage, Shapefile, FlatGeobuf and Parquet, which modules decode.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/suggestion.hpp"
#include "io/bytes/text_list.hpp"
#include "io/modules/modules.hpp"
#include "io/points/geometries.hpp"
#include "io/read/readers.hpp"

namespace taut::io {
namespace {

std::string chosen_layer(const std::vector<std::string>& names, const read_options& options,
                         const std::string& file) {
  std::vector<std::string> shown(std::min<std::size_t>(names.size(), 30));
  std::transform(names.begin(), names.begin() + std::ssize(shown), shown.begin(), excerpt);
  if (names.empty()) {
    throw file_error{file, "it has no layer with geometries"};
  }
  if (options.layer.empty() && names.size() > 1) {
    throw file_error{file, "it has several layers, {}: say which with {}", joined(shown, ", "),
                     option{"layer"}};
  }
  if (!options.layer.empty() && std::ranges::count(names, options.layer) == 0) {
    throw file_error{file, "no layer {}{}: the layers are {}", excerpt(options.layer),
                     suggestion(options.layer, names), joined(shown, ", ")};
  }
  return options.layer.empty() ? names[0] : options.layer;
}

std::string cell_at(const field_values& values, std::size_t row) {
  if (values.numbers.empty()) {
    return row < values.cells.size() ? values.cells[row] : "";
  }
  const double value = values.numbers[row];
  if (std::isnan(value)) {
    return "";
  }
  return values.is_single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
}

/// Makes chunks of a layer's rows. Its points are the positions of a geometry, or else columns.
class layer_points {
 public:
  layer_points(const std::string& file, const layer_schema& schema, const read_options& options)
      : file_{&file}, options_{&options} {
    std::vector<column_info> columns;
    columns.reserve(schema.fields.size());
    for (const auto& [name, kind, own_system] : schema.fields) {
      columns.push_back({name, kind <= field_kind::real, kind == field_kind::geometry});
    }
    if (columns.empty()) {
      throw file_error{file, "it has no columns"};
    }
    // So that one --columns serves tables too.
    const bool names_axes = !options.columns.empty() && names_coordinates(options.columns) &&
                            !find_named_column(names_of(columns), options.columns[0]);
    const column_list asked =
        options.columns.size() == 1 ? point_columns(columns, options, file) : column_list{0};
    has_geometry_ = columns[asked[0]].geometry && (options.columns.size() < 2 || names_axes);
    if (has_geometry_) {
      height_ = columns.size();
      columns.resize(height_ + (find_named_column(names_of(columns), "z") ? 0 : 1), {"z", true});
      const bool has_z =
          options.dimension == 3 || (options.dimension == 0 && options.columns.size() == 3);
      layout_ = choose_layout(axis_columns(3), has_z ? column_list{0, 1, 2} : column_list{0, 1}, {},
                              file);
      layout_.system = asked[0] == 0 ? schema.system : schema.fields[asked[0]].system;
      choose_fields(columns, {asked[0], height_}, {}, options, file, layout_);
    } else {
      layout_ = choose_layout(columns, point_columns(columns, options, file), options, file);
      if (std::ranges::max(layout_.axes) >= columns.size()) {
        throw file_error{file, "it has too few columns for a point"};
      }
    }
    for (const auto& own : schema.fields) {
      layout_.is_text.push_back(own.kind == field_kind::text);
    }
    want(has_geometry_ ? asked : layout_.axes, schema);
    want(layout_.fields, schema);
  }

  [[nodiscard]] const column_choice& layout() const { return layout_; }
  [[nodiscard]] const column_list& wanted() const { return wanted_; }

  void add(row_batch& batch, point_chunk& chunk) {
    for (std::size_t row = 0; row < batch.rows; ++row, ++rows_) {
      if (has_geometry_) {
        add_geometry(batch, row, chunk);
      } else if (add_columns(batch, row, chunk)) {
        add_fields(batch, row, NAN, chunk);
      }
    }
  }

 private:
  void want(const column_list& columns, const layer_schema& schema) {
    for (const std::size_t column : columns) {
      if (column < schema.fields.size() && std::ranges::count(wanted_, column) == 0) {
        wanted_.push_back(column);
      }
    }
  }

  [[nodiscard]] const field_values& values_of(const row_batch& batch, std::size_t column) const {
    return batch.fields[std::ranges::find(wanted_, column) - wanted_.begin()];
  }

  void add_fields(const row_batch& batch, std::size_t row, double z, point_chunk& chunk) const {
    if (!layout_.fields.empty()) {
      std::string& fields = chunk.fields.emplace_back();
      for (const std::size_t column : layout_.fields) {
        append_field(fields, has_geometry_ && column == height_
                                 ? cell_at({.numbers = {z}, .cells = {}, .positions = {}}, 0)
                                 : cell_at(values_of(batch, column), row));
      }
    }
  }

  void add_geometry(row_batch& batch, std::size_t row, point_chunk& chunk) const {
    field_values& own = batch.fields[0];
    const auto place = [&] { return fmt::format("{}: feature {}", *file_, rows_); };
    if (!own.cells.empty()) {
      add_wkb(own.cells[row], own.positions, place);
    }
    const std::vector<std::size_t>& ends = own.positions.ends;
    const std::size_t first = row == 0 ? 0 : ends[row - 1];
    chunk.start(part_kind::feature);
    add_parts(own.positions, first, ends[row], chunk);
    for (std::size_t k = first; k < ends[row]; ++k) {
      const std::span<const double, 3> position{&own.positions.coordinates[3 * k], 3};
      if (add_position(position, *options_, chunk, place)) {
        add_fields(batch, row, position[2], chunk);
      }
    }
  }

  bool add_columns(const row_batch& batch, std::size_t row, point_chunk& chunk) const {
    std::array<double, 3> point{};
    std::array<std::string_view, 3> cells{};
    for (int axis = 0; axis < layout_.dimension(); ++axis) {
      const field_values& own = values_of(batch, layout_.axes[axis]);
      cells.at(axis) = row < own.cells.size() ? own.cells[row] : std::string_view{};
      const auto found = own.numbers.empty() ? parse_word(cells.at(axis))
                                             : std::optional{number{own.numbers[row]}};
      if (found && std::isfinite(found->value)) {
        point.at(axis) = found->value;
      } else if (options_->skip_invalid) {
        chunk.gaps.push_back(chunk.points.size());
        return false;
      } else {
        throw file_error{*file_,
                         "row {}, {}: {}{}",
                         rows_,
                         layout_.axis_names[axis],
                         invalid_coordinate(cell_at(own, row), found),
                         skip_advice()};
      }
    }
    for (int axis = 0; axis < layout_.dimension(); ++axis) {
      chunk.add(point.at(axis), cells.at(axis));
    }
    return true;
  }

  const std::string* file_;
  const read_options* options_;
  column_choice layout_;
  column_list wanted_;  ///< The geometry or the axes come first.
  bool has_geometry_;
  std::size_t height_ = 0;  ///< The column that stands for a position's z.
  std::uint64_t rows_ = 0;
};

/// Whether the layer starts with geometries whose first position has a z.
bool starts_with_z(layer_reader& reader, const std::string& file) {
  if (reader.schema.fields.empty() || reader.schema.fields[0].kind != field_kind::geometry) {
    return false;
  }
  row_batch batch = reader.next(column_list{0});
  position_list positions =
      batch.rows == 0 ? position_list{} : std::move(batch.fields[0].positions);
  for (std::size_t row = 0;
       row < batch.rows && positions.coordinates.empty() && !batch.fields[0].cells.empty(); ++row) {
    add_wkb(batch.fields[0].cells[row], positions,
            [&] { return fmt::format("{}: feature {}", file, row); });
  }
  return !positions.coordinates.empty() && !std::isnan(positions.coordinates[2]);
}

void read_layer(const layer_library& library, const char* format, byte_source& source,
                const read_options& options, point_sink& sink) {
  const std::string& file = source.name();
  layer_request request{format, source.is_named_file() ? file : ""};
  if (request.path.empty()) {
    if (request.format == "shp") {
      throw file_error{file, "a Shapefile is several files, so it must be given by its name"};
    }
    source.hold_in_memory();
    request.bytes = source.peek(source.size().value_or(0));
  }
  in_module(file, [&] {
    request.layer = options.layer;
    request.layer = chosen_layer(library.layers_in(request), options, file);
    read_options own = options;
    const std::unique_ptr<layer_reader> reader = library.open(request);
    const auto is_z = [](std::string_view name) { return same_letters(name, "z"); };
    const bool wants_field = std::ranges::any_of(own.stats, is_z) &&
                             std::ranges::any_of(reader->schema.fields, is_z, &layer_field::name);
    if (own.takes_z && own.dimension == 0 && own.columns.empty() && !wants_field &&
        starts_with_z(*library.open(request), file)) {
      own.dimension = 3;
    }
    layer_points points{file, reader->schema, own};
    sink.start(points.layout());
    point_chunk chunk;
    for (row_batch batch; (batch = reader->next(points.wanted())).rows != 0;) {
      chunk.reset(points.layout().dimension());
      points.add(batch, chunk);
      source.show_progress(reader->share_read);
      sink.deliver(chunk);
    }
  });
}

}  // namespace

bool is_geopackage(std::string_view head) {
  return head.starts_with({"SQLite format 3\0", 16});
}

bool is_shapefile(std::string_view head) {
  return head.size() >= 100 && head.starts_with({"\0\0\x27\x0a", 4}) &&
         head.substr(28).starts_with("\xe8\x03");
}

bool is_flatgeobuf(std::string_view head) {
  return head.starts_with("fgb\3fgb");
}

bool is_parquet(std::string_view head) {
  return head.starts_with("PAR1\x15");
}

void read_geopackage(byte_source& source, const read_options& options, point_sink& sink) {
  read_layer(gdal(source.name() + ": GeoPackage"), "gpkg", source, options, sink);
}

void read_shapefile(byte_source& source, const read_options& options, point_sink& sink) {
  read_layer(gdal(source.name() + ": a Shapefile"), "shp", source, options, sink);
}

void read_flatgeobuf(byte_source& source, const read_options& options, point_sink& sink) {
  read_layer(gdal(source.name() + ": FlatGeobuf"), "fgb", source, options, sink);
}

void read_parquet(byte_source& source, const read_options& options, point_sink& sink) {
  read_layer(arrow(source.name() + ": Parquet"), "parquet", source, options, sink);
}

}  // namespace taut::io
