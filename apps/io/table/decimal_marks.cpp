#include "io/table/decimal_marks.hpp"

#include <algorithm>

namespace taut::io {
namespace {

message mark_advice() {
  return message::of("say which mark is decimal with {} or {}", option{"decimal", "comma"},
                     option{"decimal", "point"});
}

decimal_marks::fault two_readings(std::size_t line, std::size_t column, const std::string& cell,
                                  decimal_mark mark) {
  return {line, column,
          message::of("{} could have a decimal {} or a thousands separator: {}", cell,
                      mark == decimal_mark::comma ? "comma" : "point", mark_advice())};
}

/// Of a field whose numbers count, and which has 1.250 beside 998 between semicolons, unless a
/// coordinate has a decimal point.
std::optional<decimal_marks::fault> doubt_in_fields(const table_layout& layout,
                                                    const column_choice& chosen, bool is_settled) {
  const auto first_row = [&](std::size_t column, decimal_mark mark) {
    return std::ranges::find_if(layout.sample, [&](const record& row) {
      const auto found = parse_number(row.cell(column));
      return found && found->mark == mark;
    });
  };
  const auto has = [&](std::size_t column, decimal_mark mark) {
    return first_row(column, mark) != layout.sample.end();
  };
  if (is_settled || layout.dialect.delimiter != ';' ||
      std::ranges::any_of(chosen.axes, [&](auto axis) { return has(axis, decimal_mark::point); })) {
    return std::nullopt;
  }
  for (const std::vector<operand>* const used : {&chosen.summed, &chosen.tested}) {
    for (const auto [is_axis, place] : *used) {
      const std::size_t column = (is_axis ? chosen.axes : chosen.fields)[place];
      if (has(column, decimal_mark::point) && has(column, decimal_mark::unknown)) {
        const record& row = *first_row(column, decimal_mark::point);
        return two_readings(row.line, column, excerpt(row.cell(column)), decimal_mark::point);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

decimal_marks::decimal_marks(const table_layout& layout, const column_choice& chosen,
                             decimal_mark stated)
    : known_{stated} {
  bool other_points = false;
  bool other_commas = false;
  bool has_integers = false;
  for (std::size_t column = 0; column < layout.columns.size(); ++column) {
    const bool is_chosen = std::ranges::count(chosen.axes, column) != 0;
    for (const record& row : layout.sample) {
      const auto found = parse_number(row.cell(column));
      if (found && is_chosen) {
        of_fields_ = found->mark == decimal_mark::comma ? found->mark : of_fields_;
        has_integers |= found->mark == decimal_mark::unknown;
        known_ = known_ == decimal_mark::unknown && found->is_grouped ? found->mark : known_;
      } else if (found && layout.columns[column].numeric && !found->may_be_grouped) {
        other_points |= found->mark == decimal_mark::point;
        other_commas |= found->mark == decimal_mark::comma;
      }
    }
  }
  // No longitude has thousands. And a writer that puts 998 beside 1.250 has not padded a fraction.
  const char delimiter = layout.dialect.delimiter;
  const bool no_sign = other_points == other_commas;
  of_fields_ = other_commas && !other_points ? decimal_mark::comma : of_fields_;
  expected_ = {true,
               chosen.geographic || delimiter == ',' ||
                   (no_sign ? delimiter != ';' || !has_integers : other_points),
               chosen.geographic || (no_sign ? delimiter == ';' : other_commas)};
  field_doubt_ = doubt_in_fields(
      layout, chosen,
      known_ != decimal_mark::unknown || other_points || of_fields_ == decimal_mark::comma);
}

std::optional<decimal_mark> decimal_marks::settled() const {
  if (known_ != decimal_mark::unknown) {
    return known_;
  }
  return proved_ || expected_.at(static_cast<int>(seen_)) ? std::optional{seen_} : std::nullopt;
}

std::optional<decimal_marks::fault> decimal_marks::note(const number& found, const record& row,
                                                        std::size_t column) {
  if (known_ != decimal_mark::unknown || found.mark == decimal_mark::unknown) {
    return std::nullopt;
  }
  if (seen_ == decimal_mark::unknown) {
    seen_ = found.mark;
    line_ = row.line;
    column_ = column;
    cell_ = excerpt(row.cells[column]);
  } else if (found.mark != seen_) {
    return fault{row.line, column,
                 message::of("{} has another decimal mark than {} on line {}: if one of them "
                             "separates thousands, {}",
                             excerpt(row.cells[column]), cell_, line_, mark_advice())};
  }
  proved_ |= !found.may_be_grouped;
  return std::nullopt;
}

bool decimal_marks::adopt(const decimal_marks& later) {
  const bool agrees = later.seen_ == seen_ || later.seen_ == decimal_mark::unknown;
  proved_ |= agrees && later.proved_;
  return agrees;
}

std::optional<decimal_marks::fault> decimal_marks::doubt() const {
  return settled() ? field_doubt_ : two_readings(line_, column_, cell_, seen_);
}

}  // namespace taut::io
