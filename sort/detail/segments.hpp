// The caller's segments: their offsets checked, and their sizes counted.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/segment_list.hpp>
#include <taut/sort/detail/sort_job.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

struct segment_survey {
  static constexpr std::uint64_t no_fault = ~std::uint64_t{0};

  std::uint64_t fault = no_fault;  ///< The first offset that is wrong.
  std::uint64_t tiny = 0;          ///< Segments that need sorting, by their sizes.
  std::uint64_t small = 0;
  std::uint64_t large = 0;
  std::uint64_t long_items = 0;  ///< Items in all segments that no bucket holds.
  std::uint64_t longest = 0;
};

struct join_surveys {
  TAUT_INLINE segment_survey operator()(const segment_survey& a, const segment_survey& b) const {
    return {detail::min(a.fault, b.fault),
            a.tiny + b.tiny,
            a.small + b.small,
            a.large + b.large,
            a.long_items + b.long_items,
            detail::max(a.longest, b.longest)};
  }
};

/// Of offset s, and the segment that ends there.
struct survey_offset {
  segment_list segments;
  std::uint64_t tiny;
  std::uint64_t capacity;

  TAUT_INLINE segment_survey operator()(std::size_t s) const {
    if (segments.is_wrong(s)) {
      return {.fault = s};
    }
    const std::uint64_t size = s == 0 ? 0 : segments.size(s - 1);
    return {.tiny = size > 1 && size <= tiny ? 1U : 0U,
            .small = size > tiny && size <= small_bucket ? 1U : 0U,
            .large = size > small_bucket && size <= capacity ? 1U : 0U,
            .long_items = size > capacity ? size : 0,
            .longest = size};
  }
};

inline segment_list segments_of(const sort_job& job) {
  return job.offsets ? segment_list::of("sort", *job.offsets, job.size)
                     : segment_list{nullptr, 1, job.size};
}

/// Throws invalid_input for wrong offsets.
template <backend Backend>
segment_survey survey_segments(Backend& backend, const survey_offset& look) {
  const segment_list& segments = look.segments;
  if (segments.offsets == nullptr) {
    return look(1);
  }
  const auto joined = allocate<segment_survey>(backend, 1);
  backend.reduce(segments.count + 1, look, join_surveys{}, segment_survey{}, joined.data());
  const segment_survey survey = backend.read(joined.data());
  if (survey.fault != segment_survey::no_fault) {
    segments.refuse("sort", survey.fault, backend.read(segments.offsets + survey.fault));
  }
  return survey;
}

}  // namespace taut::detail
