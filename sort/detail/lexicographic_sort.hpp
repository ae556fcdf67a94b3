// The sort that geometry calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/indexed_pair.hpp>
#include <taut/sort/detail/ordered_key.hpp>
#include <taut/sort/detail/primitives.hpp>

namespace taut::detail {

class cpu_backend;

/// Below this many items, the radix passes' fixed cost outweighs the merge passes' extra traffic.
constexpr std::size_t default_radix_threshold = std::size_t{1} << 20;

/// The longest run of equal x that one thread settles by insertion.
constexpr std::size_t longest_settled_run = 64;

/// Sorts `items` by x alone. Moving just keys and positions through the radix passes, and the
/// items once, takes a fraction of the traffic of sorting the items themselves.
template <backend Backend, class T>
void sort_by_x(Backend& backend, scratch<indexed_pair<T>>& items) {
  const std::size_t count = items.size();
  const indexed_pair<T>* const unsorted = items.data();
  auto positions = allocate<std::uint32_t>(backend, count);
  {
    auto keys = allocate<ordered_key_t<T>>(backend, count);
    ordered_key_t<T>* const key = keys.data();
    std::uint32_t* const position = positions.data();
    backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t i) {
      key[i] = ordered_key(unsorted[i].x);
      position[i] = static_cast<std::uint32_t>(i);
    });
    sort_pairs(backend, keys, positions);
  }
  auto gathered = allocate<indexed_pair<T>>(backend, count);
  indexed_pair<T>* const sorted = gathered.data();
  const std::uint32_t* const order = positions.data();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t i) { sorted[i] = unsorted[order[i]]; });
  items = std::move(gathered);
}

/// Orders the short run of equal x that starts at `first`. Returns false if it is too long.
///
/// Other threads look at x to find their own runs, so x is never written. That may leave a -0
/// where a 0 was, which is the same number.
template <class T>
TAUT_INLINE bool settle_run(indexed_pair<T>* items, std::size_t first, std::size_t count) {
  const T x = items[first].x;
  if (count - first > longest_settled_run && items[first + longest_settled_run].x == x) {
    return false;
  }
  for (std::size_t next = first + 1; next < count && items[next].x == x; ++next) {
    const indexed_pair<T> item = items[next];
    std::size_t at = next;
    for (; at > first && lexicographic_order{}(item, items[at - 1]); --at) {
      items[at].y = items[at - 1].y;
      items[at].index = items[at - 1].index;
    }
    items[at].y = item.y;
    items[at].index = item.index;
  }
  return true;
}

/// Finishes a sort by x. Returns false if a run of equal x was too long for that.
template <backend Backend, class T>
bool settle_ties(Backend& backend, scratch<indexed_pair<T>>& items) {
  const auto flag = allocate_zeroed<std::uint32_t>(backend, 1);
  std::uint32_t* const unsettled = flag.data();
  indexed_pair<T>* const sorted = items.data();
  const std::size_t count = items.size();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t i) {
    if ((i == 0 || sorted[i - 1].x != sorted[i].x) && !settle_run(sorted, i, count)) {
      atomic_max(*unsettled, 1);
    }
  });
  return backend.read(unsettled) == 0;
}

/// Puts `items` in lexicographic_order, with at most 1.25 times their size in further scratch.
template <backend Backend, class T>
void sort_lexicographic(Backend& backend, scratch<indexed_pair<T>>& items,
                        std::size_t radix_threshold = default_radix_threshold) {
  if (items.size() >= radix_threshold &&
      items.size() <= std::numeric_limits<std::uint32_t>::max()) {
    sort_by_x(backend, items);
    if (settle_ties(backend, items)) {
      return;
    }
  }
  comparison_sort(backend, items);
}

/// The same on the CPU, by a parallel sample sort at every size.
template <class T>
void sort_lexicographic(cpu_backend& backend, scratch<indexed_pair<T>>& items,
                        std::size_t radix_threshold = default_radix_threshold);

}  // namespace taut::detail
