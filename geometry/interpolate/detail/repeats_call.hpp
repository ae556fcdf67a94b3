// One value for each set of equal points, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/interpolate/detail/linear.hpp>

namespace taut::detail {

struct repeats_call {
  static constexpr const char* name = "merge_repeats";
  template <memory_space Space>
  using result = array_in<Space, double>;

  point_array keys;  ///< The points' order_image.
  std::span<const double> values;
  repeat_rule rule;

  [[nodiscard]] repeats_call uploaded(uploader& up) const {
    return {upload(up, keys), up(values), rule};
  }
};

struct is_repeat {
  const std::int32_t* vertex_of;

  TAUT_INLINE bool operator()(std::size_t row) const {
    return static_cast<std::size_t>(vertex_of[row]) != row;
  }
};

/// The first of a vertex's repeats merges them all.
struct repeat_merger {
  const std::int32_t* vertices;  ///< Of the repeats, ascending.
  const std::uint64_t* rows;
  std::size_t count;
  value_table values;
  repeat_rule rule;

  TAUT_INLINE void operator()(std::size_t i) const {
    const std::size_t first = i / values.width;
    const std::size_t column = i % values.width;
    if (first != 0 && vertices[first - 1] == vertices[first]) {
      return;
    }
    double least = values.at(vertices[first], column);
    double greatest = least;
    double unbounded = is_finite(least) ? 0 : least;
    scaled_float sum = scaled_float::sum_of(is_finite(least) ? least : 0, 0);
    double many = 1;
    for (std::size_t k = first; k < count && vertices[k] == vertices[first]; ++k, ++many) {
      const double own = values.at(rows[k], column);
      least = own < least || std::isnan(own) ? own : least;
      greatest = own > greatest || std::isnan(own) ? own : greatest;
      unbounded += is_finite(own) ? 0 : own;
      sum = sum + scaled_float::sum_of(is_finite(own) ? own : 0, 0);
    }
    const double extreme = rule == repeat_rule::min ? least : greatest;
    const double mean = (sum / scaled_float::sum_of(many, 0)).rounded() + unbounded;
    const double merged = rule == repeat_rule::mean ? mean : extreme;
    values.found[(vertices[first] * values.width) + column] = merged;
    for (std::size_t k = first; k < count && vertices[k] == vertices[first]; ++k) {
      values.found[(rows[k] * values.width) + column] = merged;
    }
  }
};

template <backend Backend>
array_in<Backend::space, double> run(call<Backend>& on, const repeats_call& asked) {
  auto found = on.template make<double>(asked.values.size());
  transform(on.backend, found.size(), found.data(), element_at<double>{asked.values.data()});
  if (asked.rule == repeat_rule::first || asked.keys.size == 0) {
    return found;
  }
  const auto vertex_of = distinct_along_curve(on, asked.keys).vertex_of;
  const auto rows = select_indices(on.backend, asked.keys.size, is_repeat{vertex_of.data()});
  const auto vertices =
      gather_rows<std::int32_t>(on.backend, vertex_of.data(), rows.data(), rows.size());
  sort_by_key(on.backend, vertices.data(), rows.data(), rows.size());
  const value_table values{asked.values.data(), found.size() / asked.keys.size, found.data()};
  on.backend.for_each(rows.size() * values.width,
                      repeat_merger{vertices.data(), rows.data(), rows.size(), values, asked.rule},
                      8);
  return found;
}

}  // namespace taut::detail
