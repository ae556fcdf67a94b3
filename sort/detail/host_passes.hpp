// The sort's passes on the host's threads. engine.hpp says what each does.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/sort/detail/engine.hpp>
#include <taut/sort/detail/host_bucket.hpp>

namespace taut::detail {

/// f(bytes), with the common sizes as constants, which make a copy one or two instructions.
template <std::size_t Common = 4, class F>
void with_item_bytes(std::size_t bytes, F f) {
  if (bytes == Common) {
    f(std::integral_constant<std::size_t, Common>{});
  } else if constexpr (Common < 24) {
    with_item_bytes<Common + (Common < 16 ? 4 : 8)>(bytes, f);
  } else {
    f(bytes);
  }
}

template <class Backend, class Word>
class sort_passes {
 public:
  using word = Word;

  sort_passes(Backend& backend, const sort_job& job)
      : backend_{&backend},
        tuning_{job.tuning},
        tiny_step_{job.method == sort_method::odd_even ? bucket_step::transpose
                                                       : bucket_step::slice},
        spare_words_{divide_up<std::size_t>(std::max({job.key_bytes, job.value_bytes, 12}), 8)} {
    // All threads' workspaces together take a tenth of what is sorted.
    const std::size_t share = job.size / backend.threads();
    const std::size_t fitting =
        share * (job.key_bytes + job.value_bytes) / (80 * (1 + spare_words_));
    const std::size_t capacity =
        std::min<std::size_t>(std::max(fitting / 2 * 2, least_capacity), tuning_.capacity);
    sizes_ = {static_cast<int>(capacity), std::max(share / 8, 4 * capacity), tuning_.spare_samples};
  }

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] const sort_sizes& sizes() const { return sizes_; }

  /// The cores gain nothing by merging. The test back end stands in for a GPU.
  [[nodiscard]] std::uint64_t merged_tiles() const {
    return std::is_same_v<Backend, cpu_backend> ? 0 : tuning_.merged_tiles;
  }

  static void reserve_levels(std::size_t /*entries*/) {}

  void reserve_buckets(const segment_survey& survey) {
    room_ = survey.long_items == 0 ? survey.longest
                                   : std::max<std::size_t>(sizes_.capacity, least_capacity);
    const std::size_t buckets =
        survey.small + survey.large + divide_up(2 * survey.long_items, least_capacity);
    workers_ = std::min<std::size_t>(backend_->threads(), buckets);
    workspaces_ = allocate<bucket_entry>(*backend_, workers_ * room_ * (1 + spare_words_));
  }

  void sort_buckets(const sort_items& items, const bucket_range& range, array_side from,
                    array_side to, bucket_step step) {
    const std::size_t batch = std::max(least_capacity / range.longest, std::size_t{1});
    std::size_t taken = 0;
    const auto work = [&](std::size_t worker) {
      bucket_entry* const workspace = workspaces_.data() + (worker * room_ * (1 + spare_words_));
      for (std::size_t first = 0; (first = atomic_add(taken, batch)) < range.count;) {
        for (std::size_t i = first; i < std::min(first + batch, range.count); ++i) {
          sort_bucket(items, range[i], from, to, step, workspace);
        }
      }
    };
    backend_->for_each(std::min(workers_, divide_up(range.count, batch)), work,
                       cpu_backend::serial_work);
  }

  void sort_tiny(const sort_items& items, const segment_list& segments) {
    const auto sort_one = [&](std::size_t s) {
      const std::uint64_t size = segments.size(s);
      if (size > 1 && size <= static_cast<std::uint64_t>(tuning_.tiny)) {
        std::array<bucket_entry, std::size_t{tiny_segment} * (1 + (most_value_bytes / 8))>
            workspace;
        sort_bucket(items, {segments.begin(s), size, 0}, array_side::home, array_side::home,
                    tiny_step_, workspace.data());
      }
    };
    backend_->for_each(segments.count, sort_one, tiny_segment);
  }

  void count_slices(const slice_level<Word>& level, std::size_t stripes) {
    const auto count = [&](std::size_t index) {
      const stripe part = level.stripe_at(index);
      std::array<std::uint64_t, most_slices> counts{};
      for_each_chunk(level, part, [&](std::uint64_t /*begin*/, std::span<std::uint64_t> slices) {
        for (const std::uint64_t slice : slices) {
          ++counts[slice];
        }
      });
      for (int slice = 0; slice < part.whole.slices(); ++slice) {
        level.table[part.whole.entry(slice, part.number)] = counts[slice];
      }
    };
    backend_->for_each(stripes, count, cpu_backend::serial_work);
  }

  void scatter(const slice_level<Word>& level, std::size_t stripes) {
    const auto move = [&](std::size_t index) {
      const stripe part = level.stripe_at(index);
      std::array<std::uint64_t, most_slices> next{};
      for (int slice = 0; slice < part.whole.slices(); ++slice) {
        next[slice] = level.target(part.whole, slice, part.number);
      }
      for_each_chunk(level, part, [&](std::uint64_t begin, std::span<std::uint64_t> places) {
        for (std::uint64_t& place : places) {
          place = next[place]++;
        }
        level.items.for_each_column([&](const item_column& column) {
          put(column.at(level.from, begin), column.bytes, places,
              column.at(opposite(level.from), 0));
        });
      });
    };
    backend_->for_each(stripes, move, cpu_backend::serial_work);
  }

 private:
  /// A whole sample fits.
  static constexpr std::size_t least_capacity = std::size_t{oversampling} * most_slices;

  /// visit(first item, their slices), in order.
  template <class Visit>
  static void for_each_chunk(const slice_level<Word>& level, const stripe& part, Visit visit) {
    std::array<Word, most_slices> tree{};
    const slice_map<Word> map{part.whole, level.samples};
    for (int node = 1; node < part.whole.slices(); ++node) {
      tree[node] = map.bound(node);
    }
    const word_column<Word> words =
        level.items.template keys_at<Word>(level.from, 0).column(part.whole.word);
    constexpr std::size_t chunk = 512;
    constexpr std::size_t together = 8;  // Their searches go in step, so that their loads overlap.
    std::array<std::uint64_t, chunk> slices{};
    const std::uint64_t end = part.begin + part.size;
    for (std::uint64_t begin = part.begin; begin < end; begin += chunk) {
      const std::size_t count = std::min<std::size_t>(chunk, end - begin);
      for (std::size_t first = 0; first < count; first += together) {
        std::array<Word, together> sought{};
        std::array<std::size_t, together> nodes{};
        for (std::size_t k = 0; k < together; ++k) {
          sought[k] = words[std::min(begin + first + k, end - 1)];
          nodes[k] = 1;
        }
        for (int depth = 0; depth < part.whole.slice_bits; ++depth) {
          for (std::size_t k = 0; k < together; ++k) {
            nodes[k] += nodes[k] + (sought[k] >= tree[nodes[k]] ? 1 : 0);
          }
        }
        for (std::size_t k = 0; k < together; ++k) {
          slices[first + k] = nodes[k] - part.whole.slices();
        }
      }
      visit(begin, std::span{slices}.first(count));
    }
  }

  /// to[places[i]] = from[i]
  static void put(const std::byte* from, std::size_t item_bytes,
                  std::span<const std::uint64_t> places, std::byte* to) {
    with_item_bytes(item_bytes, [&](auto bytes) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        std::memcpy(to + (places[i] * bytes), from + (i * bytes), bytes);
      }
    });
  }

  /// to[i] = from[order[i]]
  static void take(const std::byte* from, std::size_t item_bytes,
                   std::span<const bucket_entry> order, std::byte* to) {
    with_item_bytes(item_bytes, [&](auto bytes) {
      for (std::size_t i = 0; i < order.size(); ++i) {
        std::memcpy(to + (i * bytes), from + (host_bucket<Word>::index_of(order[i]) * bytes),
                    bytes);
      }
    });
  }

  /// The workspace holds the entries, and after them first the counting sort's arrays and then a
  /// copy of each column.
  void sort_bucket(const sort_items& items, bucket sorted, array_side from, array_side to,
                   bucket_step step, bucket_entry* workspace) const {
    const std::span order{workspace, static_cast<std::size_t>(sorted.size())};
    bucket_entry* const spare = workspace + order.size();
    const host_bucket<Word> sorter{items.keys_at<Word>(from, sorted.begin()), spare,
                                   reinterpret_cast<std::uint32_t*>(spare + order.size())};
    sorter.sort(order, sorted.word(), step, sizes_.capacity / 2);
    items.for_each_column([&](const item_column& column) {
      const std::byte* source = column.at(from, sorted.begin());
      if (from == to) {
        source = static_cast<std::byte*>(std::memcpy(spare, source, order.size() * column.bytes));
      }
      take(source, column.bytes, order, column.at(to, sorted.begin()));
    });
  }

  Backend* backend_;
  sort_tuning tuning_;
  bucket_step tiny_step_;
  std::size_t spare_words_;  ///< For each item of a bucket, beside its entry.
  sort_sizes sizes_{};
  std::size_t room_ = 0;  ///< The items that a workspace serves.
  std::size_t workers_ = 0;
  scratch<bucket_entry> workspaces_;
};

}  // namespace taut::detail
