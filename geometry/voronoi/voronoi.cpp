// The public Voronoi calls.
#include <taut/geometry/voronoi.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

#include <taut/geometry/bounds.hpp>
#include <taut/geometry/voronoi/detail/voronoi_call.hpp>

namespace taut {
namespace detail {

device_voronoi_diagram to_device(gpu& executor, const voronoi_diagram& found) {
  return {found.dimension,
          found.box,
          {executor, found.sizes},
          {executor, found.centroids},
          {executor, found.offsets},
          {executor, found.neighbours},
          {executor, found.face_sizes},
          {executor, found.vertices},
          {executor, found.corners},
          {executor, found.ring_offsets},
          {executor, found.rings}};
}

namespace {

/// A lone point gets a margin of 1. Each side lies beyond the points, whatever their rounding.
template <memory_space Space>
clip_box box_round(executor_for<Space> executor, const any_points<Space>& points) {
  const int dimension = points.dimension;
  std::vector<double> ends(std::size_t{2} * dimension * dimension);
  if (points.size != 0) {
    const bounding_box own = bounds(executor, points);
    std::vector<std::uint64_t> rows{&own.lowest[0], &own.lowest[0] + dimension};
    rows.insert(rows.end(), &own.highest[0], &own.highest[0] + dimension);
    ends =
        nearest_doubles(cores_of(executor),
                        fetch<Space>(executor, points, placed<Space>(executor, std::move(rows))));
  }
  clip_box box;
  double margin = 0;
  for (int axis = 0; axis < dimension; ++axis) {
    box.low.at(axis) = ends[(axis * dimension) + axis];
    box.high.at(axis) = ends[((dimension + axis) * dimension) + axis];
    margin = std::max(margin, (box.high.at(axis) / 20) - (box.low.at(axis) / 20));
  }
  margin = box.low == box.high ? 1 : margin;
  for (int axis = 0; axis < dimension; ++axis) {
    double& low = box.low.at(axis);
    double& high = box.high.at(axis);
    low = std::max(std::min(low - margin, std::nextafter(low, -HUGE_VAL)), -DBL_MAX);
    high = std::min(std::max(high + margin, std::nextafter(high, HUGE_VAL)), DBL_MAX);
  }
  return box;
}

clip_box checked(clip_box box, int dimension) {
  for (int axis = 0; axis < dimension; ++axis) {
    if (!std::isfinite(box.low.at(axis)) || !std::isfinite(box.high.at(axis)) ||
        box.low.at(axis) >= box.high.at(axis)) {
      throw invalid_input{
          std::string{"voronoi: the box needs a finite low below a finite high on "} + "xyz"[axis]};
    }
  }
  box.low[2] = dimension == 2 ? 0 : box.low[2];
  box.high[2] = dimension == 2 ? 0 : box.high[2];
  return box;
}

template <memory_space Space>
basic_voronoi_diagram<Space> diagram_of(executor_for<Space> executor,
                                        const any_points<Space>& points,
                                        const any_simplices<Space>& mesh,
                                        std::optional<clip_box> box,
                                        span_in<Space, const double> weights) {
  return host_call([&] {
    mesh_input input = mesh_input::of("voronoi", points, mesh);
    if (!weights.empty()) {
      require_as_many("voronoi", points.size, "points", weights.size(), "weights");
      input.weights = {weights.data(), weights.size()};
    }
    const clip_box own = checked(box ? *box : box_round<Space>(executor, points), points.dimension);
    try {
      return perform_exactly<Space>(executor, voronoi_call{input, own});
    } catch (flat_cells& found) {
      const auto lighter = placed<Space>(executor, std::move(found.weights));
      return voronoi(executor, points, weighted_delaunay(executor, points, lighter), own, lighter);
    }
  });
}

template <memory_space Space>
array_in<Space, double> centres_of(executor_for<Space> executor, const any_points<Space>& points,
                                   const any_simplices<Space>& mesh) {
  return host_call([&] {
    return perform_exactly<Space>(
               executor, voronoi_call{mesh_input::of("circumcentres", points, mesh), {}, true})
        .vertices;
  });
}

}  // namespace
}  // namespace detail

voronoi_diagram voronoi(any_executor executor, any_host_points points,
                        any_simplices<memory_space::host> mesh, std::optional<clip_box> box,
                        std::span<const double> weights) {
  return detail::diagram_of(executor, points, mesh, box, weights);
}

device_voronoi_diagram voronoi(gpu& executor, any_device_points points,
                               any_simplices<memory_space::device> mesh,
                               std::optional<clip_box> box, device_span<const double> weights) {
  return detail::diagram_of(executor, points, mesh, box, weights);
}

std::vector<double> circumcentres(any_executor executor, any_host_points points,
                                  any_simplices<memory_space::host> mesh) {
  return detail::centres_of(executor, points, mesh);
}

device_buffer<double> circumcentres(gpu& executor, any_device_points points,
                                    any_simplices<memory_space::device> mesh) {
  return detail::centres_of(executor, points, mesh);
}

}  // namespace taut
