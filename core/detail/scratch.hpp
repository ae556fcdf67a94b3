#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <string>

#include <taut/core/errors.hpp>

namespace taut::detail {

/// count * item_bytes. Throws out_of_memory where no memory could hold that.
inline std::size_t checked_bytes(std::size_t count, std::size_t item_bytes) {
  if (count > std::numeric_limits<std::size_t>::max() / 4 / item_bytes) {
    throw out_of_memory{"out of memory: cannot allocate " + std::to_string(count) + " items"};
  }
  return count * item_bytes;
}

/// Where a back end's temporary arrays come from.
class scratch_source {
 public:
  scratch_source() = default;
  scratch_source(const scratch_source&) = delete;
  scratch_source& operator=(const scratch_source&) = delete;
  virtual ~scratch_source() = default;

  /// Memory aligned to at least 64 bytes. Throws out_of_memory.
  virtual void* acquire(std::size_t bytes) = 0;
  virtual void release(void* data, std::size_t bytes) noexcept = 0;
};

/// An uninitialised temporary array in a back end's memory. Only that back end's work may touch
/// the elements. Destroying it while such work is queued is safe.
template <class T>
class scratch {
 public:
  scratch() = default;

  scratch(scratch_source& source, std::size_t size) : size_{size} {
    if (size != 0) {
      const std::size_t bytes = checked_bytes(size, sizeof(T));
      data_ = {static_cast<T*>(source.acquire(bytes)), deleter{&source, bytes}};
    }
  }

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Forgets all elements from `size` on. Requires size <= size().
  void truncate(std::size_t size) { size_ = size; }

 private:
  struct deleter {
    scratch_source* source;
    std::size_t bytes;
    void operator()(T* data) const noexcept { source->release(data, bytes); }
  };
  std::unique_ptr<T, deleter> data_;
  std::size_t size_ = 0;
};

}  // namespace taut::detail
