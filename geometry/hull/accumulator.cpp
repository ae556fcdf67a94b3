#include <taut/geometry/hull_accumulator.hpp>

#include <algorithm>
#include <utility>

#include <taut/geometry/hull_groups.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/images.hpp>

namespace taut {
namespace detail {
namespace {

/// Sorts some distinct indices of so many points.
void put_in_order(std::vector<std::uint64_t>& indices, std::size_t points) {
  if (indices.size() < points / 32) {  // Or else marking them is faster.
    std::ranges::sort(indices);
    return;
  }
  std::vector<bool> marked(points);
  for (const std::uint64_t index : indices) {
    marked[index] = true;
  }
  indices.clear();
  for (std::uint64_t index = 0; index < points; ++index) {
    if (marked[index]) {
      indices.push_back(index);
    }
  }
}

template <memory_space Space, class... Labels>
std::vector<std::uint64_t> vertices_of(executor_for<Space> executor,
                                       const any_points<Space>& points, const Labels&... labels) {
  const auto of = [&](auto sized) {
    if constexpr (sizeof...(labels) == 0) {
      return on_host(convex_hull(executor, sized).indices);
    } else {
      return on_host(convex_hulls_by_label(executor, sized, labels...).indices);
    }
  };
  // No frame changes which points are vertices.
  const point_array& stored = points;
  std::vector<std::uint64_t> indices =
      points.dimension == 3 ? of(any_points<Space, 3>{stored}) : of(any_points<Space, 2>{stored});
  put_in_order(indices, points.size);
  return indices;
}

/// `first` is the chunk's index in its stream.
template <memory_space Space>
point_list thinned(executor_for<Space> executor, const any_points<Space>& chunk,
                   std::uint64_t first) {
  return host_call([&] {
    point_list part{.extent = chunk.size};
    try {
      part.indices = vertices_of<Space>(executor, chunk);
    } catch (const invalid_input& fault) {
      if (const auto index = fault.index()) {
        throw_non_finite("convex_hull", "point", first + *index);
      }
      throw;
    }
    part.runs.push_back(fetch<Space>(executor, chunk, placed<Space>(executor, part.indices)));
    return part;
  });
}

}  // namespace
}  // namespace detail

std::vector<std::uint64_t> extreme_points(any_executor executor, any_host_points points,
                                          std::span<const std::uint64_t> labels) {
  return detail::host_call([&] {
    return labels.empty() ? detail::vertices_of<memory_space::host>(executor, points)
                          : detail::vertices_of<memory_space::host>(executor, points, labels);
  });
}

void any_hull_accumulator::add(any_executor executor, any_host_points chunk) {
  merge(executor.host(), detail::thinned<memory_space::host>(executor, chunk, held_.extent));
}

void any_hull_accumulator::add(gpu& executor, any_device_points chunk) {
  merge(executor.host(), detail::thinned<memory_space::device>(executor, chunk, held_.extent));
}

// Settling waits for twice the points that it left, so that its time stays linear.
void any_hull_accumulator::merge(any_executor executor, const point_list& later) {
  if (held_.size() > std::max(slack_, 2 * settled_)) {
    settle(executor);
  }
  held_.append(later);
}

void any_hull_accumulator::settle(any_executor executor) {
  detail::host_call([&] {
    std::vector<std::uint64_t> places;
    const std::span labels{held_.labels};
    for (std::uint64_t first = 0; const point_buffer& run : held_.runs) {
      for (const std::uint64_t place :
           keeps_(executor, run, labels.empty() ? labels : labels.subspan(first, run.size()))) {
        places.push_back(first + place);
      }
      first += run.size();
    }
    held_ = held_.only(executor, places);
    settled_ = places.size();
  });
}

}  // namespace taut
