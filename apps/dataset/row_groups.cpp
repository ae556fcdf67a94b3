#include "dataset/row_groups.hpp"

#include "io/bytes/encodings.hpp"
#include "io/points/point_stream.hpp"

namespace taut::data {

std::uint64_t row_groups::add(std::string_view fields, std::uint64_t rows) {
  if (fields != last_) {
    last_ = fields;
    auto entry = numbers_.find(last_);
    if (entry == numbers_.end()) {
      std::vector<std::string> cells;
      for (std::string_view rest = fields; !rest.empty();) {
        cells.push_back(io::as_utf8(io::cut_field(rest)));
      }
      std::string decoded;
      for (const std::string& cell : cells) {
        io::append_field(decoded, cell);
      }
      const std::uint64_t number = numbers_.try_emplace(decoded, keys.size()).first->second;
      if (number == keys.size()) {
        keys.push_back(std::move(cells));
        counts.push_back(0);
      }
      entry = numbers_.try_emplace(last_, number).first;
    }
    last_number_ = entry->second;
  }
  counts[last_number_] += rows;
  return last_number_;
}

}  // namespace taut::data
