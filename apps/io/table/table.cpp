#include "io/table/table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <taut/geometry/point_list.hpp>

#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/table/first_rows.hpp"
#include "io/table/row_reader.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// Holds each number as a point of one dimension.
class value_sink final : public point_sink {
 public:
  void start(const column_choice& /*layout*/) override {}
  void take(point_chunk& ready) override {
    restore_long_integers(ready.long_integers, ready.points);
    ready.points.dimension = 1;
    const std::size_t size = ready.points.size();
    values.append({.runs = {std::move(ready.points)}, .extent = size});
  }

  point_list values;
};

/// Whether the row is a count of `others` and their dimension, in either order, as Qhull's is.
bool may_be_qhull_header(const record& row, std::size_t width, std::uint64_t others) {
  const std::uint64_t first = parse_count(row.cell(0)).value_or(0);
  const std::uint64_t second = parse_count(row.cell(1)).value_or(0);
  return row.line == 1 && width == 2 && std::min(first, second) == 2 &&
         std::max(first, second) == others && others >= (first == 2 ? 3U : 4U);
}

}  // namespace

table::table(byte_source& source, read_options options)
    : source_{&source}, options_{std::move(options)} {
  if (is_json(source.peek(4096)) && options_.header.value_or(0) == 0) {
    throw file_error{name(), "this looks like JSON, and only a table is read here"};
  }
  if (options_.footer.value_or(0) != 0) {
    drop_last_rows(source, *options_.footer);
  }
  layout_ = detect_layout(source, options_);
  start_ = source.position();
}

column_list table::named_columns(std::span<const std::string> names) const {
  const std::vector<std::string> own = names_of(layout_.columns);
  column_list found;
  for (const std::string& wanted : names) {
    const auto column = find_named_column(own, wanted);
    if (!column) {
      return {};
    }
    found.push_back(*column);
  }
  return found;
}

column_list table::point_columns() const {
  return io::point_columns(layout_.columns, options_, name());
}

column_list table::all_columns(std::size_t expected) const {
  if (!options_.columns.empty()) {
    return requested_columns(layout_.columns, options_.columns, name());
  }
  column_list all(layout_.columns.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  if (!all.empty() && layout_.dialect.delimiter != blanks && !layout_.columns.back().numeric &&
      layout_.columns.back().name.empty() && all.size() == expected + 1) {
    all.pop_back();
  }
  return all;
}

std::uint64_t table::read_rows(const column_choice& chosen, std::optional<std::size_t> wkt,
                               point_sink& sink) {
  if (source_->size()) {
    source_->seek(start_);
  }
  const row_reader::task task{name(),
                              layout_,
                              options_,
                              chosen,
                              wkt ? column_list{*wkt} : chosen.axes,
                              wkt.has_value(),
                              {layout_, chosen, options_.decimal}};
  row_reader reader{task};
  column_choice marked = chosen;
  marked.decimal = task.marks.of_fields();
  sink.start(marked);
  read_lines(*source_, reader, options_, sink);
  return reader.rows();
}

void table::read(point_sink& sink) {
  if (const auto column = geometry_column()) {
    read_rows(geometry_layout(*column), column, sink);
    return;
  }
  if (empty()) {
    return;
  }
  const bool is_bare = !layout_.has_header && !options_.header && layout_.sample.size() > 2;
  const bool by_blanks = layout_.dialect.delimiter == blanks;
  if (is_bare && !by_blanks && counts_columns(layout_.sample[0], 0)) {
    const std::size_t line = layout_.sample[0].line;
    throw file_error{name(),
                     "line {} may be a point, or the numbers that pandas gives to columns: "
                     "{} takes it as a point, and {} as a header",
                     line, option{"header", std::to_string(line - 1)},
                     option{"header", std::to_string(line)}};
  }
  const std::uint64_t rows =
      read_rows(choose_layout(layout_.columns, point_columns(), options_, name()), {}, sink);
  if (is_bare && by_blanks && options_.format != "table" &&
      may_be_qhull_header(layout_.sample[0], layout_.columns.size(), rows - 1)) {
    throw file_error{name(), "line 1 may be a point, or Qhull's header: say which with {} or {}",
                     option{"input_format", "table"}, option{"input_format", "qhull"}};
  }
}

/// Columns that are surely named as coordinates come first.
std::optional<std::size_t> table::geometry_column() const {
  const std::vector<column_info>& columns = layout_.columns;
  if (!options_.columns.empty()) {
    const column_list asked = options_.columns.size() == 1 ? point_columns() : column_list{};
    return !asked.empty() && columns[asked[0]].geometry ? std::optional{asked[0]} : std::nullopt;
  }
  const auto found = std::ranges::find_if(columns, &column_info::geometry);
  const named_axes named =
      found == columns.end() ? named_axes{} : find_named_axes(names_of(columns));
  if (found == columns.end() || named.rank == certainty::sure) {
    return std::nullopt;
  }
  const std::size_t column = found - columns.begin();
  const auto other = std::ranges::find_if(found + 1, columns.end(), &column_info::geometry);
  if (other != columns.end() || named.rank == certainty::likely) {
    throw file_error{
        name(), "several columns may hold the points: say which with {} or {}",
        columns_option(columns, {column}),
        columns_option(columns, other == columns.end() ? named.axes
                                                       : column_list(1, other - columns.begin()))};
  }
  return column;
}

/// The first geometry with a position gives the dimension.
column_choice table::geometry_layout(std::size_t column) const {
  if (options_.exact != nullptr) {
    throw file_error{name(), "{} does not read a column of geometries", option{"exact_decimal"}};
  }
  column_choice chosen;
  for (const record& row : layout_.sample) {
    if (point_chunk unused; chosen.axes.empty() && is_geometry(row.cell(column))) {
      chosen = read_geometry_cell(fmt::format("{}: in the geometry of line {}", name(), row.line),
                                  row.cell(column), options_, unused);
    }
  }
  if (chosen.axes.empty()) {
    chosen = choose_layout(axis_columns(2), {0, 1}, {}, name());
  }
  choose_fields(layout_.columns, {column}, {}, options_, name(), chosen);
  return chosen;
}

point_buffer table::read(const column_list& chosen, int dimension, exact_decimals* exact) {
  column_choice cells;
  cells.axes = chosen;
  cells.skippable = false;
  options_.exact = exact;
  value_sink sink;
  read_rows(cells, {}, sink);
  std::vector<point_buffer>& runs = sink.values.runs;
  point_buffer values = runs.size() == 1 ? std::move(runs[0]) : point_buffer{};
  if (runs.size() > 1) {
    std::ignore = sink.values.joined(this_thread_alone(), values);
  }
  values.dimension = dimension;
  return values;
}

void read_table(byte_source& source, const read_options& options, point_sink& sink) {
  table{source, options}.read(sink);
}

void read_xyz(byte_source& source, const read_options& options, point_sink& sink) {
  read_options counted = options;
  counted.format = "xyz";
  read_table(source, counted, sink);
}

}  // namespace taut::io
