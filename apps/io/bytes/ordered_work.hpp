// Work that is fetched in order, done by all threads, and delivered in order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace taut::io {

/// Each stage gets the number of the slot that holds its piece of work.
struct work_stages {
  std::function<bool(std::size_t)> fetch;  ///< Returns false at the end.
  std::function<void(std::size_t)> work;
  std::function<void(std::size_t)> deliver;
};

/// The slots that keep `threads` threads busy; 0 means every core.
std::size_t slots_for(unsigned threads);

/// Uses slots_for(threads) slots. Throws what one thread would that ran the three stages on each
/// piece in turn.
void run_in_order(unsigned threads, const work_stages& stages);

/// The same, with slots of this type.
template <class Slot, class Fetch, class Work, class Deliver>
void run_in_order(unsigned threads, Fetch fetch, Work work, Deliver deliver) {
  std::vector<Slot> slots(slots_for(threads));
  run_in_order(threads, {.fetch = [&](std::size_t k) { return fetch(slots[k]); },
                         .work = [&](std::size_t k) { work(slots[k]); },
                         .deliver = [&](std::size_t k) { deliver(slots[k]); }});
}

}  // namespace taut::io
