#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace taut::detail {

/// Asks the system to back a fresh, large array with 2 MB pages. Filling it then takes a 512th of
/// the page faults. It is a hint, so failure does not matter.
inline void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (bytes >= 2 * page) {
    const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(data)) % page;
    madvise(static_cast<char*>(data) + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
  }
#endif
}

/// One thread has to clear a vector, and for a large result its page faults would be the longest
/// step.
template <class T>
std::vector<T> make_vector(std::size_t count) {
  std::vector<T> values;
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(T));
  values.resize(count);
  return values;
}

}  // namespace taut::detail
