// Bounding boxes, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/bounds.hpp>
#include <taut/geometry/points/detail/groups.hpp>
#include <taut/geometry/points/detail/ordered_keys.hpp>

namespace taut::detail {

/// A box, with keys for its sides that fall as they move outwards.
struct keyed_box {
  static constexpr std::uint64_t none = bounding_box::none;

  std::uint64_t key[6] = {none, none, none, none, none, none};
  std::uint64_t row[6] = {none, none, none, none, none, none};
};

struct join_boxes {
  TAUT_INLINE keyed_box operator()(keyed_box a, const keyed_box& b) const {
    TAUT_UNROLL_ALL
    for (int side = 0; side < 6; ++side) {
      if (b.key[side] < a.key[side] || (b.key[side] == a.key[side] && b.row[side] < a.row[side])) {
        a.key[side] = b.key[side];
        a.row[side] = b.row[side];
      }
    }
    return a;
  }
};

struct box_of_point {
  point_array points;
  const std::uint64_t* order;  ///< May be null.
  first_index* fault;

  TAUT_INLINE keyed_box operator()(std::size_t i) const {
    const std::uint64_t row = order != nullptr ? order[i] : i;
    keyed_box box;
    TAUT_UNROLL_ALL
    for (int axis = 0; axis < 3; ++axis) {
      if (axis < points.dimension) {
        box.key[axis] = ordered_key(points, row, axis, fault);
        box.key[3 + axis] = ~box.key[axis];
        box.row[axis] = box.row[3 + axis] = row;
      }
    }
    return box;
  }
};

struct bounds_call {
  static constexpr const char* name = "bounds";
  template <memory_space Space>
  using result = basic_group_boxes<Space>;

  point_array points;  ///< Not wide.
  grouping groups{};

  [[nodiscard]] bounds_call uploaded(uploader& up) const {
    return {upload(up, points), groups.uploaded(up)};
  }
};

template <backend Backend>
basic_group_boxes<Backend::space> run(call<Backend>& on, const bounds_call& asked) {
  require_geometric(on.name, asked.points);
  auto groups = find_groups(on, asked.groups, asked.points.size);
  const std::size_t count = groups.segments.count;
  const auto joined = allocate<keyed_box>(on.backend, count);
  const keyed_box* const keyed = joined.data();
  const fault_watch watch{on.backend};
  const box_of_point box_of{asked.points, groups.order.data(), watch.get()};
  if (count == 1) {
    on.backend.reduce(asked.points.size, box_of, join_boxes{}, keyed_box{}, joined.data());
  } else {
    segmented_reduce(on.backend, groups.segments, box_of, join_boxes{}, keyed_box{}, joined.data());
  }
  watch.check([&](std::uint64_t row) { throw_non_finite(on.name, "point", row); });
  auto boxes = on.template make<bounding_box>(count);
  transform(on.backend, count, boxes.data(), [=] TAUT_LAMBDA(std::size_t g) {
    const std::uint64_t* const row = keyed[g].row;
    return bounding_box{{row[0], row[1], row[2]}, {row[3], row[4], row[5]}};
  });
  return {std::move(boxes), std::move(groups.labels)};
}

}  // namespace taut::detail
