// The sort's passes on a GPU. engine.hpp says what each does.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/sort/detail/bucket_kernel.cuh>
#include <taut/sort/detail/engine.hpp>
#include <taut/sort/detail/slice_kernels.cuh>
#include <taut/sort/detail/tiny_kernel.cuh>

namespace taut::detail {

template <class Word>
class sort_passes<cuda_backend, Word> {
 public:
  using word = Word;

  sort_passes(cuda_backend& backend, const sort_job& job)
      : backend_{&backend}, tuning_{job.tuning} {
    const std::size_t room = detail::min(backend.shared_bytes(), block_room) - fixed_room;
    const auto fitting = static_cast<int>(room / (job.key_bytes + job.value_bytes + 4));
    const int capacity = detail::min(detail::min(fitting, largest_bucket), tuning_.capacity) /
                         scatter_threads * scatter_threads;
    sizes_ = {capacity, std::uint64_t{stripe_tiles} * capacity, tuning_.spare_samples};
  }

  [[nodiscard]] cuda_backend& backend() const { return *backend_; }
  [[nodiscard]] const sort_sizes& sizes() const { return sizes_; }
  [[nodiscard]] std::uint64_t merged_tiles() const { return tuning_.merged_tiles; }

  static void reserve_buckets(const segment_survey& /*survey*/) {}

  void reserve_levels(std::size_t entries) {
    offsets_ = allocate<std::uint16_t>(*backend_, (stripe_tiles - 1) * entries);
  }

  void sort_buckets(const sort_items& items, const bucket_range& range, array_side from,
                    array_side to, bucket_step step) {
    if (range.longest <= small_bucket) {
      launch_buckets<small_bucket_threads>(items, range, from, to, step);
    } else {
      launch_buckets<large_bucket_threads>(items, range, from, to, step);
    }
  }

  void sort_tiny(const sort_items& items, const segment_list& segments) {
    backend_->launch(tiny_kernel<Word>, divide_up<std::size_t>(segments.count, tiny_threads),
                     tiny_threads, {}, items, segments, tuning_.tiny);
  }

  void count_slices(const slice_level<Word>& level, std::size_t stripes) {
    backend_->launch(count_kernel<Word>, stripes, count_threads, {}, level, {offsets_.data()},
                     sizes_.capacity);
  }

  void scatter(const slice_level<Word>& level, std::size_t stripes) {
    const int tile = sizes_.capacity;
    const std::size_t bytes = sizeof(scatter_shared<Word>) + (std::size_t{4} * order_words(tile)) +
                              staged_items<scatter_threads>::room(tile, level.items);
    const bool is_bare = level.items.keys.bytes + level.items.values.bytes == sizeof(Word);
    backend_->launch(is_bare ? scatter_kernel<Word, true> : scatter_kernel<Word, false>,
                     stripe_tiles * stripes, {scatter_threads, bytes}, {}, level, {offsets_.data()},
                     tile);
  }

 private:
  /// Two blocks of this much shared memory fit a multiprocessor of Hopper, so that one can load
  /// while the other sorts.
  static constexpr std::size_t block_room = std::size_t{112} << 10;
  static constexpr std::size_t fixed_room = std::size_t{9} << 10;

  template <int Threads>
  void launch_buckets(const sort_items& items, const bucket_range& range, array_side from,
                      array_side to, bucket_step step) {
    const std::size_t bytes = sizeof(bucket_shared<Word, Threads>) +
                              (std::size_t{4} * entry_words(range.longest)) +
                              staged_items<Threads>::room(range.longest, items);
    backend_->launch(bucket_kernel<Word, Threads>, range.count, {Threads, bytes}, {}, items, range,
                     from, to, step);
  }

  cuda_backend* backend_;
  sort_tuning tuning_;
  sort_sizes sizes_{};
  scratch<std::uint16_t> offsets_;
};

}  // namespace taut::detail
