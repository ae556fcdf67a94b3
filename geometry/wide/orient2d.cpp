// Batched orient2d on wide points in host memory.
#include <cstddef>

#include <taut/geometry/predicates/detail/host_calls.hpp>
#include <taut/geometry/wide/detail/columns.hpp>
#include <taut/geometry/wide/detail/forced.hpp>

namespace taut::detail {

void decide_tests(cpu_backend& backend, const triples<limb_span>& tests, sign* signs,
                  arithmetic system, batch_tally* tally) {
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
        own.count(stage::wide);
      }
    }
    tally->merge(own);
  };
  backend.for_each_range(tests.a.size, decide, 8 * tests.a.point_words());
}

TAUT_INSTANTIATE_HOST_CALLS(limb_span)

}  // namespace taut::detail
