#include "dataset/kept_fields.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "dataset/row_groups.hpp"
#include "io/bytes/encodings.hpp"
#include "io/points/point_stream.hpp"

namespace taut::data {

std::size_t kept_fields::layout_of(std::string_view names) {
  if (const auto known = layouts_.find(names); known != layouts_.end()) {
    return known->second;
  }
  constexpr std::size_t unmatched = std::numeric_limits<std::size_t>::max();
  const std::vector<std::string> own = split_fields(names);
  std::vector<std::size_t>& columns = columns_.emplace_back(own.size(), unmatched);
  std::unordered_set<std::size_t> taken;
  const auto match = [&](name_index& index, const auto& key_of) {
    std::unordered_map<std::string, std::size_t> tried;  // So that repeats take linear time.
    for (std::size_t k = 0; k < own.size(); ++k) {
      const std::string key = key_of(own[k]);
      const std::vector<std::size_t>& alike = index[key];
      for (std::size_t& next = tried[key]; columns[k] == unmatched && next < alike.size(); ++next) {
        columns[k] = taken.insert(alike[next]).second ? alike[next] : unmatched;
      }
    }
  };
  const auto letters = [](const std::string& name) { return io::loose_name(io::as_utf8(name)); };
  match(by_spelling_, std::identity{});
  match(by_letters_, letters);
  for (std::size_t k = 0; k < own.size(); ++k) {
    if (columns[k] == unmatched) {
      columns[k] = names_.size();
      names_.push_back(own[k]);
      by_spelling_[own[k]].push_back(columns[k]);
      by_letters_[letters(own[k])].push_back(columns[k]);
    }
  }
  return layouts_[std::string{names}] = columns_.size() - 1;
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

std::vector<std::string> kept_fields::cells(std::uint64_t row) const {
  std::vector<std::string> all(names_.size());
  if (const auto own = std::ranges::lower_bound(rows_, row, {}, &kept_row::row);
      own != rows_.end() && own->row == row) {
    for (std::string_view rest = own->cells; const std::size_t column : columns_[own->layout]) {
      all[column] = io::cut_field(rest);
    }
  }
  return all;
}

}  // namespace taut::data
