#include "io/table/table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/table/geometry_rows.hpp"
#include "io/table/records.hpp"
#include "io/table/row_reader.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// Counts a table's rows on the way to another sink.
class counting_sink final : public point_sink {
 public:
  explicit counting_sink(point_sink& next) : next_{&next} {}

  void start(const column_choice& layout) override { next_->start(layout); }
  void prepare(point_chunk& read, point_chunk& ready) const override {
    next_->prepare(read, ready);
  }
  void take(point_chunk& ready) override {
    rows += ready.points.size() + ready.dropped + ready.gaps.size();
    next_->take(ready);
  }

  std::uint64_t rows = 0;

 private:
  point_sink* next_;
};

class value_sink final : public point_sink {
 public:
  void start(const column_choice& /*layout*/) override {}
  void take(point_chunk& ready) override {
    const std::vector<double>& more = ready.points.values_as<double>();
    values.insert(values.end(), more.begin(), more.end());
  }

  std::vector<double> values;
};

/// The whole numbers on the first line, if it has nothing else.
std::vector<std::uint64_t> leading_counts(byte_source& source) {
  std::string_view head = source.peek(64);
  std::string_view line = cut_line(head);
  std::vector<std::uint64_t> counts;
  for (std::string_view word; !head.empty() && !(word = cut_word(line)).empty();) {
    const auto count = parse_count(word);
    if (!count) {
      return {};
    }
    counts.push_back(*count);
  }
  return counts;
}

}  // namespace

table::table(byte_source& source, read_options options, std::size_t first_line)
    : source_{&source},
      start_{source.position()},
      options_{std::move(options)},
      layout_{
          detect_layout(source.name(), first_rows(source), options_.delimiter, options_.columns)} {
  layout_.data_line += first_line - 1;
  layout_.promise_line += first_line - 1;
  if (is_json(source.peek(4096))) {
    throw file_error{name(), "this looks like JSON, and only a table is read here"};
  }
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
  if (!all.empty() && layout_.delimiter != blanks && !layout_.columns.back().numeric &&
      layout_.columns.back().name.empty() && all.size() == expected + 1) {
    all.pop_back();
  }
  return all;
}

void table::read_rows(const column_choice& chosen, point_sink& sink) {
  if (source_->size()) {
    source_->seek(start_);
  }
  source_->skip(layout_.data_offset);
  const row_reader::task task{name(), layout_, chosen, options_};
  row_reader reader{task};
  counting_sink counted{sink};
  counted.start(chosen);
  read_lines(*source_, reader, options_, counted);
  if (layout_.promised_rows.value_or(counted.rows) != counted.rows) {
    throw file_error{
        name(),
        "line {} has just one number, which is no point and no count of the {} rows that follow",
        layout_.promise_line, counted.rows};
  }
}

void table::read(point_sink& sink) {
  if (const auto column = geometry_column()) {
    source_->skip(layout_.data_offset);
    read_geometry_rows(*source_, layout_, *column, options_, sink);
  } else if (!empty()) {
    if (!layout_.doubt.empty()) {
      options_.warn(name() + ": " + layout_.doubt);
    }
    read_rows(choose_layout(layout_.columns, point_columns(), options_, name()), sink);
  }
}

/// Columns that are named as coordinates come first.
std::optional<std::size_t> table::geometry_column() const {
  const auto found = std::ranges::find_if(layout_.columns, &column_info::geometry);
  if (found == layout_.columns.end() || !options_.columns.empty()) {
    return std::nullopt;
  }
  const std::vector<std::string> names = names_of(layout_.columns);
  if (names_coordinates(names)) {
    return std::nullopt;
  }
  if (std::ranges::count_if(layout_.columns, &column_info::geometry) > 1) {
    throw file_error{name(), "several columns hold WKT: save the table with only one of them"};
  }
  return found - layout_.columns.begin();
}

std::vector<double> table::read(const column_list& chosen, exact_decimals* exact) {
  column_choice cells;
  cells.axes = chosen;
  cells.skippable = false;
  options_.exact = exact;
  value_sink sink;
  read_rows(cells, sink);
  return std::move(sink.values);
}

void read_table(byte_source& source, const read_options& options, point_sink& sink) {
  const std::vector<std::uint64_t> counts = leading_counts(source);
  counting_sink counted{sink};
  const bool may_be_header = options.format.empty() && counts.size() == 2 &&
                             counts[1] > counts[0] && (counts[0] == 2 || counts[0] == 3);
  const message advice =
      message::of("Qhull's header, {} reads it so", option{"input_format", "qhull"});
  try {
    table{source, options}.read(counted);
  } catch (const file_error& fault) {
    if (!may_be_header || counts[0] != 3) {
      throw;
    }
    throw file_error{fault.words() + ". If line 1 is " + advice};
  }
  if (may_be_header && counts[1] + 1 == counted.rows) {
    options.warn(message::of("{}: line 1 is read as a point; if it is {}", source.name(), advice));
  }
}

/// Scanners' .pts files and chemists' .xyz files start with the number of their points.
void read_xyz(byte_source& source, const read_options& options, point_sink& sink) {
  const std::vector<std::uint64_t> counts = leading_counts(source);
  if (counts.size() != 1) {
    read_table(source, options, sink);
    return;
  }
  std::size_t line = 0;
  read_header_line(source, line);
  counting_sink counted{sink};
  table{source, options, line + 1}.read(counted);
  if (counted.rows != counts[0]) {
    throw file_error{source.name(), "line 1 promises {} points, but {} follow", counts[0],
                     counted.rows};
  }
}

}  // namespace taut::io
