// Exact de-duplication, on any back end. See group_hulls.hpp for `make`.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/points/detail/groups.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>
#include <taut/geometry/unique/detail/inverse_map.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// Copies of points with no -0, so that equal ones are equal bits.
template <class Word>
struct point_words {
  Word* words;
  int dimension;
  std::size_t size;

  /// Whether a run of equal points starts at i, or i is the end.
  TAUT_INLINE bool operator()(std::size_t i) const {
    if (i == 0 || i == size) {
      return true;
    }
    const Word* const own = words + (i * dimension);
    const Word* const before = own - dimension;
    const int last = dimension - 1;
    return ((own[0] ^ before[0]) | (own[1] ^ before[1]) | (own[last] ^ before[last])) != 0;
  }
};

/// The least member above i. The last is `size`, which must be above i.
TAUT_INLINE std::size_t next_start(index_set starts, std::size_t i, std::size_t size) {
  constexpr std::size_t run = index_set::run;
  std::size_t at = i / run;
  std::uint32_t later = starts.masks[at] & ~low_bits(static_cast<int>(i % run) + 1);
  if (later == 0) {
    const std::uint64_t through = starts.places[at + 1];
    const auto reaches = [&](std::size_t r) { return starts.places[r + 1] > through; };
    at = reaches(at + 1) ? at + 1 : first_that(at + 1, size / run, reaches);
    later = starts.masks[at];
  }
  return (at * run) + lowest_bit(later);
}

template <class Result, class Word, class Index, backend Backend, class Make>
Result unique_words(Backend& backend, const point_layout& points, int dimension, Make make) {
  const std::size_t size = points.size;
  auto copies = allocate<Word>(backend, size * dimension);
  const auto indices = allocate<Index>(backend, size);
  const point_words<Word> keys{copies.data(), dimension, size};
  Index* const order = indices.data();
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  const bool floating =
      points.kind == coordinate_kind::float64 || points.kind == coordinate_kind::float32;
  const word_kind kind = floating ? word_kind::floating : word_kind::signed_integer;
  backend.for_each(size, [=] TAUT_HOST_DEVICE(std::size_t i) {
    order[i] = static_cast<Index>(i);
    TAUT_UNROLL_ALL
    for (int axis = 0; axis < 3; ++axis) {
      if (axis < dimension) {
        const word_column<Word> column{static_cast<const std::byte*>(points.axes[axis]),
                                       sizeof(Word), kind};
        const Word bits = column.bits(i * points.stride);
        if (floating && (bits & ~top_bit<Word>) >= infinity_bits<Word>) {
          fault->report(i);
        }
        keys.words[(i * dimension) + axis] = floating && bits == top_bit<Word> ? 0 : bits;
      }
    }
  });
  watch.check([](std::uint64_t index) { throw_non_finite("unique", "point", index); });
  key_format format{sizeof(Word)};
  for (int axis = 0; axis < dimension; ++axis) {
    format = format.then(axis, kind);
  }
  run_sort(backend, {.size = size,
                     .keys = keys.words,
                     .key_bytes = static_cast<int>(sizeof(Word)) * dimension,
                     .format = format,
                     .values = order,
                     .value_bytes = sizeof(Index)});
  const selection starts = select(backend, size + 1, keys);
  copies = {};

  const std::size_t distinct = starts.size - 1;
  const index_set set = starts.set();
  Result found{make(distinct, std::uint64_t{}), make(distinct, std::uint64_t{}),
               make(size, std::uint64_t{})};
  std::uint64_t* const first = found.first.data();
  std::uint64_t* const counts = found.counts.data();
  std::uint64_t* const inverse = found.inverse.data();
  backend.for_each(size, [=] TAUT_HOST_DEVICE(std::size_t i) {
    if (set.has(i)) {
      const std::uint64_t through = set.count_through(i);
      first[through - 1] = order[i];
      counts[through - 1] = next_start(set, i, size) - i;
    }
  });
  invert(backend, order, size, set, inverse);
  return found;
}

/// Up to `narrow_size` points are sorted with 32-bit indices.
template <class Result, backend Backend, class Make>
Result find_unique(Backend& backend, const point_layout& points, int dimension, Make make,
                   std::uint64_t narrow_size = std::uint64_t{1} << 32) {
  require_built_in("unique", points);
  const auto run = [&]<class Word>(Word) {
    return points.size <= narrow_size
               ? unique_words<Result, Word, std::uint32_t>(backend, points, dimension, make)
               : unique_words<Result, Word, std::uint64_t>(backend, points, dimension, make);
  };
  return host_call(
      [&] { return points.word_bytes() == 8 ? run(std::uint64_t{}) : run(std::uint32_t{}); });
}

}  // namespace taut::detail
