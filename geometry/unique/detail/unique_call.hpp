// Exact de-duplication, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/unique.hpp>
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

template <class Word, class Index, backend Backend>
basic_unique_points<Backend::space> unique_words(call<Backend>& on, const point_array& points) {
  Backend& backend = on.backend;
  const int dimension = points.dimension;
  const std::size_t size = points.size;
  auto copies = allocate<Word>(backend, size * dimension);
  const auto indices = allocate<Index>(backend, size);
  const point_words<Word> keys{copies.data(), dimension, size};
  Index* const order = indices.data();
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  const bool floating = points.is_floating();
  const word_kind kind = floating ? word_kind::floating : word_kind::signed_integer;
  backend.for_each(size, [=] TAUT_LAMBDA(std::size_t i) {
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
  basic_unique_points<Backend::space> found{on.template make<std::uint64_t>(distinct),
                                            on.template make<std::uint64_t>(distinct),
                                            on.template make<std::uint64_t>(size)};
  std::uint64_t* const first = found.first.data();
  std::uint64_t* const counts = found.counts.data();
  std::uint64_t* const inverse = found.inverse.data();
  backend.for_each(size, [=] TAUT_LAMBDA(std::size_t i) {
    if (set.has(i)) {
      const std::uint64_t through = set.count_through(i);
      first[through - 1] = order[i];
      counts[through - 1] = next_start(set, i, size) - i;
    }
  });
  invert(backend, order, size, set, inverse);
  return found;
}

struct unique_call {
  static constexpr const char* name = "unique";
  template <memory_space Space>
  using result = basic_unique_points<Space>;

  point_array points;  ///< Not wide.
  /// Up to this many points are sorted with 32-bit indices.
  std::uint64_t narrow_size = std::uint64_t{1} << 32;

  [[nodiscard]] unique_call uploaded(uploader& up) const { return {upload(up, points)}; }
};

template <backend Backend>
basic_unique_points<Backend::space> run(call<Backend>& on, const unique_call& asked) {
  const point_array& points = asked.points;
  require_geometric(on.name, points);
  const auto in_words = [&]<class Word>(Word) {
    return points.size <= asked.narrow_size ? unique_words<Word, std::uint32_t>(on, points)
                                            : unique_words<Word, std::uint64_t>(on, points);
  };
  return points.word_bytes() == 8 ? in_words(std::uint64_t{}) : in_words(std::uint32_t{});
}

}  // namespace taut::detail
