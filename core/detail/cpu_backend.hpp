#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/block_cache.hpp>
#include <taut/core/detail/host_memory.hpp>

namespace taut::detail {

/// The back end on the host's cores. See `backend` for the members' meaning.
class cpu_backend : public host_memory {
 public:
  /// Less work than this, in points read, stays on the calling thread: waking others costs more.
  static constexpr std::size_t serial_work = 10'000;

  struct team {
    template <class F>
    static void for_each(int count, F f) {
      for (int i = 0; i < count; ++i) {
        f(i);
      }
    }

    template <class F>
    static bool any(int count, F f) {
      bool found = false;
      for_each(count, [&](int i) { found |= f(i); });
      return found;
    }

    template <class Keep, class Put>
    static int select(int count, Keep keep, Put put) {
      int place = 0;
      for (int i = 0; i < count; ++i) {
        if (keep(i)) {
          put(i, place++);
        }
      }
      return place;
    }
  };

  explicit cpu_backend(unsigned threads);
  cpu_backend(const cpu_backend&) = delete;
  cpu_backend& operator=(const cpu_backend&) = delete;
  ~cpu_backend();

  [[nodiscard]] unsigned threads() const { return threads_; }
  block_cache& memory() { return memory_; }

  void set_interrupt_check(std::function<void()> check) { interrupt_check_ = std::move(check); }

  /// May throw whatever the executor's user has chosen.
  void check_interrupt() const {
    if (interrupt_check_) {
      interrupt_check_();
    }
  }

  /// Calls f(begin, end) on ranges that together cover [0, count) once.
  template <class F>
  void for_each_range(std::size_t count, F f, std::size_t weight = 1) {
    if (count * weight <= serial_work || count == 1 || (threads_ == 1 && !interrupt_check_)) {
      check_interrupt();
      f(std::size_t{0}, count);
    } else {
      spread(count, (serial_work / 2 / weight) + 1, std::ref(f));
    }
  }

  template <class F>
  void for_each(std::size_t count, F f, std::size_t weight = 1) {
    const auto run = [&f](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        f(i);
      }
    };
    for_each_range(count, run, weight);
  }

  template <class Task>
  void for_each_team(std::size_t count, Task task) {
    const auto run = [&task](std::size_t i) {
      typename Task::shared shared;
      task(team{}, shared, i);
    };
    for_each(count, run, serial_work);
  }

  template <class T, class F, class Op>
  void reduce(std::size_t count, F f, Op op, T init, T* out) {
    std::mutex guard;
    *out = init;
    for_each_range(count, [&](std::size_t begin, std::size_t end) {
      T part = init;
      for (std::size_t i = begin; i < end; ++i) {
        part = op(part, f(i));
      }
      const std::scoped_lock lock{guard};
      *out = op(*out, part);
    });
  }

 private:
  struct arena;  // Keeps TBB's headers in one source file.

  void spread(std::size_t count, std::size_t grain,
              const std::function<void(std::size_t, std::size_t)>& f);

  unsigned threads_;
  std::unique_ptr<arena> arena_;  // Made on first use, so small calls never start TBB.
  block_cache memory_;
  std::function<void()> interrupt_check_;
};

}  // namespace taut::detail
