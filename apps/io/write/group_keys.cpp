#include "io/write/group_keys.hpp"

#include <algorithm>

#include "io/table/records.hpp"
#include "io/write/escapes.hpp"

namespace taut::io {

json_keys::json_keys(const row_groups& groups) : groups_{&groups} {
  for (std::size_t k = 0; k < groups.names.size(); ++k) {
    numeric_.push_back(
        std::ranges::all_of(groups.keys, [k](const auto& key) { return is_plain_number(key[k]); }));
  }
}

std::vector<std::string> json_keys::of(std::size_t g) const {
  std::vector<std::string> values(numeric_.size());
  for (std::size_t k = 0; k < values.size(); ++k) {
    values[k] = numeric_[k] ? groups_->keys[g][k] : json_string(groups_->keys[g][k]);
  }
  return values;
}

void write_first_groups(output_file& out, std::size_t groups,
                        const std::function<std::vector<std::string>(std::size_t)>& row) {
  constexpr std::size_t most_rows = 20;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> widths(row(0).size());
  for (std::size_t number = 0; number <= std::min(groups, most_rows); ++number) {
    rows.push_back(row(number));
    std::ranges::transform(rows.back(), rows.back().begin(), cell_text);
    for (std::size_t k = 0; k < widths.size(); ++k) {
      widths[k] = std::max(widths[k], rows.back()[k].size());
    }
  }
  for (const auto& cells : rows) {
    for (std::size_t k = 0; k + 1 < widths.size(); ++k) {
      out.print("{:{}}  ", cells[k], widths[k]);
    }
    out.print("{}\n", cells.back());
  }
  if (groups > most_rows) {
    out.print("and {} more; --format csv lists them all\n", groups - most_rows);
  }
}

}  // namespace taut::io
