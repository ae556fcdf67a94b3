// Points that own their memory, and the calls that copy points.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <taut/geometry/any_points.hpp>

namespace taut {
namespace detail {

/// A variant that can be copied. GCC 12's own crashes if a copy of a vector in it throws.
template <class... Arrays>
struct one_array_of : std::variant<Arrays...> {
  using base = std::variant<Arrays...>;
  using base::base;
  using base::operator=;

  one_array_of() = default;
  one_array_of(const one_array_of& other)
    requires std::copyable<base>
      : base{std::visit([](const auto& own) { return base{own}; }, other)} {}
  one_array_of(one_array_of&&) noexcept = default;
  one_array_of& operator=(const one_array_of&) = default;
  one_array_of& operator=(one_array_of&&) noexcept = default;
  ~one_array_of() = default;
};

}  // namespace detail

/// Points side by side, of a type that is known at run time. It converts to any_points.
template <memory_space Space>
struct basic_point_buffer {
  template <class T>
  using array = array_in<Space, T>;

  int dimension = 2;
  coordinate_frame frame{};
  /// x, y, perhaps z, and so on for each point. The last choice is the limbs of wide coordinates.
  detail::one_array_of<array<double>, array<float>, array<std::int32_t>, array<std::int64_t>,
                       array<std::uint64_t>>
      values{};
  int limbs = 1;

  [[nodiscard]] coordinate_type type() const {
    return static_cast<coordinate_type>(values.index());
  }

  [[nodiscard]] std::size_t size() const {
    return std::visit([](const auto& own) { return own.size(); }, values) / dimension / limbs;
  }

  /// The values, which are made none first unless they have this type.
  template <class T>
  array<T>& values_as() {
    auto* const own = std::get_if<array<T>>(&values);
    return own != nullptr ? *own : values.template emplace<array<T>>();
  }

  /// Whether the other's values have the same type and meaning.
  [[nodiscard]] bool is_like(const basic_point_buffer& other) const {
    return dimension == other.dimension && frame == other.frame && type() == other.type() &&
           limbs == other.limbs;
  }

  [[nodiscard]] any_points<Space> view() const {
    const void* const first =
        std::visit([](const auto& own) -> const void* { return own.data(); }, values);
    const detail::point_array shape{.dimension = dimension, .type = type(), .limbs = limbs};
    return any_points<Space>{shape.copies_at(first, size()), frame};
  }

  operator any_points<Space>() const { return view(); }
};

using point_buffer = basic_point_buffer<memory_space::host>;
using device_point_buffer = basic_point_buffer<memory_space::device>;

/// Copies of the points at `indices`, in their own type and frame. Throws invalid_input for an
/// index out of range.
[[nodiscard]] point_buffer gather(any_executor executor, any_host_points points,
                                  any_host_integers indices);
[[nodiscard]] device_point_buffer gather(gpu& executor, any_device_points points,
                                         any_device_integers indices);

/// Copies of all the points.
[[nodiscard]] point_buffer gather(any_executor executor, any_host_points points);
[[nodiscard]] device_point_buffer gather(gpu& executor, any_device_points points);

/// The parts' points, one after the other, with no rounding. Parts of one type and frame keep them.
/// Others become doubles if those hold them all, and else wide integers with a unit.
///
/// Throws invalid_input if dimensions or powers of ten differ, and for NaN and infinity beside wide
/// integers; overflow_error past max_coordinate_bits.
[[nodiscard]] point_buffer concatenate(any_executor executor,
                                       std::span<const any_host_points> parts);

/// The double nearest to each coordinate, point by point. With a power of ten in the frame, it may
/// be the one next to that.
[[nodiscard]] std::vector<double> nearest_doubles(any_executor executor, any_host_points points);

}  // namespace taut
