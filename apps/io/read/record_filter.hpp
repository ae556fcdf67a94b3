// A point_filter on binary records, 64 at a time and before any is decoded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/points/point_filter.hpp"
#include "io/read/binary_fields.hpp"

namespace taut::io {

class record_filter {
 public:
  static constexpr std::size_t block = 64;

  /// The filter must outlive this. `fields` has one for each of its names.
  record_filter(const point_filter& filter, std::vector<binary_field> fields,
                std::size_t record_bytes);

  /// A bit for each of up to `block` records.
  [[nodiscard]] std::uint64_t keeps(const char* records, std::size_t count) const;

 private:
  /// Of stored integers: those from `low` to `high` pass, or with `outside` all others.
  struct interval {
    std::int64_t low;
    std::int64_t high;
    bool outside;
  };

  [[nodiscard]] std::uint64_t holds(std::size_t k, const char* records, std::size_t count) const;

  const point_filter* filter_;
  std::vector<binary_field> fields_;
  std::size_t step_;
  std::vector<point_filter::comparison> comparisons_;  ///< With constants as the field holds them.
  std::vector<std::optional<interval>> intervals_;     ///< For each, if it comes to one.
};

}  // namespace taut::io
