// The caller's segments: their offsets checked, and their sizes counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/errors.hpp>
#include <taut/sort/detail/sort_job.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

struct segment_list {
  const std::uint64_t* offsets;  ///< Null for one segment of all items.
  std::size_t count;
  std::uint64_t items;

  /// For s <= count.
  [[nodiscard]] TAUT_INLINE std::uint64_t begin(std::size_t s) const {
    return offsets != nullptr ? offsets[s] : s * items;
  }
  [[nodiscard]] TAUT_INLINE std::uint64_t size(std::size_t s) const {
    return begin(s + 1) - begin(s);
  }
};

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
    const std::uint64_t begin = s == 0 ? 0 : segments.begin(s - 1);
    const std::uint64_t end = segments.begin(s);
    if (end < begin || end > (s == 0 ? 0 : segments.items) ||
        (s == segments.count && end != segments.items)) {
      return {.fault = s};
    }
    const std::uint64_t size = end - begin;
    return {.tiny = size > 1 && size <= tiny ? 1U : 0U,
            .small = size > tiny && size <= small_bucket ? 1U : 0U,
            .large = size > small_bucket && size <= capacity ? 1U : 0U,
            .long_items = size > capacity ? size : 0,
            .longest = size};
  }
};

inline segment_list segments_of(const sort_job& job) {
  if (job.offsets && !job.offsets->empty()) {
    return {job.offsets->data(), job.offsets->size() - 1, job.size};
  }
  if (job.offsets && job.size != 0) {
    throw invalid_input{"sort: there are " + std::to_string(job.size) + " keys, but no offsets"};
  }
  return {nullptr, 1, job.size};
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
    const auto offset = static_cast<std::int64_t>(backend.read(segments.offsets + survey.fault));
    throw invalid_input{"sort: offset " + std::to_string(survey.fault) + " is " +
                            std::to_string(offset) + ", but the offsets must go from 0 to the " +
                            std::to_string(segments.items) + " keys and never fall",
                        survey.fault};
  }
  return survey;
}

}  // namespace taut::detail
