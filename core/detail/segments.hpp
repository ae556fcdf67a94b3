// Segments of any sizes: their checks, how the long ones are shared out, and their reductions.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/primitives.hpp>
#include <taut/core/detail/segment_list.hpp>

namespace taut::detail {

/// One thread takes a whole group of up to this many items, or a chunk of this many of a longer
/// one.
constexpr std::size_t chunk_items = 32;

template <backend Backend>
void require_offsets(Backend& backend, const char* name, segment_list groups) {
  if (groups.offsets != nullptr) {
    require_each(
        backend, groups.count + 1, [=] TAUT_LAMBDA(std::size_t s) { return !groups.is_wrong(s); },
        [&](std::uint64_t s) { groups.refuse(name, s, backend.read(groups.offsets + s)); });
  }
}

struct is_long {
  segment_list groups;

  TAUT_INLINE bool operator()(std::size_t g) const { return groups.size(g) > chunk_items; }
};

/// The chunks of some groups, numbered in a row.
struct chunk_map {
  const std::uint64_t* first;  ///< Each group's first chunk, and then the number of all.
  std::size_t groups;

  struct place {
    std::size_t group;
    std::size_t chunk;  ///< Within the group.
  };

  [[nodiscard]] TAUT_INLINE place find(std::size_t chunk) const {
    const std::size_t group = segment_list{first, groups, 0}.find(chunk);
    return {group, chunk - first[group]};
  }

  [[nodiscard]] TAUT_INLINE std::size_t chunks_of(std::size_t group) const {
    return first[group + 1] - first[group];
  }
};

struct chunked_groups {
  scratch<std::uint64_t> first;
  std::size_t chunks = 0;
  std::size_t longest = 0;  ///< The most chunks of one group.

  [[nodiscard]] chunk_map map() const { return {first.data(), first.size() - 2}; }
};

/// Of the `listed` groups, or with null of all `count`.
template <backend Backend>
chunked_groups cut_into_chunks(Backend& backend, segment_list groups, const std::uint64_t* listed,
                               std::size_t count) {
  chunked_groups cut{allocate_zeroed<std::uint64_t>(backend, count + 2)};
  std::uint64_t* const first = cut.first.data();
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t k) {
    first[k] =
        divide_up<std::uint64_t>(groups.size(listed != nullptr ? listed[k] : k), chunk_items);
    contested_max(first[count + 1], first[k]);
  });
  backend.exclusive_scan(first, count + 1);
  std::uint64_t totals[2] = {};
  backend.copy_to_host(totals, first + count, 2);
  cut.chunks = totals[0];
  cut.longest = totals[1];
  return cut;
}

template <class T>
struct element_at {
  const T* values;

  TAUT_INLINE T operator()(std::size_t i) const { return values[i]; }
};

/// out[s] = `init` and each f(i) of segment s, joined by `op`. They are joined in order and in a
/// tree of one fixed shape, so `op` need only be associative, and all back ends give the same bits.
template <backend Backend, class T, class F, class Op>
void segmented_reduce(Backend& backend, segment_list segments, F f, Op op, T init, T* out) {
  const chunked_groups cut = cut_into_chunks(backend, segments, nullptr, segments.count);
  const chunk_map chunks = cut.map();
  const bool last = cut.longest <= 1;
  const auto reduce_chunk = [=] TAUT_LAMBDA(std::size_t k) {
    const chunk_map::place at = last ? chunk_map::place{k, 0} : chunks.find(k);
    const std::uint64_t begin = segments.begin(at.group) + (at.chunk * chunk_items);
    const auto end = detail::min<std::uint64_t>(begin + chunk_items, segments.begin(at.group + 1));
    T joined = init;
    for (std::uint64_t i = begin; i < end; ++i) {
      joined = op(joined, f(i));
    }
    return joined;
  };
  if (last) {
    transform(backend, segments.count, out, reduce_chunk, chunk_items);
    return;
  }
  const scratch<T> parts = tabulate<T>(backend, cut.chunks, reduce_chunk, chunk_items);
  segmented_reduce(backend, {chunks.first, segments.count, cut.chunks}, element_at<T>{parts.data()},
                   op, init, out);
}

}  // namespace taut::detail
