// Points of any built-in type, read as one of two. A double holds every float and int32, so the
// pipeline is compiled only for double and int64.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/points/detail/any_points.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

/// Throws invalid_input unless the `other` points can be compared with these.
inline void require_alike(const char* call, const point_layout& points, const point_layout& other) {
  const auto is_double = [](const point_layout& p) {
    return p.kind != coordinate_kind::int64 && p.kind != coordinate_kind::wide;
  };
  if (other.size != 0 && !(is_double(points) && is_double(other)) &&
      (points.kind != other.kind || points.limbs != other.limbs)) {
    throw invalid_input{std::string{call} +
                        ": int64 and wide coordinates do not mix with those of other types"};
  }
}

template <coordinate W>
class point_reader {
 public:
  explicit point_reader(const point_layout& layout)
      : layout_{layout},
        packed_{layout.kind == coordinate_kind_of<W>() && layout.plane<W>().packed()} {}

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return layout_.size; }

  TAUT_INLINE point2<W> operator[](std::size_t i) const {
    if (packed_) {
      return static_cast<const point2<W>*>(__builtin_assume_aligned(layout_.axes[0], 16))[i];
    }
    if constexpr (std::same_as<W, double>) {
      if (layout_.kind == coordinate_kind::float32) {
        return as<float>(i);
      }
      if (layout_.kind == coordinate_kind::int32) {
        return as<std::int32_t>(i);
      }
    }
    return as<W>(i);
  }

  /// A reader of points that are to be compared with these. Throws invalid_input if none can be.
  [[nodiscard]] point_reader beside(const char* call, const point_layout& other) const {
    require_alike(call, layout_, other);
    return point_reader{other};
  }

 private:
  template <coordinate T>
  [[nodiscard]] TAUT_INLINE point2<W> as(std::size_t i) const {
    return {static_cast<W>(layout_.at<T>(i, 0)), static_cast<W>(layout_.at<T>(i, 1))};
  }

  point_layout layout_;
  bool packed_;
};

inline void require_built_in(const char* call, const point_layout& points) {
  if (points.kind == coordinate_kind::wide) {
    throw invalid_input{std::string{call} + " takes no wide coordinates"};
  }
}

/// The body of the public `call`: f(reader).
template <class F>
auto with_reader(const char* call, const point_layout& points, F f) {
  require_built_in(call, points);
  return host_call([&] {
    return points.kind == coordinate_kind::int64 ? f(point_reader<std::int64_t>{points})
                                                 : f(point_reader<double>{points});
  });
}

[[noreturn]] inline void throw_non_finite(const char* call, const char* what, std::uint64_t index) {
  throw invalid_input{std::string{call} + ": " + what + " " + std::to_string(index) +
                          " has a coordinate that is NaN or infinite",
                      index};
}

/// Throws invalid_input unless there are as many `others` as there are `things`.
inline void require_as_many(const char* call, std::size_t count, const char* things,
                            std::size_t other_count, const char* others) {
  if (count != other_count) {
    throw invalid_input{std::string{call} + ": there are " + std::to_string(count) + " " + things +
                        ", but " + std::to_string(other_count) + " " + others};
  }
}

}  // namespace taut::detail
