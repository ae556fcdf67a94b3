#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>

#ifdef __CUDACC__
#include <taut/core/detail/cuda_backend.cuh>
#endif

namespace taut::detail {

/// A set of indices, as a mask and a count of the lower members for each run of 32.
struct index_set {
  static constexpr std::size_t run = 32;

  std::uint32_t* masks;
  std::uint64_t* places;

  [[nodiscard]] TAUT_INLINE bool has(std::size_t i) const {
    return ((masks[i / run] >> (i % run)) & 1U) != 0;
  }

  /// The members below i, which may be one past the last index of all.
  [[nodiscard]] TAUT_INLINE std::uint64_t count_before(std::size_t i) const {
    return i % run == 0 ? places[i / run] : count_through(i - 1);
  }

  /// The members up to and including i.
  [[nodiscard]] TAUT_INLINE std::uint64_t count_through(std::size_t i) const {
    return places[i / run] + count_bits(masks[i / run] & low_bits(static_cast<int>(i % run) + 1));
  }
};

struct selection {
  scratch<std::uint32_t> masks;
  scratch<std::uint64_t> places;
  std::size_t size;

  [[nodiscard]] index_set set() const { return {masks.data(), places.data()}; }
};

/// Fills in each run's mask and count.
template <backend Backend, class Keep>
void mark_members(Backend& backend, std::size_t count, Keep keep, index_set set) {
  constexpr std::size_t run = index_set::run;
  const auto mark = [=](std::size_t r) {
    std::uint32_t mask = 0;
    for (std::size_t i = r * run; i < detail::min((r + 1) * run, count); ++i) {
      mask |= (keep(i) ? 1U : 0U) << (i % run);
    }
    set.masks[r] = mask;
    set.places[r] = count_bits(mask);
  };
  backend.for_each(divide_up(count, run), mark, 4 * run);
}

#ifdef __CUDACC__
/// A warp takes a run, so that neighbouring threads read neighbouring items.
template <class Keep>
void mark_members(cuda_backend& backend, std::size_t count, Keep keep, index_set set) {
  constexpr std::size_t run = index_set::run;
  backend.for_each(divide_up(count, run) * run, [=] __device__(std::size_t i) {
    const std::uint32_t mask = __ballot_sync(whole_warp, i < count && keep(i));
    if (i % run == 0) {
      set.masks[i / run] = mask;
      set.places[i / run] = count_bits(mask);
    }
  });
}
#endif

/// As `select`, but it does not wait for the back end, and so leaves the size 0.
template <backend Backend, class Keep>
selection queue_selection(Backend& backend, std::size_t count, Keep keep) {
  constexpr std::size_t run = index_set::run;
  const std::size_t runs = divide_up(count, run);
  selection chosen{allocate<std::uint32_t>(backend, runs),
                   allocate_zeroed<std::uint64_t>(backend, runs + 1), 0};
  const index_set set = chosen.set();
  mark_members(backend, count, keep, set);
  backend.exclusive_scan(set.places, runs + 1);
  return chosen;
}

/// The i < count for which keep(i).
template <backend Backend, class Keep>
selection select(Backend& backend, std::size_t count, Keep keep) {
  selection chosen = queue_selection(backend, count, keep);
  chosen.size = backend.read(chosen.places.data() + chosen.masks.size());
  return chosen;
}

/// f(i, place) for every member i, with its place among them. A thread takes a run, which suits
/// sparse sets and light work.
template <backend Backend, class F>
void for_each_member(Backend& backend, const selection& chosen, F f) {
  const index_set set = chosen.set();
  const auto visit = [=] TAUT_LAMBDA(std::size_t r) {
    std::uint64_t place = set.places[r];
    for (std::uint32_t rest = set.masks[r]; rest != 0; rest &= rest - 1) {
      f((r * index_set::run) + lowest_bit(rest), place++);
    }
  };
  const std::size_t runs = chosen.masks.size();
  backend.for_each(runs, visit, 1 + (chosen.size / (runs + 1)));
}

/// f(i, place) likewise, with a thread for each index, which suits dense sets.
template <backend Backend, class F>
void for_each_dense_member(Backend& backend, const selection& chosen, F f) {
  const index_set set = chosen.set();
  backend.for_each(chosen.size == 0 ? 0 : index_set::run * chosen.masks.size(),
                   [=] TAUT_LAMBDA(std::size_t i) {
                     if (set.has(i)) {
                       f(i, set.count_through(i) - 1);
                     }
                   });
}

/// The members, ascending.
template <backend Backend>
scratch<std::uint64_t> members_of(Backend& backend, const selection& chosen) {
  auto kept = allocate<std::uint64_t>(backend, chosen.size);
  std::uint64_t* const indices = kept.data();
  for_each_dense_member(
      backend, chosen, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) { indices[place] = i; });
  return kept;
}

template <backend Backend, class Keep>
scratch<std::uint64_t> select_indices(Backend& backend, std::size_t count, Keep keep) {
  return members_of(backend, select(backend, count, keep));
}

}  // namespace taut::detail
