#include "io/bytes/ordered_work.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace taut::io {

std::size_t slots_for(unsigned threads) {
  // A slot holds a few megabytes, and this many threads outrun any disk.
  constexpr std::size_t most_threads = 32;
  const std::size_t used = threads != 0 ? threads : tbb::info::default_concurrency();
  return used == 1 ? 1 : 3 * std::min(used, most_threads);
}

void run_in_order(unsigned threads, const work_stages& stages) {
  const std::size_t slots = slots_for(threads);
  std::vector<std::exception_ptr> faults(slots);
  std::size_t fetched = 0;
  bool ended = false;
  const auto fetch = [&](std::size_t& slot) {
    slot = fetched++ % slots;  // It is free: no more pieces than slots are under way, in order.
    try {
      ended = ended || !stages.fetch(slot);
      return !ended;
    } catch (...) {
      faults[slot] = std::current_exception();
      ended = true;
      return true;
    }
  };
  const auto work = [&](std::size_t slot) {
    try {
      if (!faults[slot]) {
        stages.work(slot);
      }
    } catch (...) {
      faults[slot] = std::current_exception();
    }
    return slot;
  };
  const auto deliver = [&](std::size_t slot) {
    if (faults[slot]) {
      std::rethrow_exception(faults[slot]);
    }
    stages.deliver(slot);
  };

  if (slots == 1) {
    for (std::size_t slot = 0; fetch(slot);) {
      deliver(work(slot));
    }
    return;
  }
  const auto first = [&](tbb::flow_control& flow) {
    std::size_t slot = 0;
    if (!fetch(slot)) {
      flow.stop();
    }
    return slot;
  };
  using mode = tbb::filter_mode;
  const auto run = [&] {
    tbb::parallel_pipeline(slots,
                           tbb::make_filter<void, std::size_t>(mode::serial_in_order, first) &
                               tbb::make_filter<std::size_t, std::size_t>(mode::parallel, work) &
                               tbb::make_filter<std::size_t, void>(mode::serial_in_order, deliver));
  };
  if (threads != 0 && std::cmp_less(threads, tbb::info::default_concurrency())) {
    tbb::task_arena{static_cast<int>(threads)}.execute(run);
  } else {
    run();
  }
}

}  // namespace taut::io
