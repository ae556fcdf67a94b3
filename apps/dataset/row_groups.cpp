#include "dataset/row_groups.hpp"

#include "io/points/point_stream.hpp"

namespace taut::io {

void row_groups::add(std::string_view fields) {
  if (fields != last_) {
    last_ = fields;
    const auto [entry, fresh] = numbers_.try_emplace(last_, keys.size());
    if (fresh) {
      keys.push_back(split_fields(fields));
      counts.push_back(0);
    }
    last_number_ = entry->second;
  }
  ++counts[last_number_];
  labels.push_back(last_number_);
}

std::vector<std::string> split_fields(std::string_view fields) {
  std::vector<std::string> cells;
  for (std::size_t end = 0; (end = fields.find(field_end)) != std::string_view::npos;) {
    cells.emplace_back(fields.substr(0, end));
    fields.remove_prefix(end + 1);
  }
  return cells;
}

}  // namespace taut::io
