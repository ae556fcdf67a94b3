// Slice sort, on any back end. docs/sorting.md explains it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/sort/detail/list_memory.hpp>
#include <taut/sort/detail/slice_tasks.hpp>

namespace taut::detail {

/// Construction allocates all that any level can need.
template <class Passes>
class slice_sort {
  using word = Passes::word;

 public:
  slice_sort(Passes& passes, const segment_survey& survey)
      : passes_{&passes},
        most_segments_{survey.long_items / passes.sizes().capacity},
        // A segment has at most this many slices for each bucket's worth of items.
        most_slices_{divide_up<std::size_t>(survey.long_items << fewest_slice_bits,
                                            passes.sizes().capacity)},
        full_stripes_{survey.long_items / passes.sizes().stripe},
        // Each slice makes one bucket, but for equal keys that are brought back.
        buckets_{passes.backend(), passes.sizes(), survey.small + most_slices_ + most_segments_,
                 survey.large + most_slices_ + most_segments_},
        segments_{make<segment>(2 * most_segments_)},
        sample_buckets_{make<bucket>(most_segments_)},
        samples_{make<word>(oversampling * most_slices_)},
        owners_{make<std::uint32_t>(full_stripes_ + most_segments_)},
        table_{make<std::uint64_t>((most_slices * full_stripes_) + most_slices_)},
        scan_room_{passes.backend().scan_room(table_.size())} {
    passes.reserve_levels(table_.size());
  }

  /// Sorts all but the tiny segments, and returns the number of levels.
  int run(const sort_items& items, const segment_list& segments, std::uint64_t tiny) {
    auto& backend = passes_->backend();
    segment* listed = segments_.data();
    segment* next = listed + most_segments_;
    segment unlisted{};
    work_counts counts = list_first({segments, tiny, ~word{0}, buckets_.lists(listed)}, unlisted);
    array_side from = array_side::home;
    for (int levels = 0;; ++levels) {
      sort_buckets(items, counts, from);
      if (counts.segments == 0) {
        return levels;
      }
      const slice_level<word> level{items,        from,           passes_->sizes().stripe,
                                    listed,       owners_.data(), samples_.data(),
                                    table_.data()};
      make_slice_maps(level, counts, std::exchange(unlisted, {}));
      passes_->count_slices(level, counts.stripes);
      const pack_slices<word> pack{level, buckets_.lists(next),
                                   counts.most_stripes <= pack_slices<word>::few_stripes};
      if (!pack.scans) {
        backend.exclusive_scan(table_.data(), counts.entries, scan_room_);
      }
      backend.for_each_team(counts.segments, pack);
      counts =
          backend.read_before(buckets_.counts(), [&] { passes_->scatter(level, counts.stripes); });
      std::swap(listed, next);
      from = opposite(from);
    }
  }

 private:
  template <class T>
  scratch<T> make(std::size_t size) {
    return allocate<T>(passes_->backend(), size);
  }

  /// A few small buckets are not worth a launch of their own.
  void sort_buckets(const sort_items& items, const work_counts& counts, array_side from) {
    const auto sort = [&](const bucket_range& range) {
      passes_->sort_buckets(items, range, from, array_side::home, bucket_step::slice);
    };
    if (counts.small_buckets < counts.large_buckets / 16) {
      sort(buckets_.both(counts));
    } else {
      sort(buckets_.large(counts));
      sort(buckets_.small(counts));
    }
  }

  work_counts list_first(list_segment listing, segment& only) {
    if (listing.segments.offsets != nullptr) {
      passes_->backend().zero(buckets_.counts(), 1);
      passes_->backend().for_each(listing.segments.count, listing);
      return passes_->backend().read(buckets_.counts());
    }
    // The host can list one long segment for itself sooner than it could ask.
    work_counts counts;
    listing.lists.counts = &counts;
    listing.lists.segments = &only;
    listing(0);
    return counts;
  }

  void make_slice_maps(const slice_level<word>& level, const work_counts& counts,
                       const segment& unlisted) {
    passes_->backend().for_each_team(
        counts.segments,
        draw_sample<word>{level, sample_buckets_.data(), buckets_.counts(), unlisted});
    const sort_items samples{
        .keys = {reinterpret_cast<std::byte*>(samples_.data()), nullptr, sizeof(word)},
        .values = {},
        .format = format_of_numbers<word>(1)};
    passes_->sort_buckets(samples,
                          {sample_buckets_.data(), counts.segments, oversampling * most_slices},
                          array_side::home, array_side::home, bucket_step::slice);
  }

  Passes* passes_;
  std::size_t most_segments_;
  std::size_t most_slices_;
  std::size_t full_stripes_;
  list_memory buckets_;
  scratch<segment> segments_;
  scratch<bucket> sample_buckets_;
  scratch<word> samples_;
  scratch<std::uint32_t> owners_;
  scratch<std::uint64_t> table_;
  scratch<std::byte> scan_room_;
};

}  // namespace taut::detail
