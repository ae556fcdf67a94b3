#include "support/fibers.hpp"

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <vector>

#include <ucontext.h>

namespace taut::testing {
namespace {

constexpr std::size_t stack_bytes = std::size_t{256} << 10;

struct fiber {
  ucontext_t context{};
  std::unique_ptr<char[]> stack = std::make_unique_for_overwrite<char[]>(stack_bytes);
};

/// The turns go up through the ranks in one round and down in the next.
struct company {
  const std::function<void()>* body = nullptr;
  std::vector<fiber> fibers;
  ucontext_t caller{};
  int rank = 0;
  int direction = 1;
  int finished = 0;

  /// The last of a round is the first of the next.
  void pass_turn() {
    const int from = rank;
    if (rank + direction < 0 || rank + direction == std::ssize(fibers)) {
      direction = -direction;
    } else {
      rank += direction;
      swapcontext(&fibers[from].context, &fibers[rank].context);
    }
  }
};

company& current() {
  static company running;
  return running;
}

void run_body() {
  company& all = current();
  (*all.body)();
  if (++all.finished < std::ssize(all.fibers)) {
    all.pass_turn();
    throw std::logic_error{"the fibers did not all reach the same barriers"};
  }
}

}  // namespace

void run_fibers(int size, const std::function<void()>& body) {
  company& all = current();
  all = {.body = &body, .fibers = std::vector<fiber>(size)};
  for (fiber& one : all.fibers) {
    getcontext(&one.context);
    one.context.uc_stack = {.ss_sp = one.stack.get(), .ss_flags = 0, .ss_size = stack_bytes};
    one.context.uc_link = &all.caller;
    makecontext(&one.context, run_body, 0);
  }
  swapcontext(&all.caller, &all.fibers.front().context);
}

int fiber_rank() {
  return current().rank;
}

void wait_for_fibers() {
  current().pass_turn();
}

}  // namespace taut::testing
