// A family's tests, as CGAL reads them and as taut's batches do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/kit/named_predicates.hpp>

namespace taut::testing {

class test_table {
 public:
  test_table(std::string_view family, std::size_t size, std::uint64_t seed = 1);

  [[nodiscard]] const std::string& predicate() const { return family_->predicate; }

  /// The tests, one after the other.
  [[nodiscard]] std::span<const double> rows() const { return {rows_.get(), numbers_}; }

  /// An array of points for each place in a test, one array after the other.
  [[nodiscard]] std::span<const double> arrays() const { return {arrays_.get(), numbers_}; }

  /// The batch on those arrays, or on a copy of them in `Space`.
  template <memory_space Space>
  stage_counts run(executor_for<Space> executor, const double* arrays,
                   span_in<Space, std::int8_t> results) const {
    const named_predicate& chosen = find_predicate(family_->predicate);
    std::array<any_points<Space>, 5> views;
    for (int k = 0; k < chosen.points; ++k) {
      const double* const x = arrays + (k * size_ * chosen.dimension);
      views.at(k) = any_points<Space>{{{x, x + 1, chosen.dimension == 3 ? x + 2 : nullptr},
                                       size_,
                                       static_cast<std::size_t>(chosen.dimension),
                                       chosen.dimension}};
    }
    return chosen(executor, std::span{views}.first(chosen.points), results);
  }

  /// On all threads.
  [[nodiscard]] std::size_t differences_from_cgal(std::span<const std::int8_t> results) const;

 private:
  const input_family* family_;
  std::size_t size_;
  std::size_t numbers_;
  std::unique_ptr<double[]> rows_;
  std::unique_ptr<double[]> arrays_;
};

}  // namespace taut::testing
