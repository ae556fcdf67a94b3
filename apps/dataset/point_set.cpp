#include "dataset/point_set.hpp"

#include <algorithm>
#include <numeric>

namespace taut::io {

void point_set::append(const point_chunk& chunk) {
  const std::size_t added = chunk.points.size();
  const std::uint64_t rows = added + chunk.dropped + chunk.gaps.size();
  if (!rows_.empty() || rows_read_ + rows != size_ + added) {
    if (rows_.empty()) {
      rows_.resize(size_);
      std::iota(rows_.begin(), rows_.end(), std::uint64_t{0});
    }
    for (std::size_t i = 0; i < added; ++i) {
      rows_.push_back(rows_read_ + chunk.row(i));
    }
  }
  for (const std::string& fields : chunk.fields) {
    std::size_t keys_end = 0;
    for (std::size_t k = 0; k < groups.names.size(); ++k) {
      keys_end = fields.find(field_end, keys_end) + 1;
    }
    if (keys_end != 0) {
      groups.add(std::string_view{fields}.substr(0, keys_end));
    }
    if (!kept_names.empty()) {
      kept_.push_back(fields.substr(keys_end));
    }
  }
  if (!runs.empty() && runs.back().is_like(chunk.points)) {
    runs.back().append(chunk.points);
  } else if (added != 0) {
    runs.push_back(chunk.points);
  }
  size_ += added;
  count += added + chunk.dropped;
  rows_read_ += rows;
  nearest_.clear();
}

void point_set::hold_only(std::span<const std::uint64_t> places) {
  std::vector<stored_points> left;
  auto next = places.begin();
  for (std::uint64_t first = 0; const stored_points& run : runs) {
    std::vector<std::uint64_t> own;
    for (const std::uint64_t end = first + run.size(); next != places.end() && *next < end;
         ++next) {
      own.push_back(*next - first);
    }
    first += run.size();
    if (!own.empty()) {
      left.push_back(run.picked(own));
    }
  }
  runs = std::move(left);
  rows_ = rows(places);
  kept_ = picked(kept_, places);
  groups.labels = picked(groups.labels, places);
  size_ = places.size();
  nearest_.clear();
}

std::vector<std::uint64_t> point_set::rows(std::span<const std::uint64_t> places) const {
  return rows_.empty() ? std::vector(places.begin(), places.end()) : picked(rows_, places);
}

std::size_t point_set::place_of(std::uint64_t row) const {
  if (rows_.empty()) {
    return std::min<std::uint64_t>(row, size_);
  }
  const auto found = std::ranges::lower_bound(rows_, row);
  return found != rows_.end() && *found == row ? found - rows_.begin() : size_;
}

std::vector<std::vector<std::uint64_t>> point_set::members() const {
  std::vector<std::vector<std::uint64_t>> places(groups.names.empty() ? 1 : groups.keys.size());
  for (std::uint64_t place = 0; place < size_; ++place) {
    places[groups.names.empty() ? 0 : groups.labels[place]].push_back(place);
  }
  return places;
}

bool point_set::in_doubles() const {
  return std::ranges::all_of(runs, [](const stored_points& run) {
    return run.is_plain() && !std::holds_alternative<std::vector<std::int64_t>>(run.values);
  });
}

std::string point_set::text(std::size_t i, int axis) const {
  auto run = runs.begin();
  for (; i >= run->size(); ++run) {
    i -= run->size();
  }
  return run->text(i, axis);
}

std::vector<std::string> point_set::kept(std::size_t i) const {
  return kept_.empty() ? std::vector<std::string>{} : split_fields(kept_[i]);
}

std::span<const double> point_set::nearest() const {
  if (runs.size() == 1 && std::holds_alternative<std::vector<double>>(runs[0].values)) {
    return std::get<std::vector<double>>(runs[0].values);
  }
  if (nearest_.empty()) {
    nearest_.reserve(size_ * dimension);
    for (const stored_points& run : runs) {
      run.append_nearest(nearest_);
    }
  }
  return nearest_;
}

std::vector<double> point_set::exact_image() const {
  if (runs.size() != 1 || runs[0].is_plain() || std::ranges::min(runs[0].frame.scale) < 0) {
    return {};
  }
  const auto* const values = std::get_if<std::vector<std::int32_t>>(&runs[0].values);
  return values == nullptr ? std::vector<double>{}
                           : std::vector<double>(values->begin(), values->end());
}

}  // namespace taut::io
