// Groups of any sizes, and how the long ones are shared out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/segment_list.hpp>
#include <taut/core/detail/select.hpp>

namespace taut::detail {

/// One thread takes a whole group of up to this many items, or a chunk of this many of a longer
/// one.
constexpr std::size_t chunk_items = 32;

/// The lowest index that any thread reports, and a way to ask for it.
template <backend Backend>
class fault_watch {
 public:
  explicit fault_watch(Backend& backend)
      : backend_{&backend}, memory_{allocate_zeroed<first_index>(backend, 1)} {}

  [[nodiscard]] first_index* get() const { return memory_.data(); }

  /// Waits for the work so far, and calls refuse(index) if there is a fault.
  template <class Refuse>
  void check(Refuse refuse) const {
    if (const first_index fault = backend_->read(get()); fault.found()) {
      refuse(fault.index());
    }
  }

 private:
  Backend* backend_;
  scratch<first_index> memory_;
};

template <backend Backend>
void require_offsets(Backend& backend, const char* call, segment_list groups) {
  if (groups.offsets == nullptr) {
    return;
  }
  const fault_watch watch{backend};
  first_index* const fault = watch.get();
  backend.for_each(groups.count + 1, [=] TAUT_HOST_DEVICE(std::size_t s) {
    if (groups.is_wrong(s)) {
      fault->report(s);
    }
  });
  watch.check([&](std::uint64_t s) { groups.refuse(call, s, backend.read(groups.offsets + s)); });
}

struct is_long {
  segment_list groups;

  TAUT_INLINE bool operator()(std::size_t g) const { return groups.size(g) > chunk_items; }
};

/// The chunks of some groups, numbered in a row.
struct chunk_map {
  const std::uint64_t* first;  ///< Each group's first chunk, and then the number of all.
  std::size_t groups;

  struct place {
    std::size_t group;
    std::size_t chunk;  ///< Within the group.
  };

  [[nodiscard]] TAUT_INLINE place find(std::size_t chunk) const {
    const std::size_t group = segment_list{first, groups, 0}.find(chunk);
    return {group, chunk - first[group]};
  }

  [[nodiscard]] TAUT_INLINE std::size_t chunks_of(std::size_t group) const {
    return first[group + 1] - first[group];
  }
};

struct chunked_groups {
  scratch<std::uint64_t> first;
  std::size_t chunks = 0;
  std::size_t longest = 0;  ///< The most chunks of one group.

  [[nodiscard]] chunk_map map() const { return {first.data(), first.size() - 2}; }
};

/// Of the `listed` groups, or with null of all `count`.
template <backend Backend>
chunked_groups cut_into_chunks(Backend& backend, segment_list groups, const std::uint64_t* listed,
                               std::size_t count) {
  chunked_groups cut{allocate_zeroed<std::uint64_t>(backend, count + 2)};
  std::uint64_t* const first = cut.first.data();
  backend.for_each(count, [=] TAUT_HOST_DEVICE(std::size_t k) {
    first[k] =
        divide_up<std::uint64_t>(groups.size(listed != nullptr ? listed[k] : k), chunk_items);
    contested_max(first[count + 1], first[k]);
  });
  backend.exclusive_scan(first, count + 1);
  std::uint64_t totals[2] = {};
  backend.copy_to_host(totals, first + count, 2);
  cut.chunks = totals[0];
  cut.longest = totals[1];
  return cut;
}

}  // namespace taut::detail
