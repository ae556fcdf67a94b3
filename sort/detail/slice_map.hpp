// The monotone map from a segment's words to its slices.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/hash.hpp>
#include <taut/sort/detail/sort_items.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

/// Where sample k of `samples` lies among `size` items: at a random place in its own stretch, so
/// that neither sorted nor periodic input misleads. `samples` is a power of two.
TAUT_INLINE std::uint64_t sample_position(std::uint64_t size, int samples, int k) {
  const std::uint64_t first = (k * size) >> highest_bit(samples);
  const std::uint64_t stretch = (((k + 1) * size) >> highest_bit(samples)) - first;
  return first + (((hash(size + k) >> 40) * stretch) >> 24);
}

template <class Word>
class slice_map {
 public:
  /// `samples` has the level's sorted samples.
  TAUT_INLINE slice_map(const segment& sliced, const Word* samples)
      : low_{static_cast<Word>(sliced.low)},
        high_{static_cast<Word>(sliced.high)},
        bits_{sliced.slice_bits},
        sample_{sliced.samples_left > 0 ? samples + sliced.first_sample : nullptr} {}

  /// The lowest word of a slice, which is empty if the next one's is the same.
  [[nodiscard]] TAUT_INLINE Word lowest(int slice) const {
    if (slice == 0) {
      return low_;
    }
    if (sample_ == nullptr) {
      const Word width = ((high_ - low_) >> bits_) + 1;
      return low_ + detail::min<Word>(slice * width, high_ - low_);
    }
    // A word that would start two slices is heavy. The second starts just after it, which leaves
    // the first to that word alone.
    const Word* const drawn = sample_ + (static_cast<std::size_t>(slice) * oversampling);
    const bool heavy = slice > 1 && *drawn == *(drawn - oversampling);
    return heavy && *drawn != high_ ? *drawn + 1 : *drawn;
  }

  /// Requires a slice that is not empty.
  [[nodiscard]] TAUT_INLINE Word highest(int slice) const {
    return slice + 1 == 1 << bits_ ? high_ : lowest(slice + 1) - 1;
  }

  /// The slices as a search tree. From node 1, a word goes on from node k to 2k, or to 2k + 1 if it
  /// is at least this bound. It ends at its slice plus the number of slices.
  [[nodiscard]] TAUT_INLINE Word bound(int node) const {
    const int depth = highest_bit(node);
    return lowest(((2 * (node - (1 << depth))) + 1) << (bits_ - depth - 1));
  }

 private:
  Word low_;
  Word high_;
  int bits_;
  const Word* sample_;
};

/// Part of a segment, which one team counts and then moves.
struct stripe {
  segment whole;
  std::uint64_t number;
  std::uint64_t begin;
  std::uint64_t size;
};

/// The segments that one level of slicing moves from one side to the other.
template <class Word>
struct slice_level {
  sort_items items;
  array_side from;
  std::uint64_t stripe_size;
  segment* segments;
  std::uint32_t* owners;  ///< Each stripe's segment.
  Word* samples;
  std::uint64_t* table;  ///< Counts by segment::entry, and then their running sums.

  [[nodiscard]] TAUT_INLINE stripe stripe_at(std::size_t index) const {
    const segment& whole = segments[owners[index]];
    const std::uint64_t number = index - whole.first_stripe;
    const std::uint64_t offset = number * stripe_size;
    return {whole, number, whole.begin + offset, detail::min(stripe_size, whole.size - offset)};
  }

  /// Where a stripe's first item in a slice goes, once the table has its running sums.
  [[nodiscard]] TAUT_INLINE std::uint64_t target(const segment& whole, int slice,
                                                 std::uint64_t number) const {
    return whole.begin + (table[whole.entry(slice, number)] - table[whole.first_entry]);
  }
};

}  // namespace taut::detail
