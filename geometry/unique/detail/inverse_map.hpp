// From sorted points back to the input: each one's run, at its own index.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/select.hpp>

namespace taut::detail {

/// use(load(k)) for each k < count, with eight loads in flight in each of a GPU's threads.
template <class Team, class Load, class Use>
TAUT_INLINE void for_each_loaded(Team team, int count, Load load, Use use) {
  constexpr int each = 8;
  const int part = divide_up(count, each);
  team.for_each(part, [&](int i) {
    decltype(load(0)) loaded[each];
    TAUT_UNROLL_ALL
    for (int k = 0; k < each; ++k) {
      loaded[k] = load(detail::min(i + (k * part), count - 1));
    }
    TAUT_UNROLL_ALL
    for (int k = 0; k < each; ++k) {
      if (i + (k * part) < count) {
        use(loaded[k]);
      }
    }
  });
}

/// Deals out pairs of an index and its run's number into 256 windows of indices, in any order
/// within each. The indices are a permutation, so every window's place is known.
template <class Index>
struct deal_into_windows {
  static constexpr int threads = 512;
  static constexpr int windows = 256;
  static constexpr std::size_t tile = 16384 / sizeof(Index);

  struct alignas(2 * sizeof(Index)) pair {
    Index index;
    Index run;
  };

  struct shared {
    pair staged[tile];  ///< Window by window, so that they are written in runs.
    std::uint32_t next[windows];
    std::uint64_t shifts[windows];  ///< From a place in `staged` to its target.
    std::uint32_t placed;
  };

  const Index* order;
  std::size_t size;
  index_set starts;
  int window_bits;
  std::uint64_t* filled;
  pair* dealt;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t index) const {
    const std::size_t first = index * tile;
    const auto count = static_cast<int>(detail::min(size - first, std::size_t{tile}));
    team.for_each(windows + 1, [&](int w) { (w < windows ? memory.next[w] : memory.placed) = 0; });
    for_each_loaded(
        team, count, [&](int k) { return order[first + k]; },
        [&](Index own) { team_add(memory.next[own >> window_bits], 1); });
    team.for_each(windows, [&](int w) {
      const std::uint64_t target =
          (static_cast<std::uint64_t>(w) << window_bits) + atomic_add(filled[w], memory.next[w]);
      memory.next[w] = team_add(memory.placed, memory.next[w]);
      memory.shifts[w] = target - memory.next[w];
    });
    const auto load = [&](int k) {
      return pair{order[first + k], static_cast<Index>(starts.count_through(first + k) - 1)};
    };
    for_each_loaded(team, count, load, [&](pair own) {
      memory.staged[team_add(memory.next[own.index >> window_bits], 1)] = own;
    });
    team.for_each(count, [&](int k) {
      dealt[memory.shifts[memory.staged[k].index >> window_bits] + k] = memory.staged[k];
    });
  }
};

/// inverse[order[i]] = the run that i is in. Written directly, each would cost memory a whole
/// sector, read and written; a window at a time, the cache gathers them.
template <backend Backend, class Index>
void invert(Backend& backend, const Index* order, std::size_t size, index_set starts,
            // NOLINTNEXTLINE(readability-non-const-parameter): the lambda writes through it.
            std::uint64_t* inverse) {
  using deal = deal_into_windows<Index>;
  const auto filled = allocate_zeroed<std::uint64_t>(backend, deal::windows);
  const auto pairs = allocate<typename deal::pair>(backend, size);
  typename deal::pair* const dealt = pairs.data();
  backend.for_each_team(
      divide_up(size, deal::tile),
      deal{order, size, starts, bit_width(size / deal::windows), filled.data(), dealt});
  backend.for_each(size, [=] TAUT_LAMBDA(std::size_t i) {
    const typename deal::pair own = dealt[i];
    inverse[own.index] = own.run;
  });
}

}  // namespace taut::detail
