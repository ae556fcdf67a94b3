// The coordinates that a frame gives some points, as balls or as exact floats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/errors.hpp>
#include <taut/geometry/any_points.hpp>

namespace taut::detail {

/// Throws invalid_input for a power of ten, which no binary float holds.
inline void require_binary(const char* name, const coordinate_frame& frame) {
  if (frame.tens != 0) {
    throw invalid_input{name + std::string{": the points' frame may have no power of ten"}};
  }
}

struct site_reader {
  point_array points;
  double scale[3];
  double shift[3];
  int twos;
  bool is_plain;  ///< Doubles, with no frame.

  static site_reader of(const char* name, const point_array& points,
                        const coordinate_frame& frame) {
    require_binary(name, frame);
    return {points,
            {frame.scale[0], frame.scale[1], frame.scale[2]},
            {frame.offset[0], frame.offset[1], frame.offset[2]},
            frame.twos,
            frame.is_plain() && points.type == coordinate_type::float64};
  }

  /// Makes `is_plain` a constant for the compiler, and returns whether that is right.
  TAUT_INLINE bool assume_plain() {
    const bool was = is_plain;
    is_plain = true;
    return was;
  }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num coordinate(std::size_t row, int axis) const {
    return is_plain ? Num{points.at<double>(row, axis)} : framed<Num>(*this, row, none, axis);
  }

  template <class Num>
  [[nodiscard]] TAUT_INLINE Num offset(std::size_t to, std::size_t from, int axis) const {
    return is_plain ? Num{points.at<double>(to, axis)} - Num{points.at<double>(from, axis)}
                    : framed<Num>(*this, to, from, axis);
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  /// Integers go in 32 bits at a time, each of which a double holds.
  template <class Num>
  [[nodiscard]] TAUT_OUT_OF_LINE static Num stored(const point_array& points, std::size_t row,
                                                   int axis) {
    if (points.type < coordinate_type::int64) {
      return Num{with_coordinate_type(points.type, [&](auto number) {
        return static_cast<double>(points.at<decltype(number)>(row, axis));
      })};
    }
    limb_span whole{};
    points.read_exactly(row, axis, whole);
    int digit = (2 * whole.count) - 1;
    while (digit > 0 && whole.signed_digit<32>(digit) == 0) {
      --digit;
    }
    Num sum{static_cast<double>(whole.signed_digit<32>(digit))};
    while (digit-- > 0) {
      sum = (sum * Num{0x1p32}) + Num{static_cast<double>(whole.signed_digit<32>(digit))};
    }
    return sum;
  }

  template <class Num>
  [[nodiscard]] TAUT_OUT_OF_LINE static Num framed(const site_reader sites, std::size_t to,
                                                   std::size_t from, int axis) {
    Num value = stored<Num>(sites.points, to, axis);
    if (from != none) {
      value = value - stored<Num>(sites.points, from, axis);
    }
    if (sites.scale[axis] != 1) {
      value = value * Num{sites.scale[axis]};
    }
    if (from == none && sites.shift[axis] != 0) {
      value = value + Num{sites.shift[axis]};
    }
    for (int left = sites.twos; left != 0; left -= clamp(left, -1000, 1000)) {
      value = value * Num{power_of_two(clamp(left, -1000, 1000))};
    }
    return value;
  }
};

}  // namespace taut::detail
