// Named, seeded input for testing geometry code.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <taut/core/cpu.hpp>
#include <taut/core/errors.hpp>

namespace taut {

/// An item of a family is a point, or else one test of a predicate.
struct input_family {
  std::string name;
  std::string description;
  std::string predicate;  ///< As the program names it; empty for a family of points.
  int dimension = 0;
  int points = 0;  ///< In an item.
};

[[nodiscard]] std::span<const input_family> input_families();

/// A `dimension` of 0 takes the lowest that the name has. Throws invalid_input if there is none.
[[nodiscard]] const input_family& find_family(std::string_view name, int dimension = 0);

/// The coordinates of `count` items, one after the other.
[[nodiscard]] std::vector<double> generate(const input_family& family, std::uint64_t count,
                                           std::uint64_t seed = 1);

/// The same, but only of as many items from `first` on as fill `coordinates`. Any threads may make
/// any parts at once. Throws invalid_input unless those are whole items, all below `count`.
void generate(const input_family& family, std::uint64_t count, std::uint64_t seed,
              std::uint64_t first, std::span<double> coordinates);

/// For each test of a family's `predicate`, its sign or its segment_relation as a number.
[[nodiscard]] std::vector<std::int8_t> exact_answers(cpu& executor, std::string_view predicate,
                                                     std::span<const double> coordinates);

}  // namespace taut
