#include "io/points/point_filter.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <initializer_list>
#include <utility>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"

namespace taut::io {
namespace {

constexpr unsigned any_order = point_filter::less | point_filter::equal | point_filter::greater;
constexpr unsigned unequal = point_filter::less | point_filter::greater;

template <class T>
unsigned order_of(const T& a, const T& b) {
  if (a == b) {
    return point_filter::equal;
  }
  return a < b ? point_filter::less : point_filter::greater;
}

/// The seconds from 1970 to a date of ISO 8601, which may have a time and a zone.
std::optional<long double> moment_in(std::string_view cell) {
  if (cell.size() < 10 || (cell[4] != '-' && cell[4] != '/') || cell[7] != cell[4]) {
    return std::nullopt;
  }
  std::string text{cell};
  text[4] = text[7] = '-';
  std::ranges::replace(text, 'T', ' ');
  std::tm parts{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%d", &parts);
  const auto take = [&](const char* format) {
    const char* const end = rest == nullptr ? nullptr : strptime(rest, format, &parts);
    rest = end != nullptr ? end : rest;
  };
  take(" %H:%M");
  take(":%S");
  double fraction = 0;
  if (rest != nullptr && *rest == '.') {
    rest = std::from_chars(rest, std::to_address(text.cend()), fraction).ptr;
  }
  take("%z");
  const long zone = parts.tm_gmtoff;
  return rest == nullptr || *rest != 0
             ? std::nullopt
             : std::optional{static_cast<long double>(timegm(&parts) - zone) + fraction};
}

/// Also of a year or a month alone, which stands for its first moment.
std::optional<long double> start_of(std::string text) {
  if (text.size() == 4) {
    text += "-01";
  }
  return moment_in(text.size() == 7 ? text + text[4] + "01" : text);
}

bool has_digits(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

struct dated_text {
  std::string_view text;
  std::optional<long double> moment = moment_in(text);
};

/// Dates go by their moments. Beside one, words are only unequal, and other digits are refused: in
/// 01/06/2021, either number may be the month.
bool texts_lie_in(const point_filter::comparison& asked, const dated_text& a, const dated_text& b) {
  if (a.moment.has_value() == b.moment.has_value()) {
    const unsigned order = a.moment ? order_of(a.moment, b.moment) : order_of(a.text, b.text);
    return (order & asked.orders) != 0;
  }
  if (const std::string_view other = (a.moment ? b : a).text; has_digits(other)) {
    throw file_error{message::of(
        "{}, field {}: {} stands beside the date {}, but is none: a date has the "
        "year first, and two digits for the month and the day",
        option{"where"}, excerpt(asked.field), excerpt(other), excerpt((a.moment ? a : b).text))};
  }
  return asked.orders == unequal;
}

bool holds_against_text(const point_filter::comparison& asked, const field_value& own) {
  const std::string spelled = as_utf8(own.text);
  if (!asked.is_date && (asked.orders == point_filter::equal || asked.orders == unequal)) {
    return (spelled == asked.text) ==
           (asked.orders != unequal);  // A name, whatever the cell holds.
  }
  const dated_text cell{spelled};
  if (asked.moment && !cell.moment && (asked.is_date ? own.is_missing() : !has_digits(spelled))) {
    return false;
  }
  return texts_lie_in(asked, cell,
                      {asked.text, asked.is_date || cell.moment ? asked.moment : std::nullopt});
}

}  // namespace

field_value field_value::of(std::string_view cell, decimal_mark mark) {
  const bool negative = cell.starts_with('-');
  if (const auto whole = parse_count(cell.substr(negative ? 1 : 0))) {
    return {(negative ? -1.0L : 1.0L) * static_cast<long double>(*whole), cell};
  }
  if (same_letters(cell, "true") || same_letters(cell, "false")) {
    return {cell.size() == 4 ? 1 : 0, cell};
  }
  auto found = parse_number(cell, mark);
  found = found ? found : parse_number(cell);
  return found ? field_value{of(found->value).number, cell} : field_value{{}, cell};
}

field_value field_value::of(double value) {
  return std::isnan(value) ? field_value{} : field_value{value};
}

bool field_value::is_missing() const {
  return !number && (text.empty() || is_missing_value(text) || same_letters(text, "nan"));
}

bool point_filter::comparison::holds(const field_value& own, const field_value& other) const {
  if (against == side::null) {
    return own.is_missing() == (orders == equal);
  }
  if (against == side::text) {
    return holds_against_text(*this, own);
  }
  const field_value right = against == side::name ? other : field_value{number};
  if (own.number && right.number) {
    return (order_of(*own.number, *right.number) & orders) != 0;
  }
  if (right.number && (own.text == "T" || own.text == "F")) {  // As a Shapefile has truth.
    return (order_of(own.text == "T" ? 1.0L : 0.0L, *right.number) & orders) != 0;
  }
  if (own.is_missing() || right.is_missing()) {
    return false;
  }
  return own.number || right.number ? orders == unequal
                                    : texts_lie_in(*this, {own.text}, {right.text});
}

/// By recursive descent. Each rule gets whether an odd number of `not` stands over it.
class filter_parser {
 public:
  using clause = point_filter::clause;
  using comparison = point_filter::comparison;
  using side = comparison::side;

  filter_parser(std::string_view text, point_filter& filter) : text_{text}, filter_{&filter} {
    advance();
  }

  clause whole() {
    clause found = joined(false, false, 0);
    if (!word_.empty()) {
      fail("and, or, or the end");
    }
    return found;
  }

 private:
  static constexpr int deepest = 64;
  static constexpr std::string_view marks = "()[],";
  static constexpr std::string_view signs = "<>=!&|~";
  static constexpr std::string_view quotes = "'\"`";

  [[noreturn]] void fail(const char* expected) const {
    throw file_error{message::of("{}: at character {}, {} should be {}", option{"where"},
                                 word_.data() - text_.data() + 1,
                                 word_.empty() ? "the end" : excerpt(word_), expected)};
  }

  void advance() {
    const auto is_in = [](std::string_view set, char c) {
      return set.find(c) != std::string_view::npos;
    };
    const std::size_t first = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
    end_ = std::min(first + 1, text_.size());
    const char lead = first < text_.size() ? text_[first] : ')';
    if (is_in(quotes, lead)) {
      // A doubled quote stands for one.
      for (bool open = true; open;) {
        end_ = text_.find(lead, end_);
        if (end_++ == std::string_view::npos) {
          word_ = text_.substr(first);
          fail("closed by its quote");
        }
        open = end_ < text_.size() && text_[end_] == lead;
        end_ += open ? 1 : 0;
      }
    } else if (is_in(signs, lead)) {
      constexpr std::array pairs{"<=", ">=", "==", "!=", "<>", "&&", "||"};
      end_ += std::ranges::count(pairs, text_.substr(first, 2));
    } else if (!is_in(marks, lead)) {
      end_ = std::min(text_.find_first_of(" \t\r\n()[],<>=!&|~'\"`", first), text_.size());
    }
    word_ = text_.substr(first, end_ - first);
  }

  bool accept(std::initializer_list<std::string_view> spellings) {
    const bool found = std::ranges::any_of(
        spellings, [this](std::string_view own) { return same_letters(word_, own); });
    if (found) {
      advance();
    }
    return found;
  }

  /// Parts joined by `or`, or with `by_and` by `and`.
  clause joined(bool by_and, bool negated, int depth) {
    clause all{.needs_all = by_and != negated};
    do {
      all.parts.push_back(by_and ? single(negated, depth) : joined(true, negated, depth));
    } while (by_and ? accept({"and", "&&", "&"}) : accept({"or", "||", "|"}));
    return all.parts.size() == 1 ? clause{std::move(all.parts[0])} : all;
  }

  clause single(bool negated, int depth) {
    if (depth == deepest) {
      fail("nested less deeply than the limit of 64");
    }
    if (accept({"not", "!", "~"})) {
      return single(!negated, depth + 1);
    }
    if (!accept({"("})) {
      return compared(negated);
    }
    clause inner = joined(false, negated, depth + 1);
    if (!accept({")"})) {
      fail("and, or, or )");
    }
    return inner;
  }

  /// As the right side of a comparison.
  comparison operand() {
    comparison own{0, 0};
    const char lead = word_.empty() ? ')' : word_[0];
    const bool is_quoted = quotes.find(lead) != std::string_view::npos;
    if (marks.find(lead) != std::string_view::npos || signs.find(lead) != std::string_view::npos) {
      fail("a field's name, a number, or text in quotes");
    }
    for (std::size_t k = is_quoted ? 1 : 0; k + (is_quoted ? 1 : 0) < word_.size(); ++k) {
      own.text += word_[k];
      k += is_quoted && word_[k] == lead ? 1 : 0;
    }
    const field_value value = field_value::of(word_, decimal_mark::point);
    if (is_quoted && lead != '`') {
      own.against = side::text;
      own.moment = start_of(own.text);
      own.is_date = moment_in(own.text).has_value();
    } else if (!is_quoted && value.number) {
      own.against = side::number;
      own.number = *value.number;
    } else if (is_quoted || !(same_letters(word_, "null") || word_ == "None")) {
      std::vector<std::string>& names = filter_->names;
      own.against = side::name;
      own.other_name = std::ranges::find(names, own.text) - names.begin();
      names.resize(std::max(names.size(), own.other_name + 1), own.text);
    }
    advance();
    return own;
  }

  clause add(comparison left, unsigned orders, comparison right, bool negated) {
    if (left.against != side::name) {
      std::swap(left, right);
      orders = (orders & point_filter::equal) | ((orders & point_filter::less) << 2) |
               ((orders & point_filter::greater) >> 2);
    }
    if (left.against != side::name) {
      fail("preceded by a comparison with a field; a name with blanks goes in `backticks`");
    }
    if (right.against == side::null && orders != point_filter::equal && orders != unequal) {
      fail("preceded by == or != beside null");
    }
    right.name = left.other_name;
    right.field = left.text;
    right.orders = negated ? any_order ^ orders : orders;
    filter_->comparisons.push_back(std::move(right));
    return {filter_->comparisons.size() - 1};
  }

  /// The orders that the word in hand accepts, or else 0.
  unsigned relation() {
    constexpr std::array<std::pair<std::string_view, unsigned>, 8> relations{
        {{"<", 1}, {"<=", 3}, {"==", 2}, {"=", 2}, {">=", 6}, {">", 4}, {"!=", 5}, {"<>", 5}}};
    for (const auto& [spelling, orders] : relations) {
      if (accept({spelling})) {
        return orders;
      }
    }
    if (accept({"is"})) {
      return accept({"not"}) ? unequal : unsigned{point_filter::equal};
    }
    return 0;
  }

  clause listed(const comparison& left, bool negated) {
    const bool is_round = word_ == "(";
    if (!accept({"(", "["})) {
      fail("a list in brackets");
    }
    clause any{.needs_all = negated};
    do {
      any.parts.push_back(add(left, point_filter::equal, operand(), negated));
    } while (accept({","}) && word_ != ")" && word_ != "]");
    if (!accept({is_round ? ")" : "]"})) {
      fail("a comma, or the list's closing bracket");
    }
    return any;
  }

  /// Also a chain, such as 2 < z < 5.
  clause compared(bool negated) {
    comparison left = operand();
    const bool is_not = accept({"not"});
    if (accept({"in"})) {
      return listed(left, negated != is_not);
    }
    clause chain{.needs_all = !negated};
    for (unsigned orders = 0; !is_not && (orders = relation()) != 0;) {
      comparison right = operand();
      chain.parts.push_back(add(std::exchange(left, right), orders, right, negated));
    }
    if (chain.parts.empty()) {
      fail(is_not ? "in" : "one of ==, !=, <, <=, >, >=, in and is");
    }
    return chain;
  }

  std::string_view text_;
  point_filter* filter_;
  std::string_view word_;
  std::size_t end_ = 0;
};

point_filter::point_filter(std::string_view condition)
    : root_{filter_parser{condition, *this}.whole()} {}

}  // namespace taut::io
