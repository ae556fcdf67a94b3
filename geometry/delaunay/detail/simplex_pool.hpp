// The memory behind a growing triangulation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/memory_limit.hpp>
#include <taut/core/detail/primitives.hpp>
#include <taut/geometry/delaunay/detail/locked_mesh.hpp>

namespace taut::detail {

template <int D>
struct simplex_pool {
  scratch<quad> records;
  scratch<std::uint32_t> locks;
  std::uint32_t used = 0;

  [[nodiscard]] std::size_t capacity() const { return records.size() / 2; }

  [[nodiscard]] locked_mesh<D> view() const {
    return {records.data(), locks.data(), static_cast<std::uint32_t>(capacity())};
  }

  /// Makes room for `wanted` slots, and if it has to move, for `room` as far as they can be
  /// numbered.
  template <backend Backend>
  void reserve(Backend& backend, std::size_t wanted, std::size_t room) {
    if (wanted > capacity()) {
      simplex_pool larger = with_room(backend, wanted, room);
      copy(backend, view(), larger.view(), used);
      *this = std::move(larger);
    }
  }

  /// Makes an empty pool use so many slots, for the caller to write.
  template <backend Backend>
  void take_unwritten(Backend& backend, std::size_t slots) {
    *this = with_room(backend, slots, slots);
    used = static_cast<std::uint32_t>(slots);
  }

  template <backend Backend>
  simplex_pool with_room(Backend& backend, std::size_t wanted, std::size_t room) const {
    const std::string size = "delaunay: the mesh has some " + std::to_string(wanted);
    if (wanted > most_simplices) {
      throw out_of_memory{size + " simplices or more, and at most " +
                          std::to_string(most_simplices) + " can be numbered"};
    }
    room = std::clamp(room, wanted, most_simplices);
    if constexpr (Backend::space == memory_space::host) {
      require_host_memory(size, wanted, room);
    }
    simplex_pool larger;
    larger.used = used;
    try {
      larger.records = allocate<quad>(backend, 2 * room);
      larger.locks = allocate<std::uint32_t>(backend, D == 2 ? 0 : room);
    } catch (const out_of_memory& cause) {
      throw out_of_memory{size + " simplices or more: " + cause.what()};
    }
    return larger;
  }

  /// Counts the pools before the new one, which the executor keeps, and the result with its
  /// numbering.
  void require_host_memory(const std::string& size, std::size_t wanted, std::size_t room) const {
    constexpr std::size_t slot_bytes = (2 * sizeof(quad)) + (D == 2 ? 0 : sizeof(std::uint32_t));
    constexpr std::size_t result_bytes = sizeof(std::int32_t) * 2 * (D + 2);
    constexpr std::size_t megabyte = 1'000'000;
    const std::size_t bytes =
        (slot_bytes * (room + (capacity() * 3 / 2))) + (result_bytes * wanted);
    if (bytes > 100 * megabyte && bytes > host_memory_limit()) {
      throw out_of_memory{size + " simplices or more, which take " +
                          std::to_string(bytes / megabyte) + " MB, and the host has " +
                          std::to_string(host_memory_limit() / megabyte)};
    }
  }

  template <backend Backend>
  static void copy(Backend& backend, locked_mesh<D> from, locked_mesh<D> to, std::size_t count) {
    backend.for_each(to.capacity, [=] TAUT_LAMBDA(std::size_t t) {
      const bool kept = t < count;
      to.corners(t) = kept ? from.corners(t) : quad{};
      to.twins(t) = kept ? from.twins(t) : quad{};
      if constexpr (D == 3) {
        to.lock(t) = kept ? from.lock(t) : vacant;
      }
    });
  }
};

}  // namespace taut::detail
