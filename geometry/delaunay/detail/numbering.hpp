// From a finished mesh to the result. Its order follows from the vertices' order alone: simplices
// go by their corners, the lowest first.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/delaunay/detail/extra_vertices.hpp>
#include <taut/geometry/delaunay/detail/locked_mesh.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// A simplex's corners in ascending order, each as 4 vertex + its place in the slot.
template <int D>
struct sorted_corners {
  quad words;
  bool is_odd = false;

  TAUT_INLINE explicit sorted_corners(const quad& corners)
      : words{{4 * corners.at[0], (4 * corners.at[1]) + 1, (4 * corners.at[2]) + 2,
               (4 * corners.at[3]) + 3}} {
    order(0, 1);
    if constexpr (D == 2) {
      order(1, 2);
      order(0, 1);
    } else {
      order(2, 3);
      order(0, 2);
      order(1, 3);
      order(1, 2);
    }
  }

  /// With the two corners that end at `last` swapped, if that restores the orientation.
  [[nodiscard]] TAUT_INLINE quad oriented(int last) const {
    const int before = detail::max(last - 1, 0);
    const std::uint32_t change = (words[last] ^ words[before]) * static_cast<std::uint32_t>(is_odd);
    return words.with(last, words[last] ^ change).with(before, words[before] ^ change);
  }

  /// With the lowest corner, it names a facet and a side of it, and so one simplex.
  [[nodiscard]] TAUT_INLINE std::uint64_t key() const {
    const quad turned = oriented(D);
    return (std::uint64_t{turned.at[1] / 4} << 32) | (D == 2 ? 0 : turned.at[2] / 4);
  }

 private:
  TAUT_INLINE void order(int a, int b) {
    const std::uint32_t low = detail::min(words.at[a], words.at[b]);
    is_odd = is_odd != (low != words.at[a]);
    words.at[b] ^= words.at[a] ^ low;
    words.at[a] = low;
  }
};

struct simplex_order {
  scratch<std::uint64_t>
      first;  ///< For each vertex, the first simplex that has it as its lowest; then their number.
  scratch<std::uint32_t> slots;   ///< Of each simplex.
  scratch<std::uint32_t> places;  ///< Of each slot among the simplices, or `nowhere`.
};

/// Counts the simplices at each lowest corner, and then ranks those few by their keys.
template <int D, backend Backend>
simplex_order order_simplices(Backend& backend, locked_mesh<D> mesh, std::size_t used,
                              std::size_t vertices, std::uint32_t most_ranked) {
  simplex_order found;
  found.first = allocate_zeroed<std::uint64_t>(backend, vertices + 2);
  std::uint64_t* const first = found.first.data();
  found.places = tabulate<std::uint32_t>(backend, used, [=] TAUT_LAMBDA(std::size_t t) {
    const quad corners = mesh.corners(t);
    if (!mesh.lives(t) || ghost_of<D>(corners) <= D) {
      return nowhere;
    }
    const auto earlier = static_cast<std::uint32_t>(
        atomic_add(first[sorted_corners<D>{corners}.words.at[0] / 4], 1));
    if (earlier == most_ranked) {
      atomic_store(first[vertices + 1], 1);
    }
    return earlier;
  });
  backend.exclusive_scan(first, vertices + 1);
  std::uint64_t totals[2] = {};
  backend.copy_to_host(totals, first + vertices, 2);
  const std::size_t count = totals[0];
  const bool sorted = totals[1] != 0;

  const auto key_array = allocate<std::uint64_t>(backend, count);
  const auto entry_array =
      allocate<std::uint64_t>(backend, count);  // The lowest corner, and the slot.
  std::uint64_t* const keys = key_array.data();
  std::uint64_t* const entries = entry_array.data();
  std::uint32_t* const places = found.places.data();
  backend.for_each(used, [=] TAUT_LAMBDA(std::size_t t) {
    if (places[t] != nowhere) {
      const sorted_corners<D> own{mesh.corners(t)};
      const std::uint64_t lowest = own.words.at[0] / 4;
      keys[first[lowest] + places[t]] = own.key();
      entries[first[lowest] + places[t]] = (lowest << 32) | t;
    }
  });
  if (sorted) {
    sort_job job{count, keys, 8, format_of_numbers<std::int64_t>(1), entries, 8};
    job.offsets = {first, vertices + 1};
    run_sort(backend, job);
  }
  found.slots = allocate<std::uint32_t>(backend, count);
  auto* const slots = found.slots.data();
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t k) {
    std::uint64_t place = k;
    if (!sorted) {
      const std::uint64_t* const range = first + (entries[k] >> 32);
      place = range[0];
      for (std::uint64_t other = range[0]; other < range[1]; ++other) {
        place += keys[other] < keys[k] ? 1 : 0;
      }
    }
    slots[place] = static_cast<std::uint32_t>(entries[k]);
    places[static_cast<std::uint32_t>(entries[k])] = static_cast<std::uint32_t>(place);
  });
  return found;
}

/// `rows` names the vertices. Those beyond are extra ones, which sort last and are left out. If
/// `found` has room for walls, they come from the marks of a wall_mesh.
template <int D, backend Backend>
void write_simplices(call<Backend>& on, locked_mesh<D> mesh, const simplex_order& order,
                     const scratch<mesh_index>& rows, basic_triangulation<Backend::space>& found) {
  const int width = found.dimension + 1;
  const std::size_t count = order.slots.size();
  found.simplices = {on.template make<std::int32_t>(width * count), width};
  found.neighbours = {on.template make<std::int32_t>(width * count), width};
  std::int32_t* const simplices = found.simplices.values.data();
  std::int32_t* const neighbours = found.neighbours.values.data();
  const std::uint32_t* const slots = order.slots.data();
  const std::uint32_t* const places = order.places.data();
  std::uint8_t* const walls = found.walls.empty() ? nullptr : found.walls.data();
  auto* const names = rows.data();
  const auto vertices = rows.size();
  constexpr std::size_t slots_ahead = 32;
  on.backend.for_each(
      count,
      [=] TAUT_LAMBDA(std::size_t t) {
        mesh.prefetch(slots[detail::min(t + slots_ahead, count - 1)]);
        sorted_corners<D> own{mesh.corners(slots[t])};
        own.is_odd = own.is_odd != extra_vertices<D>{static_cast<mesh_index>(vertices)}.reverses(
                                       own.words.at[D] / 4);
        const quad twins = mesh.twins(slots[t]);
        int last = D;
        while (own.words[last] / 4 >= vertices) {
          --last;
        }
        const quad words = own.oriented(last);
        if (D == 2 && walls != nullptr) {
          const auto wall = [&](int k) {
            return (twins.at[3] >> (2 * (words.at[k] % 4))) % 2 << k;
          };
          walls[t] = static_cast<std::uint8_t>(last == 2 ? wall(0) | wall(1) | wall(2) : 0);
        }
        TAUT_UNROLL_EVERYWHERE
        for (int k = 0; k <= D; ++k) {
          if (k < width) {
            simplices[(width * t) + k] =
                static_cast<std::int32_t>(k <= last ? names[words.at[k] / 4] : nowhere);
            neighbours[(width * t) + k] = static_cast<std::int32_t>(
                k <= last ? places[twins[static_cast<int>(words.at[k] % 4)] / 4] : nowhere);
          }
        }
      },
      1);
}

struct has_open_facet {
  const std::int32_t* simplices;
  const std::int32_t* neighbours;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return neighbours[i] < 0 && simplices[i] >= 0;
  }
};

template <backend Backend>
void write_hull(call<Backend>& on, basic_triangulation<Backend::space>& found) {
  const int width = found.dimension;
  if (width < 1) {
    return;
  }
  const has_open_facet is_open{found.simplices.values.data(), found.neighbours.values.data()};
  const selection open = select(on.backend, found.neighbours.values.size(), is_open);
  found.hull = {on.template make<std::int32_t>(width * open.size), width};
  auto* const hull = found.hull.values.data();
  for_each_member(on.backend, open, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    const auto left_out = static_cast<int>(i % (width + 1));
    std::int32_t* const facet = hull + (width * place);
    for (int k = 0; k < width; ++k) {
      facet[k] = is_open.simplices[i - left_out + k + (k >= left_out ? 1 : 0)];
    }
    if (left_out % 2 == 1 && width > 1 && facet[1] >= 0) {
      const std::int32_t second = facet[1];
      facet[1] = facet[0];
      facet[0] = second;
    }
  });
}

}  // namespace taut::detail
