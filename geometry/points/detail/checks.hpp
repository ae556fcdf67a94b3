// The checks that calls on points share. Each throws invalid_input, and `name` is the call's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <taut/core/detail/primitives.hpp>
#include <taut/geometry/points/detail/point_array.hpp>

namespace taut::detail {

[[noreturn]] void throw_non_finite(const char* name, const char* what, std::uint64_t index);

/// Of the `what` at `place`, which names none of so many `points`.
[[noreturn]] void throw_bad_index(const char* name, const char* what, std::uint64_t place,
                                  std::int64_t index, std::size_t points);

void require_as_many(const char* name, std::size_t count, const char* things,
                     std::size_t other_count, const char* others);

/// Points of one coordinate can only be copied and sorted.
void require_geometric(const char* name, const point_array& points);

void require_built_in(const char* name, const point_array& points);

struct is_finite_point {
  point_array points;

  TAUT_INLINE bool operator()(std::size_t i) const {
    bool finite = true;
    TAUT_UNROLL_ALL
    for (int axis = 0; axis < 3; ++axis) {
      if (dyadic value{}; axis < points.dimension && points.is_floating()) {
        finite = finite && points.read_exactly(i, axis, value);
      }
    }
    return finite;
  }
};

template <backend Backend>
void require_finite(Backend& backend, const char* name, const char* what,
                    const point_array& points) {
  if (points.is_floating()) {
    require_each(backend, points.size, is_finite_point{points},
                 [&](std::uint64_t i) { throw_non_finite(name, what, i); });
  }
}

template <backend Backend>
void require_finite_weights(Backend& backend, const char* name, std::span<const double> weights) {
  if (!weights.empty()) {
    require_each(
        backend, weights.size(),
        is_finite_point{point_array::of(weights.data(), weights.size(), 1)}, [&](std::uint64_t i) {
          throw invalid_input{name + (": weight " + std::to_string(i)) + " is NaN or infinite", i};
        });
  }
}

/// For a message. The integers lie in the back end's memory.
template <backend Backend>
std::int64_t read_integer(Backend& backend, integer_array integers, std::size_t i) {
  std::uint64_t copy = 0;
  backend.copy_to_host(reinterpret_cast<std::byte*>(&copy),
                       static_cast<const std::byte*>(integers.from(i).data), integers.bytes);
  integers.data = &copy;
  return static_cast<std::int64_t>(integers[0]);
}

}  // namespace taut::detail
