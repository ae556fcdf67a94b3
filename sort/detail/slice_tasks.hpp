// The steps of a level of slicing that touch few items, and so need no tuned form.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/segments.hpp>
#include <taut/sort/detail/slice_map.hpp>

namespace taut::detail {

/// Lists the caller's segments, but for the tiny ones.
struct list_segment {
  segment_list segments;
  std::uint64_t tiny;
  std::uint64_t highest_word;
  work_lists lists;

  TAUT_INLINE void operator()(std::size_t s) const {
    const std::uint64_t size = segments.size(s);
    if (size > static_cast<std::uint64_t>(lists.sizes.capacity)) {
      lists.add_segment(segment::fresh(segments.begin(s), size, 0, highest_word, lists.sizes));
    } else if (size > tiny) {
      lists.add_buckets(segments.begin(s), size, 0);
    }
  }
};

/// Names a segment as its stripes' owner, and draws its sample as a bucket to be sorted. It also
/// does what would otherwise cost a GPU launches of their own.
template <class Word>
struct draw_sample {
  static constexpr int threads = 1024;
  using shared = nothing_shared;

  slice_level<Word> level;
  bucket* sample_buckets;
  work_counts* next_counts;  ///< To be cleared.
  segment unlisted;          ///< Unless it is empty, the only one, and still to be listed.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& /*memory*/, std::size_t index) const {
    const segment whole = unlisted.size != 0 ? unlisted : level.segments[index];
    const word_column<Word> words =
        level.items.template keys_at<Word>(level.from, whole.begin).column(whole.word);
    const int samples = whole.samples_left > 0 ? whole.samples() : 0;
    team.for_each(samples, [&](int k) {
      level.samples[whole.first_sample + k] = words[sample_position(whole.size, samples, k)];
    });
    team.for_each(static_cast<int>(whole.stripes), [&](int k) {
      level.owners[whole.first_stripe + k] = static_cast<std::uint32_t>(index);
      if (k == 0) {
        sample_buckets[index] = {whole.first_sample, static_cast<std::uint64_t>(samples), 0};
      }
      if (k == 0 && index == 0) {
        *next_counts = {};
        if (unlisted.size != 0) {
          level.segments[0] = unlisted;
        }
      }
    });
  }
};

/// Packs a segment's neighbouring slices into buckets. A slice that no bucket holds becomes a
/// segment of the next level, unless its keys are all equal.
template <class Word>
struct pack_slices {
  static constexpr int threads = most_slices;

  /// Up to here, a team scans its segment's counts sooner than a GPU launches a scan of all.
  static constexpr std::uint64_t few_stripes = 8;

  struct shared {
    std::uint64_t start[most_slices + 1];
    std::uint16_t reach[most_slices];  ///< The slice after a bucket that would start with this one.
    bool leads[most_slices];
  };

  slice_level<Word> level;
  work_lists next;
  bool scans;  ///< The table still has counts.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t index) const {
    const segment whole = level.segments[index];
    const int slices = whole.slices();
    const auto capacity = static_cast<std::uint64_t>(next.sizes.capacity);
    if (scans) {
      scan_counts(team, memory.start, whole);
    }
    team.for_each(slices + 1, [&](int s) {
      memory.start[s] = s == slices ? whole.begin + whole.size : level.target(whole, s, 0);
    });
    const bool packs = team.any(slices, [&](int s) {
      int end = s + 1;
      for (int step = slices / 2; step != 0; step /= 2) {
        if (end + step <= slices && memory.start[end + step] - memory.start[s] <= capacity) {
          end += step;
        }
      }
      memory.reach[s] = static_cast<std::uint16_t>(end);
      memory.leads[s] = false;
      return end != s + 1;
    });
    team.for_each(packs ? 1 : 0, [&](int /*only*/) {
      for (int s = 0; s < slices; s = memory.reach[s]) {
        memory.leads[s] = true;
      }
    });
    team.for_each(slices, [&](int s) {
      const std::uint64_t size = memory.start[memory.reach[s]] - memory.start[s];
      const bool leads = !packs || memory.leads[s];
      if (leads && size <= capacity) {
        next.add_buckets(memory.start[s], size, whole.word);
      } else if (leads) {
        add_oversized(whole, s, memory.start[s], size);
      }
    });
  }

  template <class Team>
  TAUT_HOST_DEVICE void scan_counts(Team team, std::uint64_t* sizes, const segment& whole) const {
    team.for_each(whole.slices(), [&](int s) {
      std::uint64_t size = 0;
      for (std::uint32_t k = 0; k < whole.stripes; ++k) {
        size += level.table[whole.entry(s, k)];
      }
      sizes[s] = size;
    });
    team.for_each(whole.slices(), [&](int s) {
      std::uint64_t sum = 0;
      for (int before = 0; before < s; ++before) {
        sum += sizes[before];
      }
      for (std::uint32_t k = 0; k < whole.stripes; ++k) {
        std::uint64_t& entry = level.table[whole.entry(s, k)];
        const std::uint64_t count = entry;
        entry = sum;
        sum += count;
      }
    });
  }

  TAUT_INLINE void add_oversized(const segment& whole, int slice, std::uint64_t begin,
                                 std::uint64_t size) const {
    const slice_map<Word> map{whole, level.samples};
    const Word low = map.lowest(slice);
    const Word high = map.highest(slice);
    if (low != high) {
      next.add_segment({begin, size, low, high, whole.word, whole.samples_left - 1});
    } else if (whole.word + 1 < level.items.format.words()) {
      next.add_segment(segment::fresh(begin, size, whole.word + 1, ~Word{0}, next.sizes));
    } else if (level.from == array_side::home) {
      next.add_buckets(begin, size, whole.word + 1);  // They have only to be brought back.
    }
  }
};

}  // namespace taut::detail
