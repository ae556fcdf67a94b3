// The sort that geometry calls.
#pragma once

#include <bit>

#include <taut/sort/detail/indexed_pair.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// Puts `items` in lexicographic_order.
template <backend Backend, class T>
void sort_lexicographic(Backend& backend, scratch<indexed_pair<T>>& items,
                        const sort_tuning& tuning) {
  static_assert(std::endian::native == std::endian::little);
  key_format format = format_of_numbers<T>(2);
  if (sizeof(T) == 4) {
    format = format.then(3, word_kind::unsigned_integer);
  }
  run_sort(backend, {.size = items.size(),
                     .keys = items.data(),
                     .key_bytes = sizeof(indexed_pair<T>),
                     .format = format.then(2, word_kind::unsigned_integer),
                     .tuning = tuning});
}

}  // namespace taut::detail
