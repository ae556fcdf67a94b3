// A group of device threads, played on the host, so that their shared logic runs without a GPU.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>

namespace taut::testing {

/// Runs `body` in `size` fibers, which take turns: each goes on until it calls wait_for_fibers. The
/// order of turns changes from one round to the next, so a missing barrier shows.
void run_fibers(int size, const std::function<void()>& body);

int fiber_rank();

/// A barrier.
void wait_for_fibers();

/// A lane_group for code inside run_fibers. It works as a block does.
template <int Size>
struct fiber_group {
  using collectives = fiber_group;
  static constexpr int size = Size;

  template <class T, int Count>
  struct board {
    const std::array<std::array<T, Count>, Size>* shared;
    [[nodiscard]] T read(int i, int from) const { return shared->at(from).at(i); }
  };

  static int rank() { return fiber_rank(); }
  static void sync() { wait_for_fibers(); }

  template <int Board, class T, int Count>
  static board<T, Count> share(const T (&words)[Count]) {
    static std::array<std::array<T, Count>, Size> shared;
    sync();
    std::ranges::copy(words, shared[rank()].begin());
    sync();
    return {&shared};
  }

  static int highest(int value) { return std::ranges::max(gather(value)); }
  static bool any(bool flag) { return highest(flag ? 1 : 0) != 0; }

  static std::uint64_t sum(std::uint64_t value) {
    const auto values = gather(value);
    return std::reduce(values.begin(), values.end());
  }

  template <class F>
  static void for_each_rank(bool flag, F f) {
    for (int rank = 0; const bool flagged : gather(flag)) {
      if (flagged) {
        f(rank);
      }
      ++rank;
    }
  }

 private:
  template <class T>
  static std::array<T, Size> gather(T value) {
    static std::array<T, Size> values;
    sync();
    values[rank()] = value;
    sync();
    return values;
  }
};

}  // namespace taut::testing
