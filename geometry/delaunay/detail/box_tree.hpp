// Boxes round runs of 32 vertices along the curve, round runs of 32 of those, and so on. A small
// team finds the vertices within a box by them.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/prefetch.hpp>
#include <taut/core/detail/primitives.hpp>
#include <taut/core/detail/small_team.hpp>
#include <taut/geometry/delaunay/detail/vertex_tests.hpp>

namespace taut::detail {

struct alignas(16) plain_box {
  point2<double> low;
  point2<double> high;

  /// With no branch, so that the loads of several boxes overlap.
  [[nodiscard]] TAUT_INLINE bool meets(const plain_box& other) const {
    // NOLINTBEGIN(readability-implicit-bool-conversion)
    return (low.x <= other.high.x) & (other.low.x <= high.x) & (low.y <= other.high.y) &
           (other.low.y <= high.y);
    // NOLINTEND(readability-implicit-bool-conversion)
  }

  TAUT_INLINE void add(const plain_box& other) {
    low = {detail::min(low.x, other.low.x), detail::min(low.y, other.low.y)};
    high = {detail::max(high.x, other.high.x), detail::max(high.y, other.high.y)};
  }
};

/// Level 0 is the vertices themselves, which must be doubles. The boxes lie from level 1 up.
struct box_tree {
  static constexpr int run_bits = 5;
  static constexpr std::uint32_t run = 1U << run_bits;

  /// The most boxes of one level that a search may meet.
  static constexpr std::uint32_t most_met = 64;

  vertex_tests<2> tests;
  std::uint32_t vertices;
  const plain_box* boxes = nullptr;
  std::uint32_t size = 0;
  int top = 0;  ///< The level that has one box.

  [[nodiscard]] TAUT_INLINE std::uint32_t nodes_at(int level) const {
    return static_cast<std::uint32_t>(std::uint64_t{vertices - 1} >> (run_bits * level)) + 1;
  }

  /// Sets `boxes`, for which it returns the memory.
  template <backend Backend>
  scratch<plain_box> build(Backend& backend) {
    while (top == 0 || nodes_at(top) > 1) {
      size += nodes_at(++top);
    }
    auto memory = allocate<plain_box>(backend, size);
    boxes = memory.data();
    const vertex_tests<2> own = tests;
    plain_box* level_boxes = memory.data();
    for (int level = 1; level <= top; level_boxes += nodes_at(level++)) {
      const std::size_t count = nodes_at(level - 1);
      const plain_box* const below = level == 1 ? nullptr : level_boxes - count;
      transform(
          backend, nodes_at(level), level_boxes,
          [=] TAUT_LAMBDA(std::size_t node) {
            plain_box box{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
            TAUT_UNROLL(8)
            for (std::size_t k = 0; k < run; ++k) {
              const auto i = static_cast<mesh_index>(detail::min((run * node) + k, count - 1));
              box.add(below != nullptr ? below[i] : plain_box{own.plain(i), own.plain(i)});
            }
            return box;
          },
          run);
    }
    return memory;
  }

  /// put(place, vertex) for the first `most` vertices in the box. Returns the number of all, or
  /// `nowhere` if it meets too many boxes. `lists` is the team's own.
  template <class Team, class Put>
  TAUT_INLINE std::uint32_t search(const plain_box& sought, std::uint32_t most,
                                   std::uint32_t (&lists)[2][most_met], Put put) const {
    std::uint32_t count = 1;
    lists[top % 2][0] = 0;
    const plain_box* level_boxes = boxes + size - 1;
    for (int level = top - 1; level > 0; --level) {
      level_boxes -= nodes_at(level);
      count = choose<Team>(
          lists[(level + 1) % 2], count, nodes_at(level), most_met,
          [&](std::uint32_t node) { return level_boxes[node].meets(sought); },
          [&](std::uint32_t place, std::uint32_t node) { lists[level % 2][place] = node; });
      if (count > most_met) {
        return nowhere;
      }
    }
    for (std::uint32_t k = Team::rank(); k < 4 * count; k += Team::size) {  // Four lines a run.
      const mesh_index v = detail::min((run * lists[1][k / 4]) + (k % 4 * run / 4), vertices);
      prefetch_on_device<1>(tests.vertices + v);
    }
    return choose<Team>(
        lists[1], count, vertices, most,
        [&](mesh_index v) { return sought.meets({tests.plain(v), tests.plain(v)}); }, put);
  }

 private:
  /// Among the children of the listed nodes, which are below `end`.
  template <class Team, class Keep, class Put>
  TAUT_INLINE static std::uint32_t choose(const std::uint32_t* listed, std::uint32_t count,
                                          std::uint32_t end, std::uint32_t most, Keep keep,
                                          Put put) {
    Team::sync();
    std::uint32_t kept = 0;
    constexpr std::uint32_t batch = 4;  // Their reads overlap.
    TAUT_NO_UNROLL
    for (std::uint32_t first = 0; first < run * count; first += batch * Team::size) {
      std::uint32_t nodes[batch];
      TAUT_UNROLL_EVERYWHERE
      for (std::uint32_t j = 0; j < batch; ++j) {
        const std::uint32_t k = first + (j * Team::size) + Team::rank();
        const std::uint32_t node = (run * listed[detail::min(k / run, count - 1)]) + (k % run);
        const bool is_kept = keep(detail::min(node, end - 1));
        nodes[j] = is_kept && node < end && k < run * count ? node : nowhere;
      }
      TAUT_UNROLL_EVERYWHERE
      for (const std::uint32_t node : nodes) {
        const std::uint32_t all = Team::ballot(node != nowhere);
        if (const std::uint32_t place = kept + count_bits(all & low_bits(Team::rank()));
            node != nowhere && place < most) {
          put(place, node);
        }
        kept += count_bits(all);
      }
    }
    Team::sync();
    return kept;
  }
};

}  // namespace taut::detail
