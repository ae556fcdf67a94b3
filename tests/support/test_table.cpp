#include "support/test_table.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include <taut/core/detail/huge_pages.hpp>

#include "support/cgal_predicates.hpp"
#include "support/parallel.hpp"

namespace taut::testing {

test_table::test_table(std::string_view family, std::size_t size, std::uint64_t seed)
    : family_{&find_family(family)},
      size_{size},
      numbers_{size * family_->points * family_->dimension},
      rows_{std::make_unique_for_overwrite<double[]>(numbers_)},
      arrays_{std::make_unique_for_overwrite<double[]>(numbers_)} {
  detail::prefer_huge_pages(rows_.get(), numbers_ * sizeof(double));
  detail::prefer_huge_pages(arrays_.get(), numbers_ * sizeof(double));
  const std::size_t dimension = family_->dimension;
  const std::size_t points = family_->points;
  generate_all(*family_, size, rows_.get(), seed);
  tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
    for (std::size_t k = 0; k < points; ++k) {
      std::copy_n(&rows_[((i * points) + k) * dimension], dimension,
                  &arrays_[((k * size) + i) * dimension]);
    }
  });
}

std::size_t test_table::differences_from_cgal(std::span<const std::int8_t> results) const {
  std::vector<std::int8_t> answers(results.size());
  cgal_answers(family_->predicate, rows(), answers);
  return std::transform_reduce(answers.begin(), answers.end(), results.begin(), std::size_t{0},
                               std::plus{}, std::not_equal_to{});
}

}  // namespace taut::testing
