// Rows that sum up a table's other rows, and are no points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taut::io {

/// A bit for each word such as total, mean and median.
using label_set = std::uint64_t;

/// Those that start or end the cell: "Total (m)", "Grand total:" and "Std. dev." have one each.
label_set labels_in(std::string_view cell);

/// Whether `totals` can tell if a row is what they say, which it cannot for a median.
bool are_checkable(label_set labels);

/// What the points so far add up to.
class totals {
 public:
  explicit totals(std::size_t axes) : middle_(axes), sums_at_subtotal_(axes) {}

  void add(std::span<const double> points);
  void add(const totals& later);

  /// Whether these numbers, in C's notation, are the points' sums, means, extremes or count, but
  /// for rounding. Sums and means may also be of the points since that was last so.
  bool are_summed_up_by(std::span<const std::string> spellings);

  /// Whether the point lies no further from the others than they lie apart.
  [[nodiscard]] bool are_near(std::span<const double> point) const;

  /// If the first point or one of the last is plainly the sum of those that follow or precede it:
  /// 1 for the first, -1 for the last, and so on. Or else 0.
  [[nodiscard]] int unlabelled_sum() const;

 private:
  struct tally {
    double sum = 0;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    std::uint64_t count = 0;
    std::uint64_t nonzero = 0;
  };
  using tallies = std::vector<tally>;  ///< By axis.

  static tallies with(tallies sums, std::span<const double> points);
  static bool is_sum(std::span<const double> point, const tallies& others);

  std::vector<double> first_;
  tallies middle_;
  std::vector<double> last_;
  std::vector<double> sums_at_subtotal_;
  std::uint64_t count_at_subtotal_ = 0;
};

}  // namespace taut::io
