// The order of keys that stay where they are, on any back end.
//
// One word at a time is copied and sorted with the indices. Each later word is sorted only within
// the runs that the earlier ones left tied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/select.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// Whether a run of keys that agree up to and including `word` starts at i; or i is the end.
template <class Word, class Index>
struct starts_run {
  key_array<Word> keys;
  std::size_t size;
  const Index* order;
  const Word* sorted;  ///< The bits of `word`, for the keys that the earlier words left tied.
  int word;

  TAUT_INLINE bool operator()(std::size_t i) const {
    const word_kind kind = keys.format.kind(word);
    if (i == 0 || i == size || ordered_word(sorted[i - 1], kind) != ordered_word(sorted[i], kind)) {
      return true;
    }
    for (int earlier = 0; earlier < word; ++earlier) {
      const word_column<Word> words = keys.column(earlier);
      if (words[std::size_t{order[i - 1]}] != words[std::size_t{order[i]}]) {
        return true;
      }
    }
    return false;
  }
};

/// Leaves the indices in `order`. `spare` is room for as many again, or null.
template <class Word, class Index, backend Backend>
void sort_indices(Backend& backend, const argsort_job& job, Index* order, Index* spare) {
  const key_array<Word> keys{static_cast<const std::byte*>(job.keys), job.key_bytes, job.format};
  scratch<Word> sorted;
  scratch<std::uint64_t> runs;
  for (int word = 0; word < job.format.words(); ++word) {
    const starts_run<Word, Index> starts{keys, job.size, order, sorted.data(), word - 1};
    if (word != 0) {
      runs = {};
      runs = select_indices(backend, job.size + 1, starts);
      if (runs.size() == job.size + 1) {
        return;
      }
    }
    auto copied = allocate<Word>(backend, job.size);
    Word* const copies = copied.data();
    backend.for_each(job.size, [=] TAUT_LAMBDA(std::size_t i) {
      if (word == 0) {
        order[i] = static_cast<Index>(i);
      }
      const bool alone = word != 0 && starts(i) && starts(i + 1);
      copies[i] = alone ? starts.sorted[i] : keys.column(word).bits(std::size_t{order[i]});
    });
    sorted = std::move(copied);
    sort_job step{.size = job.size,
                  .keys = copies,
                  .key_bytes = sizeof(Word),
                  .format = key_format{sizeof(Word)}.then(0, job.format.kind(word)),
                  .values = order,
                  .value_bytes = sizeof(Index),
                  .spare_values = spare,
                  .method = job.method,
                  .tuning = job.tuning};
    if (word != 0) {
      step.offsets.emplace(runs.data(), runs.size());
    }
    run_sort(backend, step);
  }
}

template <class Word, backend Backend>
void argsort_words(Backend& backend, const argsort_job& job) {
  std::uint64_t* const order = job.order;
  if (job.size > job.narrow_size) {
    sort_indices<Word, std::uint64_t>(backend, job, order, nullptr);
    return;
  }
  // The result's memory is the indices' two sides.
  auto* const halves = reinterpret_cast<std::uint32_t*>(order);
  sort_indices<Word, std::uint32_t>(backend, job, halves, halves + job.size);
  const auto narrow = allocate<std::uint32_t>(backend, job.size);
  std::uint32_t* const copy = narrow.data();
  const word_column<std::uint32_t> found{reinterpret_cast<std::byte*>(order), 4, {}};
  backend.for_each(job.size, [=] TAUT_LAMBDA(std::size_t i) { copy[i] = found.bits(i); });
  backend.for_each(job.size, [=] TAUT_LAMBDA(std::size_t i) { order[i] = copy[i]; });
}

template <backend Backend>
void run_argsort(Backend& backend, const argsort_job& job) {
  if (job.size == 0) {
    return;
  }
  if (job.format.word_bytes() == 8) {
    argsort_words<std::uint64_t>(backend, job);
  } else {
    argsort_words<std::uint32_t>(backend, job);
  }
}

}  // namespace taut::detail
