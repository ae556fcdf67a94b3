// A sort by comparisons alone, for items that have no key to slice or take digits of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <taut/core/detail/backend.hpp>

#ifndef __CUDACC__
#include <taut/core/detail/cpu_backend.hpp>
#endif

namespace taut::detail {

/// The steps of a merge sort, in which a thread writes one piece of the output.
template <class T, class Less>
struct merge_steps {
  static constexpr std::size_t piece = 8;

  T* items;
  std::size_t count;
  Less less;

  TAUT_INLINE void sort_piece(std::size_t first) const {
    for (std::size_t next = first + 1; next < detail::min(first + piece, count); ++next) {
      const T item = items[next];
      std::size_t place = next;
      for (; place > first && less(item, items[place - 1]); --place) {
        items[place] = items[place - 1];
      }
      items[place] = item;
    }
  }

  /// Writes the piece at `first` of what merging each two sorted runs gives.
  TAUT_INLINE void merge_piece(std::size_t first, std::size_t run, T* merged) const {
    const std::size_t begin = first - (first % (2 * run));
    const std::size_t middle = detail::min(begin + run, count);
    const std::size_t end = detail::min(middle + run, count);
    // The earlier pieces have taken [begin, left) and [middle, middle + first - left).
    std::size_t left = first - detail::min(first - begin, end - middle);
    for (std::size_t most = detail::min(first, middle); left < most;) {
      const std::size_t tried = (left + most) / 2;
      if (less(items[middle + first - tried - 1], items[tried])) {
        most = tried;
      } else {
        left = tried + 1;
      }
    }
    std::size_t right = middle + first - left;
    for (std::size_t place = first; place < detail::min(first + piece, end); ++place) {
      const bool from_right = left == middle || (right < end && less(items[right], items[left]));
      merged[place] = items[from_right ? right++ : left++];
    }
  }
};

/// `less` must be a total order.
///
/// CUB's merge sort will not do. In CUDA 13.0 it reads its partitions before it waits for the
/// kernel that writes them, which goes wrong now and then while other streams share the GPU.
template <backend Backend, class T, class Less>
void sort_by(Backend& backend, scratch<T>& items, Less less) {
  constexpr std::size_t piece = merge_steps<T, Less>::piece;
  const std::size_t pieces = divide_up(items.size(), piece);
  merge_steps<T, Less> steps{items.data(), items.size(), less};
  backend.for_each(
      pieces, [=] TAUT_HOST_DEVICE(std::size_t k) { steps.sort_piece(k * piece); }, piece);
  auto spare = allocate<T>(backend, pieces > 1 ? items.size() : 0);
  for (std::size_t run = piece; run < items.size(); run *= 2) {
    T* const merged = spare.data();
    backend.for_each(
        pieces, [=] TAUT_HOST_DEVICE(std::size_t k) { steps.merge_piece(k * piece, run, merged); },
        piece);
    std::swap(items, spare);
    steps.items = merged;
  }
}

#ifndef __CUDACC__

/// Shares are sorted side by side, and then merged in pairs.
template <class T, class Less>
void sort_by(cpu_backend& backend, scratch<T>& items, Less less) {
  const std::size_t count = items.size();
  const std::size_t share = std::max((count / backend.threads()) + 1, cpu_backend::serial_work);
  // step(first, middle, last) for each stretch of twice `half`.
  const auto for_each_stretch = [&](std::size_t half, auto step) {
    const auto run = [&](std::size_t i) {
      step(2 * i * half, std::min(((2 * i) + 1) * half, count),
           std::min(2 * (i + 1) * half, count));
    };
    backend.for_each((count + (2 * half) - 1) / (2 * half), run, cpu_backend::serial_work);
  };
  std::size_t half = (share + 1) / 2;
  for_each_stretch(half, [&](std::size_t first, std::size_t /*middle*/, std::size_t last) {
    std::sort(items.data() + first, items.data() + last, less);
  });
  auto merged = allocate<T>(backend, 2 * half < count ? count : 0);
  for (half *= 2; half < count; half *= 2) {
    for_each_stretch(half, [&](std::size_t first, std::size_t middle, std::size_t last) {
      const T* const from = items.data();
      std::merge(from + first, from + middle, from + middle, from + last, merged.data() + first,
                 less);
    });
    std::swap(items, merged);
  }
}

#endif

}  // namespace taut::detail
