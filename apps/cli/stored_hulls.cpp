#include "cli/stored_hulls.hpp"

#include <algorithm>

#include <taut/geometry/hull2/detail/wide_calls.hpp>

namespace taut::cli {
namespace {

using io::in_plane;

template <class Point>
std::vector<std::uint64_t> vertices_of(cpu& host, gpu* device, std::span<const Point> points,
                                       std::span<const std::uint64_t> labels) {
  return labels.empty() ? hull_on_either(host, device, points).indices
                        : hulls_on_either(host, device, points, labels).indices;
}

}  // namespace

std::vector<std::uint64_t> extreme_places(cpu& host, gpu* device, const io::stored_points& run,
                                          std::span<const std::uint64_t> labels) {
  std::vector<std::uint64_t> places = std::visit(
      [&](const auto& values) {
        return run.dimension == 2 ? vertices_of(host, device, in_plane(values), labels)
                                  : vertices_of(host, device, io::in_space(values), labels);
      },
      run.values);
  if (places.size() < run.size() / 32) {  // Or else marking them is faster.
    std::ranges::sort(places);
    return places;
  }
  std::vector<bool> extreme(run.size());
  for (const std::uint64_t place : std::exchange(places, {})) {
    extreme[place] = true;
  }
  for (std::uint64_t place = 0; place < extreme.size(); ++place) {
    if (extreme[place]) {
      places.push_back(place);
    }
  }
  return places;
}

hull2 hull_of_integers(cpu& host, gpu* device, const io::scaled_integers& integers) {
  const std::size_t step = 2 * static_cast<std::size_t>(integers.limbs);
  const std::uint64_t* const words = integers.words.data();
  if (integers.words.empty()) {
    return {};
  }
  const detail::wide_points points = layout_of(wide_point2_view{
      words, words + integers.limbs, integers.words.size() / step, step, integers.limbs});
  const detail::wide_hull_options options{.tuning = {}, .unit = integers.unit};
  return device != nullptr ? wide_pipeline_from_host(*device, points, options)
                           : wide_pipeline_on_host(host, points, options);
}

hull2 hull_of_set(cpu& host, gpu* device, const io::point_set& points) {
  if (!points.is_plain()) {
    return hull_of_integers(host, device, exact_integers(points.runs));
  }
  return std::visit(
      [&](const auto& values) { return hull_on_either(host, device, in_plane(values)); },
      points.runs[0].values);
}

std::vector<hull2> hulls_of_groups(cpu& host, const io::point_set& points) {
  const io::scaled_integers all = exact_integers(points.runs);
  std::vector<hull2> hulls;
  for (const std::vector<std::uint64_t>& places : points.members()) {
    hulls.push_back(hull_of_integers(host, nullptr, all.picked(places, 2)));
    hulls.back().indices = io::picked(places, hulls.back().indices);
  }
  return hulls;
}

}  // namespace taut::cli
