// Known points, written as tables in random dialects.
#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "apps/reading.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::testing {
namespace {

using cell_row = std::vector<std::string>;

/// One seed's points, and a table that has them.
class random_table {
 public:
  explicit random_table(unsigned seed) : random_{seed} {
    const std::string delimiter = pick({",", ", ", ";", "\t", "|", " ", "  "});
    by_blanks_ = delimiter[0] == ' ';
    delimiter_ = delimiter[0];
    mark_ = one_in(3) ? ',' : '.';
    places_ = below(5);
    spacer_ =
        one_in(4) ? pick({mark_ == ',' ? "." : ",", "'", "\u00a0", by_blanks_ ? "'" : " "}) : "";
    has_header_ = !one_in(4);

    add_points();
    add_other_columns();
    add_summary();
    const std::string end = pick({"\n", "\r\n", "\r"});
    lines_before_ = one_in(3) ? 1 + below(3) : 0;
    for (std::uint64_t title = 0; title < lines_before_; ++title) {
      text += pick({"Survey of the east field", "# made by hand", "", "Exported 2024-05-01"}) + end;
    }
    lines_before_ += has_header_ ? 1 : 0;
    if (has_header_ && one_in(4)) {
      ++lines_before_;
      cell_row units(rows_[0].size(), by_blanks_ ? "-" : "");
      for (const std::size_t column : axes_) {
        units[column] = unit_;
      }
      rows_.insert(rows_.begin() + 1, units);
    }
    for (std::size_t k = has_header_ ? 0 : 1; k < rows_.size(); ++k) {
      std::ranges::transform(rows_[k], rows_[k].begin(), [&](auto& cell) { return quoted(cell); });
      text += io::joined(rows_[k], delimiter) + end;
      text += k > 1 && one_in(20) ? pick({"", "# a note", "// checked"}) + end : "";
    }
  }

  std::string text;
  values points;

  /// What a user who knows the table would say of it.
  [[nodiscard]] read_options options() const {
    read_options known{.delimiter = delimiter_,
                       .decimal = mark_ == ',' ? io::decimal_mark::comma : io::decimal_mark::point,
                       .header = lines_before_,
                       .footer = summary_rows_};
    for (const std::size_t column : axes_) {
      known.columns.push_back(std::to_string(column + 1));
    }
    return known;
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }
  bool one_in(int count) { return below(count) == 0; }
  std::string pick(const cell_row& choices) { return choices[random_() % choices.size()]; }

  [[nodiscard]] std::string written(double value) const {
    std::string number = fmt::format("{:.{}f}", value, places_);
    const auto point = static_cast<int>(std::min(number.find('.'), number.size()));
    std::ranges::replace(number, '.', mark_);
    for (int at = point - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      number.insert(at, spacer_);
    }
    return number;
  }

  [[nodiscard]] std::string quoted(const std::string& cell) const {
    const bool needs = cell.find(delimiter_) != std::string::npos || (by_blanks_ && cell.empty());
    return needs ? '"' + cell + '"' : cell;
  }

  /// With a point between thousands and no fraction, a number reads as one in C's notation, and so
  /// does one with a comma between semicolons. One point then has millions.
  void add_points() {
    const std::vector<cell_row> names{{"x", "y", "z"},
                                      {"POINT_X", "POINT_Y", "POINT_Z"},
                                      {"xcoord", "ycoord", "zcoord"},
                                      {"Easting (m)", "Northing (m)"},
                                      {"GPSLongitude", "GPSLatitude"},
                                      {"longitud", "latitud"}};
    const int kind = below(6);
    const int dimension = kind < 3 && one_in(2) ? 3 : 2;
    const bool degrees = has_header_ && kind > 3;
    const double unit = std::pow(10, places_);
    const int size = degrees ? 90 : static_cast<int>(std::pow(10, 2 + below(4)));
    const int low = one_in(2) ? -size : 0;
    unit_ = pick({"m", "[m]", "µm", "deg", "ft"});
    rows_.emplace_back(names[kind].begin(), names[kind].begin() + dimension);
    for (int count = 4 + below(12); count > 0; --count) {
      cell_row& row = rows_.emplace_back();
      for (int axis = 0; axis < dimension; ++axis) {
        const bool is_huge =
            !degrees && points.empty() && (spacer_ == "." || (spacer_ == "," && delimiter_ == ';'));
        const double whole = is_huge ? 5'000'000 : low + below(size - low);
        points.push_back(((whole * unit) + below(static_cast<int>(unit))) / unit);
        row.push_back(written(points.back()));
      }
    }
    axes_ = {0, 1, 2};
    axes_.resize(dimension);
    if (has_header_ && one_in(2)) {
      std::ranges::for_each(rows_, [](cell_row& row) { std::swap(row[0], row[1]); });
      std::swap(axes_[0], axes_[1]);
    }
  }

  /// Without a header, only text and rising row numbers can be told from coordinates.
  void add_other_columns() {
    for (int extra = below(4); extra > 0; --extra) {
      const int kind = below(has_header_ ? 5 : 2 + (extra == 1 ? 1 : 0));
      const std::size_t at = kind == 2 ? 0 : random_() % (rows_[0].size() + 1);
      const int first = below(3) * 50;
      for (int k = 0; cell_row& row : rows_) {
        const cell_row cells{
            pick({"oak", "Old Mill", "a, b", "P7", "Plot 5", "N", "Max Weber", "Max"}),
            "2024-05-01", std::to_string(first + k), written(below(90) / 8.),
            std::to_string(below(999))};
        const cell_row headings{"name", "date", "id", pick({"acc_x", "acc_y", "weight"}),
                                "count_x"};
        row.insert(row.begin() + static_cast<int>(at), k++ == 0 ? headings[kind] : cells[kind]);
      }
      std::ranges::for_each(axes_, [at](std::size_t& column) { column += column >= at ? 1 : 0; });
    }
  }

  void add_summary() {
    const auto count = static_cast<double>(rows_.size() - 1);
    const bool has_label = std::ranges::count(axes_, 0) == 0;
    summary_rows_ = has_label && one_in(3) ? 1 + below(2) : 0;
    for (std::size_t k = 0; k < summary_rows_; ++k) {
      cell_row& row = rows_.emplace_back(rows_[0].size(), by_blanks_ ? "-" : "");
      row[0] = k == 0 ? pick({"Total", "Sum:", "Grand total", "Summe"}) : pick({"Average", "mean"});
      for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        double sum = 0;
        for (std::size_t at = axis; at < points.size(); at += axes_.size()) {
          sum += points[at];
        }
        row[axes_[axis]] = written(k == 0 ? sum : sum / count);
      }
    }
  }

  std::mt19937 random_;
  char delimiter_;
  bool by_blanks_;
  char mark_;
  int places_;
  std::string spacer_;
  std::string unit_;
  bool has_header_;
  std::vector<cell_row> rows_;  ///< The header first.
  io::column_list axes_;
  std::uint64_t lines_before_ = 0;
  std::uint64_t summary_rows_ = 0;
};

TEST_CASE("a table in any dialect gives its points or is refused, and flags then settle it",
          "[formats]") {
  constexpr unsigned tables = 3000;
  unsigned refused = 0;
  for (unsigned seed = 0; seed < tables; ++seed) {
    const random_table table{seed};
    reading found{
        "t.txt", table.text, {.block_bytes = seed % 2 == 0 ? 40U : 4000U, .threads = 1}, false};
    const std::string doubt = found.refusal;
    if (!doubt.empty()) {
      ++refused;
      found = reading{"t.txt", table.text, table.options(), false};
    }
    CAPTURE(seed, table.text, doubt, found.refusal);
    CHECK(values(found.points.nearest().begin(), found.points.nearest().end()) == table.points);
  }
  CHECK(refused < tables / 10);
}

}  // namespace
}  // namespace taut::testing
