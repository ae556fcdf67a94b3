#include "io/table/totals.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "io/bytes/letter_case.hpp"
#include "io/bytes/numbers.hpp"

namespace taut::io {
namespace {

/// First those that `totals` cannot check, then those that also start names.
constexpr std::string_view label_words =
    " median mediana médiane std stdev stddev deviation variance min max media count "
    "total totals subtotal totale totaal totalt sum sums summe summa somme somma suma soma gesamt "
    "gesamtergebnis ergebnis razem Итого Всего 合计 合計 总计 average averages avg mean mittelwert "
    "durchschnitt moyenne promedio média gemiddelde Среднее 平均 minimum maximum anzahl ";
constexpr label_set unchecked_labels = 0xff;
constexpr label_set name_labels = 0xf00;
static_assert(std::ranges::count(label_words, ' ') <= 65);

/// A footer may have so many rows of other figures after its sums.
constexpr std::size_t last_points = 4;

constexpr std::size_t hash_of(std::string_view three) {
  return ((three[0] & 31) << 10) | ((three[1] & 31) << 5) | (three[2] & 31);
}

/// By three letters: 1 if a label starts with them, and 2 if one ends with them. The fast path asks
/// about every cell of text, and this spares it nearly all searches.
constexpr auto label_ends = [] {
  std::array<std::uint8_t, 1 << 15> ends{};
  for (std::size_t at = 0; at + 1 < label_words.size(); at = label_words.find(' ', at + 1)) {
    ends.at(hash_of(label_words.substr(at + 1))) |= 1;
    ends.at(hash_of(label_words.substr(label_words.find(' ', at + 1) - 3))) |= 2;
  }
  return ends;
}();

label_set label_of_word(std::string_view word) {
  const std::size_t at = word.size() < 3 || label_ends[hash_of(word)] % 2 == 0
                             ? std::string_view::npos
                             : label_words.find(' ' + lower_case(word) + ' ');
  return at == std::string_view::npos
             ? 0
             : label_set{1} << std::ranges::count(label_words.substr(0, at), ' ');
}

[[gnu::noinline]] label_set labels_at_ends(std::string_view cell) {
  const auto in_word = [](unsigned char c) { return c >= 'A' && c != 0xc2 && c != 0xa0; };
  const auto end = std::ranges::find_if(cell.rbegin(), cell.rend(), in_word);
  const std::string_view first{cell.begin(), std::ranges::find_if_not(cell, in_word)};
  const std::string_view last{std::find_if_not(end, cell.rend(), in_word).base(), end.base()};
  if (first.data() == last.data() || last.size() < 3) {
    return label_of_word(first);
  }
  return (label_of_word(first) | label_of_word(last)) & ~name_labels;
}

/// What 1 in the last place of a number in C's notation is worth.
double last_place(std::string spelling) {
  const std::size_t end = std::min(spelling.find_first_of("eE"), spelling.size());
  std::ranges::replace_if(std::span{spelling}.first(end), [](char c) { return c != '.'; }, '0');
  spelling[spelling.rfind('0', end - 1)] = '1';
  return parse_word(spelling).value_or(number{}).value;
}

}  // namespace

label_set labels_in(std::string_view cell) {
  cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
  const bool may_have_one =
      cell.size() >= 3 && (label_ends[hash_of(cell)] % 2 != 0 ||
                           label_ends[hash_of(cell.substr(cell.size() - 3))] >= 2);
  return may_have_one ? labels_at_ends(cell) : 0;
}

bool are_checkable(label_set labels) {
  return (labels & unchecked_labels) == 0;
}

totals::tallies totals::with(tallies sums, std::span<const double> points) {
  for (std::size_t axis = 0; axis < sums.size(); ++axis) {
    tally own = sums[axis];
    for (std::size_t at = axis; at < points.size(); at += sums.size()) {
      const double value = points[at];
      own.sum += value;
      own.low = std::min(own.low, value);
      own.high = std::max(own.high, value);
      own.nonzero += std::bit_cast<std::uint64_t>(value) << 1 != 0 ? 1 : 0;
    }
    own.count += points.size() / sums.size();
    sums[axis] = own;
  }
  return sums;
}

void totals::add(std::span<const double> points) {
  if (first_.empty() && !points.empty()) {
    first_.assign(points.begin(), points.begin() + std::ssize(middle_));
    points = points.subspan(first_.size());
  }
  const std::size_t most = last_points * middle_.size();
  const std::span tail = points.last(std::min(points.size(), most));
  last_.insert(last_.end(), tail.begin(), tail.end());
  const std::span older = std::span{last_}.first(last_.size() - std::min(last_.size(), most));
  middle_ = with(with(std::move(middle_), older), points.first(points.size() - tail.size()));
  last_.erase(last_.begin(), last_.begin() + std::ssize(older));
}

void totals::add(const totals& later) {
  add(later.first_);
  add(later.last_);
  for (std::size_t axis = 0; axis < middle_.size(); ++axis) {
    const tally& more = later.middle_[axis];
    tally& own = middle_[axis];
    own = {own.sum + more.sum, std::min(own.low, more.low), std::max(own.high, more.high),
           own.count + more.count, own.nonzero + more.nonzero};
  }
}

bool totals::are_summed_up_by(std::span<const std::string> spellings) {
  const tallies all = with(with(middle_, first_), last_);
  const auto count = static_cast<double>(all[0].count);
  const auto lately = static_cast<double>(all[0].count - count_at_subtotal_);
  std::array<bool, 7> fits{};
  fits.fill(count >= 2);
  for (std::size_t axis = 0; axis < all.size(); ++axis) {
    const tally& own = all[axis];
    const double late_sum = own.sum - sums_at_subtotal_[axis];
    const std::array figures{
        own.sum,  late_sum, own.sum / count, late_sum / std::max(lately, 1.), own.low,
        own.high, count};
    const double value = parse_word(spellings[axis]).value_or(number{}).value;
    for (std::size_t k = 0; k < figures.size(); ++k) {
      // The cells that were summed may be shown rounded too.
      const double rounding = last_place(spellings[axis]) * (k < 2 ? std::sqrt(count) : 1);
      fits.at(k) &= std::fabs(value - figures.at(k)) < std::max(rounding, 1e-9 * std::fabs(value));
    }
  }
  if (std::ranges::count(fits, true) == 0) {
    return false;
  }
  count_at_subtotal_ = all[0].count;
  std::ranges::transform(all, sums_at_subtotal_.begin(), &tally::sum);
  return true;
}

bool totals::are_near(std::span<const double> point) const {
  return std::ranges::equal(
      point, with(with(middle_, first_), last_), [](double value, const tally& own) {
        return own.count < 2 || std::max(own.low - value, value - own.high) <= own.high - own.low;
      });
}

/// A corner of a parallelogram is the sum of two others, and an outlier that of its twin.
bool totals::is_sum(std::span<const double> point, const tallies& others) {
  int telling = 0;
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const tally& own = others[axis];
    const double size = std::fabs(point[axis]);
    if (!(std::fabs(point[axis] - own.sum) <= 1e-4 * size)) {
      return false;
    }
    telling += own.nonzero >= 3 && size > 1.1 * std::max(own.high, -own.low) ? 1 : 0;
  }
  return telling >= 2;
}

int totals::unlabelled_sum() const {
  const std::span last{last_};
  const std::size_t axes = middle_.size();
  for (std::size_t at = 0; at < last.size(); at += axes) {
    if (is_sum(last.subspan(at, axes), with(with(middle_, first_), last.first(at)))) {
      return -static_cast<int>((last.size() - at) / axes);
    }
  }
  return is_sum(first_, with(middle_, last)) ? 1 : 0;
}

}  // namespace taut::io
