#include <taut/core/detail/cpu_backend.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <taut/core/detail/float_environment.hpp>

namespace taut::detail {
namespace {

unsigned usable_threads(unsigned wanted) {
  static const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return wanted == 0 ? cores : std::min(wanted, cores);
}

#ifdef TAUT_PLAIN_THREADS
constexpr bool plain_threads = true;
#else
constexpr bool plain_threads = false;
#endif

/// For ThreadSanitizer, which cannot see how TBB synchronises.
[[maybe_unused]] void spread_without_tbb(unsigned threads, std::size_t count, std::size_t grain,
                                         const std::function<void(std::size_t, std::size_t)>& f) {
  std::atomic<std::size_t> taken = 0;
  const auto work = [&] {
    const standard_floats floats;
    for (std::size_t begin = 0;
         (begin = taken.fetch_add(grain, std::memory_order_relaxed)) < count;) {
      f(begin, std::min(begin + grain, count));
    }
  };
  std::vector<std::future<void>> workers(threads);
  std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
  std::ranges::for_each(workers, &std::future<void>::get);
}

}  // namespace

struct cpu_backend::arena : tbb::task_arena {
  using tbb::task_arena::task_arena;
};

cpu_backend::cpu_backend(unsigned threads) : threads_{usable_threads(threads)} {}

cpu_backend::~cpu_backend() = default;

void cpu_backend::spread(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& f) {
  // Pieces take some milliseconds at most. Once one thread has thrown, the others start no more.
  const std::size_t piece = interrupt_check_ ? 32 * grain : count;
  std::atomic<bool> interrupted = false;
  const auto in_pieces = [&](std::size_t begin, std::size_t end) {
    for (; begin < end && !interrupted.load(std::memory_order_relaxed); begin += piece) {
      try {
        check_interrupt();
      } catch (...) {
        interrupted = true;
        throw;
      }
      f(begin, std::min(begin + piece, end));
    }
  };
  if (threads_ == 1) {
    in_pieces(0, count);
    return;
  }
  if constexpr (plain_threads) {
    spread_without_tbb(threads_, count, grain, in_pieces);
    return;
  }
  if (!arena_) {
    arena_ = std::make_unique<arena>(static_cast<int>(threads_));
  }
  using range = tbb::blocked_range<std::size_t>;
  arena_->execute([&] {
    tbb::parallel_for(range{0, count, grain}, [&](const range& part) {
      const standard_floats floats;
      in_pieces(part.begin(), part.end());
    });
  });
}

}  // namespace taut::detail
