// A tile of items in a block's shared memory: read in order, and written out in another.
#pragma once

#include <cstddef>
#include <cstdint>

#include <cuda_pipeline_primitives.h>

#include <taut/core/detail/block_team.cuh>
#include <taut/sort/detail/sort_items.hpp>

namespace taut::detail {

/// A thread's share of a tile.
constexpr int items_each = 8;

/// A block's dynamic shared memory: a T, and then what the kernel likes.
template <class T>
__device__ T& dynamic_shared() {
  extern __shared__ uint4 dynamic_words[];
  return *reinterpret_cast<T*>(dynamic_words);
}

/// Adds 1 to a count among some in shared memory, aligned to a word, and returns what it was.
__device__ inline std::uint32_t count_in(std::uint16_t* counts, std::uint32_t k) {
  const std::uint32_t shift = 16 * (k % 2);
  return (atomicAdd(reinterpret_cast<std::uint32_t*>(counts) + (k / 2), 1U << shift) >> shift) &
         0xffff;
}

/// Where an item of the tile goes.
struct item_route {
  int source;
  std::uint64_t target;
};

/// All `Threads` threads of the block call each member together.
template <int Threads>
class staged_items {
 public:
  /// Each column is as far from a 16-byte boundary as its source, so it takes up to 30 bytes more.
  static constexpr std::size_t room(std::size_t count, const sort_items& items) {
    return (count * (items.keys.bytes + items.values.bytes)) + 64;
  }

  /// Starts to copy `count` items to `memory`, which is aligned to 16 bytes.
  __device__ staged_items(void* memory, const sort_items& items, array_side from,
                          std::uint64_t begin, int count)
      : items_{&items}, count_{count} {
    auto* next = static_cast<std::byte*>(memory);
    keys_ = start_copy(next, items.keys.at(from, begin), count * items.keys.bytes);
    values_ = start_copy(next, items.values.at(from, begin), count * items.values.bytes);
  }

  /// Waits for the keys, with a barrier.
  template <class Word>
  [[nodiscard]] __device__ key_array<Word> keys() const {
    __pipeline_wait_prior(1);
    __syncthreads();
    return {keys_, items_->keys.bytes, items_->format};
  }

  /// After a barrier, moves an item along route(k) for each k < count.
  template <class Route>
  __device__ void write(array_side to, Route route) const {
    __pipeline_wait_prior(0);
    __syncthreads();
    write_column(items_->keys, keys_, to, route);
    if (items_->values.bytes != 0) {
      write_column(items_->values, values_, to, route);
    }
  }

 private:
  __device__ static const std::byte* start_copy(std::byte*& next, const std::byte* source,
                                                int bytes) {
    const auto thread = static_cast<int>(threadIdx.x);
    const auto shift = static_cast<int>(reinterpret_cast<std::uintptr_t>(source) % 16);
    std::byte* const copy = next + shift;
    next += (shift + bytes + 15) & ~15;
    const int head = detail::min((16 - shift) % 16, bytes);
    const int tail = head + ((bytes - head) & ~15);
    for (int at = head + (16 * thread); at < tail; at += 16 * Threads) {
      __pipeline_memcpy_async(copy + at, source + at, 16);
    }
    if (((shift | bytes) & 3) == 0) {
      const int at = 4 * thread < head ? 4 * thread : tail + (4 * thread) - head;
      if (at < bytes) {
        __pipeline_memcpy_async(copy + at, source + at, 4);
      }
    } else if (const int at = thread < head ? thread : tail + thread - head; at < bytes) {
      copy[at] = source[at];
    }
    __pipeline_commit();
    return copy;
  }

  /// Neighbouring threads write neighbouring units.
  template <class Route>
  __device__ void write_column(const item_column& column, const std::byte* staged, array_side to,
                               Route route) const {
    column.with_unit([&](auto piece) {
      using unit = decltype(piece);
      const auto* const source = reinterpret_cast<const unit*>(staged);
      auto* const target = reinterpret_cast<unit*>(column.at(to, 0));
      const unsigned units = column.bytes / sizeof(unit);
      if (units == 1) {
#pragma unroll 4
        for (int k = static_cast<int>(threadIdx.x); k < count_; k += Threads) {
          const item_route way = route(k);
          target[way.target] = source[way.source];
        }
        return;
      }
      const unsigned inverse = (0xffffffffU / units) + 1;
#pragma unroll 4
      for (unsigned j = threadIdx.x; j < count_ * units; j += Threads) {
        const unsigned k = __umulhi(j, inverse);
        const unsigned part = j - (k * units);
        const item_route way = route(static_cast<int>(k));
        target[(way.target * units) + part] = source[(way.source * units) + part];
      }
    });
  }

  const sort_items* items_;
  int count_;
  const std::byte* keys_;
  const std::byte* values_;
};

}  // namespace taut::detail
