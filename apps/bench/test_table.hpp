// A family's tests, as CGAL reads them and as taut's batches do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::bench {

class test_table {
 public:
  test_table(std::string_view family, std::size_t size, std::uint64_t seed = 1);

  [[nodiscard]] const input_family& family() const { return *family_; }

  /// An array of points for each place in a test, one array after the other.
  [[nodiscard]] std::span<const double> arrays() const { return {arrays_.get(), numbers_}; }

  /// The batch over those arrays, or a copy of them.
  [[nodiscard]] detail::test_arrays batch(const double* arrays, std::int8_t* results) const;

  /// On all threads.
  [[nodiscard]] double cgal_ms() const;
  [[nodiscard]] std::size_t differences_from_cgal(std::span<const std::int8_t> results) const;

 private:
  const input_family* family_;
  std::size_t size_;
  std::size_t numbers_;
  std::unique_ptr<double[]> rows_;
  std::unique_ptr<double[]> arrays_;
};

}  // namespace taut::bench
