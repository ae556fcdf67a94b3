// Batched orient2d on wide points in host memory.
#include <cstddef>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/predicates/detail/wide_columns.hpp>
#include <taut/geometry/predicates/detail/wide_forced.hpp>
#include <taut/geometry/predicates/detail/wide_orient2d.hpp>

namespace taut::detail {

void orient_wide(cpu_backend& backend, const test_arrays& batch, batch_tally* tally) {
  const wide_triples tests{batch};
  const arithmetic system = batch.system;
  sign* const signs = reinterpret_cast<sign*>(batch.results);
  using evaluator = sign (*)(wide_point, wide_point, wide_point);
  const bool forced = system != arithmetic::automatic;
  const evaluator exact = forced ? with_forced_form(system, tests.a.limbs,
                                                    [](auto chosen, auto width) -> evaluator {
                                                      return forced_orientation<chosen(), width()>;
                                                    })
                                 : exact_orientation;
  const auto decide = [&](std::size_t begin, std::size_t end) {
    batch_tally own;
    for (std::size_t i = begin; i < end; ++i) {
      if (forced || !filter_decides(tests.a[i], tests.b[i], tests.c[i], signs[i])) {
        signs[i] = exact(tests.a[i], tests.b[i], tests.c[i]);
        ++own.wide;
      }
    }
    tally->merge(own);
  };
  backend.for_each_range(tests.a.size, decide, 8 * tests.a.point_words());
}

}  // namespace taut::detail
