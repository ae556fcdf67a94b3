// One hull or many, as the calls that ask about them take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull3.hpp>

namespace taut {
namespace detail {

/// The vertices of some hulls. All arrays lie in one memory.
struct hull_list {
  int dimension = 0;  ///< Of their points, or 0 if any will do.
  std::size_t vertices = 0;
  const std::uint64_t* indices = nullptr;
  /// Where each hull's vertices start. With neither, there is one hull.
  std::optional<std::span<const std::uint64_t>> offsets{};
  std::optional<std::span<const hull3_part>> parts{};
  /// Whether the points are just the vertices in turn, so that the indices, if any, only name them.
  bool gathered = false;
};

}  // namespace detail

/// A parameter that takes any result of convex_hull or convex_hulls. It refers to that.
template <memory_space Space>
struct any_hulls : detail::hull_list {
  any_hulls(const basic_hull2<Space>& hull)
      : hull_list{2, hull.indices.size(), hull.indices.data()} {}
  any_hulls(const basic_hull3<Space>& hull)
      : hull_list{3, hull.indices.size(), hull.indices.data()} {}

  any_hulls(const basic_hull2_groups<Space>& hulls)
      : hull_list{2, hulls.indices.size(), hulls.indices.data(),
                  std::span{hulls.offsets.data(), hulls.offsets.size()}} {}

  any_hulls(const basic_hull3_groups<Space>& hulls)
      : hull_list{3,
                  hulls.indices.size(),
                  hulls.indices.data(),
                  {},
                  std::span{hulls.parts.data(), hulls.parts.size()}} {}

  /// For a caller that has kept only `count` vertices, and gives those as the points, in a result's
  /// order. Without `starts`, which are as a result's offsets, they are one hull. `names` are their
  /// indices in the input, which only `measure` needs.
  explicit any_hulls(std::size_t count,
                     std::optional<span_in<Space, const std::uint64_t>> starts = {},
                     span_in<Space, const std::uint64_t> names = {})
      : hull_list{.vertices = count,
                  .indices = names.size() == count ? names.data() : nullptr,
                  .gathered = true} {
    if (starts) {
      offsets.emplace(starts->data(), starts->size());
    }
  }
};

using any_host_hulls = any_hulls<memory_space::host>;
using any_device_hulls = any_hulls<memory_space::device>;

}  // namespace taut
