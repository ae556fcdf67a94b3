#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <taut/core/detail/host_device.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {

/// Stretches of an array, one after the other.
struct segment_list {
  const std::uint64_t* offsets;  ///< Null for at most one segment, of all items.
  std::size_t count;
  std::uint64_t items;

  /// From a caller's offsets, which `is_wrong` has yet to check. `call` names it in errors.
  static segment_list of(const char* call, std::span<const std::uint64_t> offsets,
                         std::uint64_t items) {
    if (offsets.empty() && items != 0) {
      throw invalid_input{call + (": there are " + std::to_string(items)) +
                          " items, but no offsets"};
    }
    return {offsets.empty() ? nullptr : offsets.data(), offsets.empty() ? 0 : offsets.size() - 1,
            items};
  }

  /// For s <= count.
  [[nodiscard]] TAUT_INLINE std::uint64_t begin(std::size_t s) const {
    return offsets != nullptr ? offsets[s] : s * items;
  }
  [[nodiscard]] TAUT_INLINE std::uint64_t size(std::size_t s) const {
    return begin(s + 1) - begin(s);
  }

  /// The segment that holds item i.
  [[nodiscard]] TAUT_INLINE std::size_t find(std::uint64_t i) const {
    std::size_t low = 0;
    for (std::size_t high = count; high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      (offsets[middle] <= i ? low : high) = middle;
    }
    return low;
  }

  /// Of offset s <= count.
  [[nodiscard]] TAUT_INLINE bool is_wrong(std::size_t s) const {
    const std::uint64_t offset = begin(s);
    return (s == 0 ? offset != 0 : offset < begin(s - 1) || offset > items) ||
           (s == count && offset != items);
  }

  [[noreturn]] void refuse(const char* call, std::size_t s, std::uint64_t offset) const {
    throw invalid_input{call + (": offset " + std::to_string(s)) + " is " +
                            std::to_string(static_cast<std::int64_t>(offset)) +
                            ", but the offsets must go from 0 to " + std::to_string(items) +
                            " and never fall",
                        s};
  }
};

}  // namespace taut::detail
