// The condition that `where` states: comparisons of fields, joined by and, or and not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/numbers.hpp"

namespace taut::io {

/// A cell, or a constant.
struct field_value {
  std::optional<long double> number{};  ///< It holds any 64-bit integer, and is no NaN.
  std::string_view text{};

  /// true and false are 1 and 0.
  static field_value of(std::string_view cell, decimal_mark mark);
  static field_value of(double value);

  [[nodiscard]] bool is_missing() const;
};

class point_filter {
 public:
  /// Which orders of its two sides satisfy a comparison, a bit for each.
  enum order : std::uint8_t { less = 1, equal = 2, greater = 4 };

  /// With a side that is missing, no comparison of numbers holds, nor does its negation.
  struct comparison {
    enum class side : std::uint8_t { number, text, name, null };

    std::size_t name;
    unsigned orders;
    side against = side::null;
    long double number = 0;
    std::string text{};
    std::size_t other_name = 0;
    std::string field{};                  ///< What `name` stands for.
    std::optional<long double> moment{};  ///< That at which the text starts, as a date or a part.
    bool is_date = false;                 ///< The text has a day too.

    /// `other` counts if it is against a name.
    [[nodiscard]] bool holds(const field_value& own, const field_value& other) const;
  };

  /// Throws a file_error that names the place of a fault.
  explicit point_filter(std::string_view condition);

  std::vector<std::string> names;  ///< Of the fields, each once.
  std::vector<comparison> comparisons;

  /// Of up to 64 points, with a bit for each, given holds(k) for comparison k.
  template <class Holds>
  [[nodiscard]] std::uint64_t keeps(const Holds& holds) const {
    return value_of(root_, holds);
  }

 private:
  friend class filter_parser;

  /// A comparison, unless it has parts. Negations have been moved into those.
  struct clause {
    std::size_t comparison = 0;
    bool needs_all = true;
    std::vector<clause> parts{};
  };

  template <class Holds>
  static std::uint64_t value_of(const clause& own, const Holds& holds) {
    if (own.parts.empty()) {
      return holds(own.comparison);
    }
    std::uint64_t bits = own.needs_all ? ~std::uint64_t{0} : 0;
    for (const clause& part : own.parts) {
      bits = own.needs_all ? bits & value_of(part, holds) : bits | value_of(part, holds);
    }
    return bits;
  }

  clause root_;
};

}  // namespace taut::io
