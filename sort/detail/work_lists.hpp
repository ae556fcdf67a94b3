// What is left to sort: buckets, each of which one team finishes, and segments too long for that.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/bits.hpp>

namespace taut::detail {

/// Buckets up to this size get a smaller team.
constexpr int small_bucket = 512;

/// Fewer slices would lengthen the worst case. More would leave a tile too few items of each for
/// its writes to fill the memory's lines.
constexpr int fewest_slice_bits = 4;
constexpr int most_slice_bits = 8;
constexpr int most_slices = 1 << most_slice_bits;

/// With this many samples for each, the sizes of slices vary by a quarter.
constexpr int oversampling = 16;

/// Neighbouring items whose keys agree before `word`. If that is past the last, they are in order.
class bucket {
 public:
  bucket() = default;
  TAUT_INLINE bucket(std::uint64_t begin, std::uint64_t size, int word)
      : bits_{(begin << 21) | (size << 3) | static_cast<unsigned>(word)} {}

  [[nodiscard]] TAUT_INLINE std::uint64_t begin() const { return bits_ >> 21; }
  [[nodiscard]] TAUT_INLINE int size() const { return static_cast<int>(bits_ >> 3) & 0x3ffff; }
  [[nodiscard]] TAUT_INLINE int word() const { return static_cast<int>(bits_ & 7); }

 private:
  std::uint64_t bits_;
};

/// Buckets from a list; or with none, the tiles of the first `total` items.
struct bucket_range {
  const bucket* listed = nullptr;
  std::size_t count = 0;
  int longest = 0;  ///< No bucket is longer. It is also the length of a tile.
  std::uint64_t total = 0;

  static bucket_range tiles(std::uint64_t total, int tile) {
    return {.count = divide_up<std::uint64_t>(total, tile), .longest = tile, .total = total};
  }

  TAUT_INLINE bucket operator[](std::size_t i) const {
    const std::uint64_t begin = i * longest;
    return listed != nullptr ? listed[i]
                             : bucket{begin, detail::min<std::uint64_t>(longest, total - begin), 0};
  }
};

/// What a team does with a bucket.
enum class bucket_step : std::uint8_t {
  slice,      ///< Sorts it by counting into fine slices.
  transpose,  ///< Sorts it by odd-even transposition.
  merge,      ///< Merges the first half of a full bucket with the rest. Both are sorted.
};

struct sort_sizes {
  int capacity;          ///< The most items in a bucket.
  std::uint64_t stripe;  ///< The items that one team counts, and then moves.
  int spare_samples;

  /// Slices of at most a third of a bucket seldom overflow it.
  [[nodiscard]] TAUT_INLINE int wanted_slice_bits(std::uint64_t size) const {
    return bit_width(3 * size / capacity);
  }
};

/// Neighbouring items whose keys agree before `word`, and have that one in [low, high].
struct segment {
  std::uint64_t begin;
  std::uint64_t size;
  std::uint64_t low;
  std::uint64_t high;
  int word;
  int samples_left;  ///< Levels, this one included, on which `word` may be sliced by a sample.

  int slice_bits = 0;
  std::uint32_t stripes = 0;

  /// Its places in the arrays that all segments of a level share.
  std::uint64_t first_stripe = 0;
  std::uint64_t first_sample = 0;
  std::uint64_t first_entry = 0;

  /// Nothing is known of `word` yet, and `highest` is the highest that there is.
  TAUT_INLINE static segment fresh(std::uint64_t begin, std::uint64_t size, int word,
                                   std::uint64_t highest, const sort_sizes& sizes) {
    const int levels = divide_up(sizes.wanted_slice_bits(size), int{most_slice_bits});
    return {begin, size, 0, highest, word, levels + sizes.spare_samples};
  }

  [[nodiscard]] TAUT_INLINE int slices() const { return 1 << slice_bits; }
  [[nodiscard]] TAUT_INLINE int samples() const { return oversampling * slices(); }

  /// Where the table counts a stripe's items in a slice.
  [[nodiscard]] TAUT_INLINE std::uint64_t entry(int slice, std::uint64_t stripe) const {
    return first_entry + (static_cast<std::uint64_t>(slice) * stripes) + stripe;
  }
};

struct work_counts {
  std::uint64_t small_buckets = 0;
  std::uint64_t large_buckets = 0;
  std::uint64_t segments = 0;
  std::uint64_t stripes = 0;
  std::uint64_t samples = 0;
  std::uint64_t entries = 0;
  std::uint64_t most_stripes = 0;  ///< Of one segment.
};

/// Any thread may add to the lists. Their order varies from run to run, but what happens to each
/// bucket and segment does not depend on it.
struct work_lists {
  sort_sizes sizes;
  work_counts* counts;
  bucket* large_buckets;  ///< The small ones lie just before them.
  segment* segments;

  /// As buckets, all full but the last.
  TAUT_INLINE void add_buckets(std::uint64_t begin, std::uint64_t size, int word) const {
    const std::uint64_t large =
        size > small_bucket ? ((size - small_bucket - 1) / sizes.capacity) + 1 : 0;
    if (large != 0) {
      bucket* const places = large_buckets + atomic_add(counts->large_buckets, large);
      for (std::uint64_t k = 0; k < large; ++k) {
        const auto part = detail::min<std::uint64_t>(size, sizes.capacity);
        places[k] = {begin, part, word};
        begin += part;
        size -= part;
      }
    }
    if (size != 0) {
      *(large_buckets - 1 - atomic_add(counts->small_buckets, 1)) = {begin, size, word};
    }
  }

  TAUT_INLINE void add_segment(segment added) const {
    added.slice_bits =
        clamp(sizes.wanted_slice_bits(added.size), int{fewest_slice_bits}, int{most_slice_bits});
    added.stripes = static_cast<std::uint32_t>(divide_up(added.size, sizes.stripe));
    added.first_stripe = atomic_add(counts->stripes, added.stripes);
    added.first_sample = atomic_add(counts->samples, added.samples());
    added.first_entry = atomic_add(counts->entries, std::uint64_t{added.stripes} * added.slices());
    atomic_max(counts->most_stripes, added.stripes);
    segments[atomic_add(counts->segments, 1)] = added;
  }
};

}  // namespace taut::detail
