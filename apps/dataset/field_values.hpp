// The values that `where` tests and `stats` sums up.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "io/points/point_stream.hpp"

namespace taut::data {

/// What the numbers of a field are read for.
enum class number_use : std::uint8_t { stats, values, weights };

/// The one that names such fields.
io::option option_for(number_use use);

/// Drops the points that fail the condition.
void apply_filter(const io::point_filter& filter, const io::column_choice& layout,
                  io::point_chunk& chunk);

/// Those of `layout.summed`, for one point after the other, with NaN for what is missing. Throws
/// file_error for other text, with its row among the file's, of which the chunk starts at `first`.
std::vector<double> summed_values(const io::column_choice& layout, const io::point_chunk& chunk,
                                  const std::string& file, std::uint64_t first, number_use use);

/// Of the values that are not missing.
struct field_stats {
  double least = NAN;
  double greatest = NAN;
  long double sum = 0;
  std::uint64_t count = 0;

  void add(double value) {
    least = std::fmin(least, value);
    greatest = std::fmax(greatest, value);
    sum += std::isnan(value) ? 0 : value;
    count += std::isnan(value) ? 0 : 1;
  }

  [[nodiscard]] double mean() const { return count == 0 ? NAN : static_cast<double>(sum / count); }
};

}  // namespace taut::data
