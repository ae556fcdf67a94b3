#include "dataset/kept_fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_set>

#include <fmt/format.h>

#include "io/bytes/encodings.hpp"
#include "io/points/long_integers.hpp"

namespace taut::data {
namespace {

using io::field_kind;

struct spelled_number {
  std::string text;
  field_kind kind;
  bool is_long = false;  ///< It is whole, and doubles do not hold all such.
};

std::optional<spelled_number> number_in(std::string_view cell, io::decimal_mark mark) {
  std::string text;
  const auto found = io::parse_number(cell, mark, &text);
  const std::string_view digits = std::string_view{text}.substr(text.starts_with('-') ? 1 : 0);
  const bool is_whole = digits.find_first_not_of("0123456789") == std::string_view::npos;
  if (!found || std::isnan(found->value) ||
      (is_whole && (cell.starts_with('+') || (digits.size() > 1 && digits[0] == '0')))) {
    return std::nullopt;
  }
  if (!is_whole || text == "-0") {
    return {{fmt::format("{}", found->value), field_kind::real}};
  }
  if (io::parse_count(digits).value_or(UINT64_MAX) > INT64_MAX) {
    return std::nullopt;
  }
  return {{text, field_kind::integer, std::fabs(found->value) >= io::first_long_integer}};
}

}  // namespace

std::size_t kept_fields::layout_of(std::string_view headings, io::decimal_mark mark) {
  const auto [known, is_new] = numbers_.try_emplace({std::string{headings}, mark}, layouts_.size());
  if (is_new) {
    std::vector<std::string> own;
    std::vector<bool> is_text;
    while (!headings.empty()) {
      own.push_back(io::as_utf8(io::cut_field(headings)));
      is_text.push_back(!io::cut_field(headings).empty());
    }
    layouts_.push_back({columns_named(own), std::move(is_text), mark});
  }
  return known->second;
}

std::size_t kept_fields::layout_of(const io::column_choice& chosen,
                                   const io::read_options& options) {
  std::string headings;
  for (std::size_t k = 0; k < chosen.kept_fields; ++k) {
    const std::size_t field = options.group_by.size() + k;
    const bool is_typed =
        field < chosen.fields.size() && chosen.fields[field] < chosen.is_text.size();
    io::append_heading(
        headings, options.keeps_all() || names_.empty() ? chosen.field_names[field] : names_[k],
        is_typed && chosen.is_text[chosen.fields[field]]);
  }
  return layout_of(headings, chosen.decimal);
}

std::vector<std::size_t> kept_fields::columns_named(std::span<const std::string> own) {
  constexpr std::size_t unmatched = std::numeric_limits<std::size_t>::max();
  std::vector<std::size_t> columns(own.size(), unmatched);
  std::unordered_set<std::size_t> taken;
  const auto match = [&](name_index& index, const auto& key_of) {
    std::unordered_map<std::string, std::size_t> tried;  // So that repeats take linear time.
    for (std::size_t k = 0; k < own.size(); ++k) {
      const std::string& key = key_of(own[k]);
      const std::vector<std::size_t>& alike = index[key];
      for (std::size_t& next = tried[key]; columns[k] == unmatched && next < alike.size(); ++next) {
        columns[k] = taken.insert(alike[next]).second ? alike[next] : unmatched;
      }
    }
  };
  match(by_spelling_, std::identity{});
  match(by_letters_, io::loose_name);
  for (std::size_t k = 0; k < own.size(); ++k) {
    if (columns[k] == unmatched) {
      columns[k] = names_.size();
      names_.push_back(own[k]);
      by_spelling_[own[k]].push_back(columns[k]);
      by_letters_[io::loose_name(own[k])].push_back(columns[k]);
    }
  }
  return columns;
}

void kept_fields::add(std::uint64_t row, std::size_t layout, std::string_view cells) {
  if (!cells.empty()) {
    rows_.push_back({row, layout, std::string{cells}});
  }
}

void kept_fields::thin(const point_list& held) {
  if (rows_.size() > 2 * held.size()) {
    std::erase_if(rows_,
                  [&](const kept_row& own) { return held.place_of(own.row) == held.size(); });
  }
}

template <class Use>
void kept_fields::for_each_cell(std::uint64_t row, Use use) const {
  if (const auto own = std::ranges::lower_bound(rows_, row, {}, &kept_row::row);
      own != rows_.end() && own->row == row) {
    const auto& [columns, is_text, mark] = layouts_[own->layout];
    std::string_view rest = own->cells;
    for (std::size_t k = 0; k < columns.size(); ++k) {
      use(columns[k], io::cut_field(rest), is_text[k], mark);
    }
  }
}

std::vector<std::string> kept_fields::cells(std::uint64_t row) const {
  return typed_cells(row, std::vector(names_.size(), field_kind::text));
}

std::vector<field_kind> kept_fields::kinds(std::span<const std::uint64_t> rows) const {
  struct tally {
    std::optional<field_kind> kind;  ///< Of the cells that are not missing.
    bool has_long = false;
    bool has_words = false;  ///< For missing ones.
  };
  std::vector<tally> tallies(names_.size());
  const auto note = [&](std::size_t column, std::string_view cell, bool is_text,
                        io::decimal_mark mark) {
    tally& own = tallies[column];
    if (cell.empty() || own.kind == field_kind::text) {
      return;
    }
    if (const auto number = is_text ? std::nullopt : number_in(cell, mark)) {
      own.kind = std::max(own.kind.value_or(field_kind::integer), number->kind);
      own.has_long |= number->is_long;
    } else if (!is_text && io::field_value{.text = cell}.is_missing()) {
      own.has_words = true;
    } else {
      own.kind = field_kind::text;
    }
  };
  for (const std::uint64_t row : rows) {
    for_each_cell(row, note);
  }
  std::vector<field_kind> found(tallies.size());
  std::ranges::transform(tallies, found.begin(), [](const tally& own) {
    const field_kind kind =
        own.kind.value_or(own.has_words ? field_kind::text : field_kind::integer);
    return kind == field_kind::real && own.has_long ? field_kind::text : kind;
  });
  return found;
}

std::vector<std::string> kept_fields::typed_cells(std::uint64_t row,
                                                  std::span<const field_kind> kinds) const {
  std::vector<std::string> all(names_.size());
  for_each_cell(
      row, [&](std::size_t column, std::string_view cell, bool /*is_text*/, io::decimal_mark mark) {
        if (kinds[column] == field_kind::text) {
          all[column] = io::as_utf8(cell);
        } else if (auto number = number_in(cell, mark)) {
          all[column] = std::move(number->text);
        }
      });
  return all;
}

}  // namespace taut::data
