// A sort with its types reduced to sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/call.hpp>
#include <taut/sort/detail/key_format.hpp>
#include <taut/sort/sort_method.hpp>

namespace taut::detail {

constexpr int most_value_bytes = 64;

/// The longest segment that one warp sorts, an item in each thread.
constexpr int tiny_segment = 32;

/// None of these affects the result; tests shrink them to reach every path with small inputs.
struct sort_tuning {
  /// The most items in a bucket: a multiple of 512. The back end may take fewer.
  int capacity = 1 << 17;

  /// On a GPU, up to this many buckets' worth are merged, which needs no wait for the device.
  int merged_tiles = 16;

  /// A word is sliced by samples on this many more levels than its segment should need. After
  /// that, it is sliced evenly.
  int spare_samples = 2;

  /// Segments up to this long go to the odd-even sort, from 1 to tiny_segment.
  int tiny = tiny_segment;
};

struct sort_job {
  static constexpr const char* name = "sort";
  template <memory_space>
  using result = int;  ///< The levels of slicing that it took.

  std::size_t size = 0;
  void* keys = nullptr;
  int key_bytes = 0;
  key_format format{};
  void* values = nullptr;
  int value_bytes = 0;

  /// Room for as many values again, if the caller has it.
  void* spare_values = nullptr;

  /// In the back end's memory. Without them, all keys are one segment.
  std::optional<std::span<const std::uint64_t>> offsets{};

  sort_method method = sort_method::automatic;
  sort_tuning tuning{};
};

struct argsort_job {
  static constexpr const char* name = "argsort";
  template <memory_space>
  using result = std::monostate;

  std::size_t size = 0;
  const void* keys = nullptr;
  int key_bytes = 0;
  key_format format{};
  std::uint64_t* order = nullptr;
  sort_method method = sort_method::automatic;
  sort_tuning tuning{};

  /// Up to this many keys are sorted with 32-bit indices.
  std::uint64_t narrow_size = std::uint64_t{1} << 32;
};

/// Queues the sort, and returns how many levels of slicing it took. It allocates before it moves
/// anything. engine.hpp has the definition, which is compiled once for each back end.
template <backend Backend>
int run_sort(Backend& backend, const sort_job& job);

template <backend Backend>
void run_argsort(Backend& backend, const argsort_job& job);

template <backend Backend>
int run(call<Backend>& on, const sort_job& job) {
  return run_sort(on.backend, job);
}

template <backend Backend>
std::monostate run(call<Backend>& on, const argsort_job& job) {
  run_argsort(on.backend, job);
  return {};
}

/// Both copy the arrays there and back.
int run_from_host(gpu& executor, const sort_job& job);
std::monostate run_from_host(gpu& executor, const argsort_job& job);

/// A stable sort of numbers, and of a value beside each.
template <backend Backend, class Key, class Value>
void sort_by_key(Backend& backend, Key* keys, Value* values, std::size_t count,
                 const sort_tuning& tuning = {}) {
  run_sort(backend, {.size = count,
                     .keys = keys,
                     .key_bytes = sizeof(Key),
                     .format = format_of_numbers<Key>(1),
                     .values = values,
                     .value_bytes = sizeof(Value),
                     .tuning = tuning});
}

}  // namespace taut::detail
