#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/call.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/host_memory.hpp>

namespace taut::detail {

/// A back end that does on the host all that a GPU is free to do: it runs items in a shuffled
/// order and hands out memory full of garbage. See `backend` for the members' meaning.
class test_backend : public host_memory, scratch_source {
 public:
  struct team {
    test_backend* owner;

    template <class F>
    void for_each(int count, F f) const {
      owner->for_each(count, [&](std::size_t i) { f(static_cast<int>(i)); });
    }

    template <class F>
    [[nodiscard]] bool any(int count, F f) const {
      bool found = false;
      for_each(count, [&](int i) { found |= f(i); });
      return found;
    }

    template <class Keep, class Put>
    [[nodiscard]] int select(int count, Keep keep, Put put) const {
      std::vector<int> places(count + 1);
      for_each(count, [&](int i) { places[i + 1] = keep(i) ? 1 : 0; });
      std::inclusive_scan(places.begin(), places.end(), places.begin());
      for_each(count, [&](int i) {
        if (places[i + 1] != places[i]) {
          put(i, places[i]);
        }
      });
      return places.back();
    }
  };

  explicit test_backend(std::uint64_t seed) : random_{seed} {}

  scratch_source& memory() { return *this; }
  static unsigned threads() { return 2; }

  /// Makes the allocation after the next `count` fail, once.
  void fail_after(std::size_t count) { allowed_ = count; }

  /// The most scratch memory that was in use at one time.
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

  template <class F>
  void for_each(std::size_t count, F f, std::size_t /*weight*/ = 1) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::shuffle(order, random_);
    std::ranges::for_each(order, f);
  }

  template <class Task>
  void for_each_team(std::size_t count, Task task) {
    for_each(count, [&](std::size_t i) {
      typename Task::shared shared;
      poison(&shared, sizeof shared);
      task(team{this}, shared, i);
    });
  }

  template <class T, class F, class Op>
  void reduce(std::size_t count, F f, Op op, T init, T* out) {
    *out = init;
    for_each(count, [&](std::size_t i) { *out = op(*out, f(i)); });
  }

 private:
  static constexpr std::align_val_t alignment{64};

  void poison(void* data, std::size_t bytes) {
    std::memset(data, static_cast<int>(random_() | 1U), bytes);
  }

  void* acquire(std::size_t bytes) override {
    if (allowed_-- == 0) {
      throw out_of_memory{"out of memory, on purpose"};
    }
    void* const data = ::operator new(bytes, alignment);
    poison(data, bytes);
    used_bytes_ += bytes;
    peak_bytes_ = std::max(peak_bytes_, used_bytes_);
    return data;
  }

  void release(void* data, std::size_t bytes) noexcept override {
    ::operator delete(data, alignment);
    used_bytes_ -= bytes;
  }

  std::mt19937_64 random_;
  std::size_t allowed_ = std::numeric_limits<std::size_t>::max();
  std::size_t used_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

/// A Call on this back end; see call.hpp. Its arrays lie in host memory.
template <class Call>
result_in<Call, memory_space::host> run_on_test_backend(test_backend& backend,
                                                        const Call& arguments) {
  return host_call([&] {
    cpu_backend host{1};
    call<test_backend> on{backend, host, arguments.name};
    return run(on, arguments);
  });
}

}  // namespace taut::detail
