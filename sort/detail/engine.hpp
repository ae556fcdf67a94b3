// The sort on any back end: it chooses the method, and leaves the passes over the items to
// sort_passes<Backend, Word>. host_passes.hpp and device_passes.cuh have those.
//
//   sort_passes(backend, job)        chooses the sizes
//   reserve_buckets(survey), reserve_levels(table entries)   allocate what the rest need
//   sort_buckets(items, range, from, to, step)
//   sort_tiny(items, segments)       sorts the segments that job.tuning calls tiny
//   count_slices(level, stripes)     fills the level's table
//   scatter(level, stripes)          moves each item to its slice on the other side, stably
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/sort/detail/merge_tiles.hpp>
#include <taut/sort/detail/odd_even_sort.hpp>
#include <taut/sort/detail/slice_sort.hpp>

namespace taut::detail {

template <class Backend, class Word>
class sort_passes;

template <class Word, backend Backend>
int sort_words(Backend& backend, const sort_job& job) {
  sort_passes<Backend, Word> passes{backend, job};
  const auto capacity = static_cast<std::uint64_t>(passes.sizes().capacity);
  const auto tiny = static_cast<std::uint64_t>(job.tuning.tiny);
  const segment_list segments = segments_of(job);
  const segment_survey survey = survey_segments(backend, {segments, tiny, capacity});
  const bool whole = segments.offsets == nullptr;
  const bool odd_even = job.method == sort_method::odd_even;

  passes.reserve_buckets(survey);
  const std::size_t spare = survey.long_items == 0 || odd_even ? 0 : job.size;
  const auto spare_keys = allocate<std::byte>(backend, checked_bytes(spare, job.key_bytes));
  const auto spare_values =
      allocate<std::byte>(backend, job.spare_values != nullptr ? 0 : spare * job.value_bytes);
  const sort_items items{
      .keys = {static_cast<std::byte*>(job.keys), spare_keys.data(), job.key_bytes},
      .values = {static_cast<std::byte*>(job.values),
                 job.spare_values != nullptr ? static_cast<std::byte*>(job.spare_values)
                                             : spare_values.data(),
                 job.value_bytes},
      .format = job.format};

  int levels = 0;
  if (survey.longest <= tiny) {
    // They are all left to the last step.
  } else if (whole && job.size <= capacity) {
    passes.sort_buckets(items, bucket_range::tiles(job.size, static_cast<int>(job.size)),
                        array_side::home, array_side::home,
                        odd_even ? bucket_step::transpose : bucket_step::slice);
  } else if (odd_even) {
    odd_even_sort(passes, items, segments, survey, tiny);
  } else if (whole && job.method == sort_method::automatic &&
             job.size <= passes.merged_tiles() * capacity) {
    const merge_tiles<Word> merge{items, static_cast<int>(job.size), passes.sizes().capacity};
    passes.sort_buckets(items, bucket_range::tiles(job.size, merge.tile), array_side::home,
                        array_side::spare, bucket_step::slice);
    backend.for_each_team(divide_up(merge.size, merge.team_items()), merge);
  } else {
    levels = slice_sort{passes, survey}.run(items, segments, tiny);
  }
  if (survey.tiny != 0) {
    passes.sort_tiny(items, segments);
  }
  return levels;
}

template <backend Backend>
int run_sort(Backend& backend, const sort_job& job) {
  return job.format.word_bytes() == 8 ? sort_words<std::uint64_t>(backend, job)
                                      : sort_words<std::uint32_t>(backend, job);
}

}  // namespace taut::detail
