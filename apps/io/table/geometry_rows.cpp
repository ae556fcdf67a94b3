#include "io/table/geometry_rows.hpp"

#include <algorithm>

#include "io/bytes/file_error.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/row_reader.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// Adds the points of one cell to a chunk.
class cell_sink final : public point_sink {
 public:
  explicit cell_sink(point_chunk& chunk) : chunk_{&chunk} {}

  void start(const column_choice& found) override { layout = found; }

  void take(point_chunk& ready) override {
    if (ready.points.is_like(chunk_->points)) {
      for (const std::uint64_t gap : ready.gaps) {
        chunk_->gaps.push_back(chunk_->points.size() + gap);
      }
      std::ranges::copy(ready.points.values_as<double>(),
                        std::back_inserter(chunk_->points.values_as<double>()));
    }
  }

  column_choice layout;

 private:
  point_chunk* chunk_;
};

struct geometry_task {
  const std::string& file;
  const table_layout& table;
  std::size_t column;
  read_options cell_options;
  column_choice chosen;

  /// Adds the row's points to the chunk if they have its dimension. Returns their layout.
  column_choice read(const record& row, point_chunk& chunk) const {
    if (row.unclosed_quote || row.filled() > table.columns.size()) {
      throw file_error{file, "line {}: {}", row.line,
                       row.unclosed_quote ? "a quote opens here and is never closed"
                                          : "the row has more cells than the table has columns"};
    }
    cell_sink sink{chunk};
    if (column < row.cells.size() && !is_missing_value(row.cells[column])) {
      byte_source cell{fmt::format("{}: in the geometry of line {}", file, row.line),
                       std::string{row.cells[column]}};
      read_wkt(cell, cell_options, sink);
    }
    return sink.layout;
  }
};

class geometry_row_parser final : public line_parser {
 public:
  geometry_row_parser(const geometry_task& task, std::size_t first_line)
      : line_parser{first_line}, task_{&task} {}

  std::size_t parse(std::string_view text, bool last, point_chunk& chunk) override {
    chunk.reset(task_->chosen.dimension());
    record_scanner scanner{text, task_->table.delimiter, 0, line};
    for (record row; scanner.next(row);) {
      if (row.unclosed_quote && !last && scanner.offset() == text.size()) {
        line = row.line;
        return row.offset;
      }
      if (row.commented &&
          (task_->column >= row.cells.size() || task_->column == 0 || row.spaced_comment)) {
        continue;
      }
      const int dimension = task_->read(row, chunk).dimension();
      if (dimension != 0 && dimension != chunk.points.dimension) {
        throw file_error{task_->file,
                         "line {}: a {}D geometry follows {}D ones{}",
                         row.line,
                         dimension,
                         chunk.points.dimension,
                         flatten_advice(": ")};
      }
      if (!task_->chosen.fields.empty()) {
        chunk.fields.resize(chunk.points.size(), fields_of(row, task_->chosen.fields));
      }
    }
    line = scanner.line();
    return text.size();
  }

  [[nodiscard]] std::unique_ptr<line_parser> fresh() const override {
    return std::make_unique<geometry_row_parser>(*task_, 0);
  }

  bool adopt(const line_parser& /*ahead*/) override { return true; }

 private:
  const geometry_task* task_;
};

}  // namespace

void read_geometry_rows(byte_source& source, const table_layout& layout, std::size_t column,
                        const read_options& options, point_sink& sink) {
  if (options.exact != nullptr) {
    throw file_error{source.name(), "{} does not read a column of WKT", option{"exact_decimal"}};
  }
  const read_options cell_options{.dimension = options.dimension,
                                  .skip_invalid = options.skip_invalid};
  geometry_task task{source.name(), layout, column, cell_options, {}};

  // The first geometry with a position gives the dimension.
  record_scanner scanner{first_rows(source), layout.delimiter, 0, layout.data_line};
  point_chunk unused;
  for (record row; task.chosen.axes.empty() && scanner.next(row) && !row.unclosed_quote;) {
    task.chosen = row.commented ? column_choice{} : task.read(row, unused);
  }
  if (task.chosen.axes.empty()) {
    task.chosen = choose_layout(axis_columns(2), {0, 1}, {}, source.name());
  }
  const read_options field_options{.group_by = options.group_by, .keep = options.keep};
  column_choice others = choose_layout(layout.columns, {column}, field_options, source.name());
  task.chosen.fields = std::move(others.fields);
  task.chosen.field_names = std::move(others.field_names);

  sink.start(task.chosen);
  geometry_row_parser parser{task, layout.data_line};
  read_lines(source, parser, options, sink);
}

}  // namespace taut::io
