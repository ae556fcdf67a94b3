#include <taut/core/detail/block_cache.hpp>

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include <taut/core/detail/huge_pages.hpp>

namespace taut::detail {
namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

void block_cache::deleter::operator()(void* data) const noexcept {
  ::operator delete(data, cache_line);
}

void* block_cache::acquire(std::size_t bytes) {
  block* best = nullptr;
  for (block& candidate : blocks_) {
    const bool fits = candidate.idle && candidate.bytes >= bytes && candidate.bytes / 2 <= bytes;
    if (fits && (best == nullptr || candidate.bytes < best->bytes)) {
      best = &candidate;
    }
  }
  if (best == nullptr) {
    best = &add_block(bytes);
  }
  best->idle = false;
  used_bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, used_bytes_);
  return best->data.get();
}

void block_cache::release(void* data, std::size_t bytes) noexcept {
  std::ranges::find(blocks_, data, [](const block& b) { return b.data.get(); })->idle = true;
  used_bytes_ -= bytes;
}

void block_cache::clear() {
  free_idle_blocks_beyond(0);
  peak_bytes_ = used_bytes_;
}

block_cache::block& block_cache::add_block(std::size_t bytes) {
  free_idle_blocks_beyond((2 * std::max(peak_bytes_, used_bytes_ + bytes)) - bytes);
  std::unique_ptr<void, deleter> data{::operator new(bytes, cache_line, std::nothrow)};
  if (!data) {
    free_idle_blocks_beyond(0);
    data.reset(::operator new(bytes, cache_line, std::nothrow));
  }
  if (!data) {
    throw out_of_memory{"out of host memory: cannot allocate " + std::to_string(bytes) + " bytes"};
  }
  prefer_huge_pages(data.get(), bytes);
  return blocks_.emplace_back(block{.data = std::move(data), .bytes = bytes});
}

void block_cache::free_idle_blocks_beyond(std::size_t held_limit) {
  std::size_t held = 0;
  for (const block& b : blocks_) {
    held += b.bytes;
  }
  for (block& b : blocks_) {
    if (b.idle && held > held_limit) {
      held -= b.bytes;
      b.data.reset();
    }
  }
  std::erase_if(blocks_, [](const block& b) { return !b.data; });
}

}  // namespace taut::detail
