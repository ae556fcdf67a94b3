#include "bench/test_table.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <taut/core/detail/huge_pages.hpp>

#include "bench/cgal_predicates.hpp"
#include "bench/workload.hpp"

namespace taut::bench {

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
  using test_range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(test_range{0, size, 4096}, [&](const test_range& part) {
    generate(*family_, size, seed, part.begin(),
             {&rows_[part.begin() * points * dimension], part.size() * points * dimension});
    for (std::size_t i = part.begin(); i != part.end(); ++i) {
      for (std::size_t k = 0; k < points; ++k) {
        std::copy_n(&rows_[((i * points) + k) * dimension], dimension,
                    &arrays_[((k * size) + i) * dimension]);
      }
    }
  });
}

double test_table::cgal_ms() const {
  std::vector<std::int8_t> answers(size_);
  return median_wall_ms(
      [&] { cgal_answers(family_->predicate, {rows_.get(), numbers_}, answers); });
}

std::size_t test_table::differences_from_cgal(std::span<const std::int8_t> results) const {
  std::vector<std::int8_t> answers(results.size());
  cgal_answers(family_->predicate, {rows_.get(), numbers_}, answers);
  return std::transform_reduce(answers.begin(), answers.end(), results.begin(), std::size_t{0},
                               std::plus{}, std::not_equal_to{});
}

}  // namespace taut::bench
