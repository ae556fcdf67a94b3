#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

/// The memory of a work_lists' buckets, and of its counts, which start unset.
class list_memory {
 public:
  template <backend Backend>
  list_memory(Backend& backend, const sort_sizes& sizes, std::size_t small, std::size_t large)
      : sizes_{sizes},
        counts_{allocate<work_counts>(backend, 1)},
        buckets_{allocate<bucket>(backend, small + large)},
        small_{small} {}

  [[nodiscard]] work_counts* counts() const { return counts_.data(); }

  [[nodiscard]] work_lists lists(segment* segments = nullptr) const {
    return {sizes_, counts(), buckets_.data() + small_, segments};
  }

  [[nodiscard]] bucket_range small(const work_counts& counted) const {
    return {lists().large_buckets - counted.small_buckets, counted.small_buckets, small_bucket};
  }
  [[nodiscard]] bucket_range large(const work_counts& counted) const {
    return {lists().large_buckets, counted.large_buckets, sizes_.capacity};
  }
  [[nodiscard]] bucket_range both(const work_counts& counted) const {
    return {small(counted).listed, counted.small_buckets + counted.large_buckets, sizes_.capacity};
  }

 private:
  sort_sizes sizes_;
  scratch<work_counts> counts_;
  scratch<bucket> buckets_;
  std::size_t small_;
};

}  // namespace taut::detail
