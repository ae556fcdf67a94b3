#include "dataset/constrained_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "dataset/mesh_features.hpp"
#include "io/bytes/file_error.hpp"

namespace taut::data {
namespace {

[[noreturn]] void refuse_crossing(const dataset& read, const std::string& what, place_pair one,
                                  place_pair other) {
  const auto rows = [&](place_pair ends) {
    return fmt::format("from row {} ({}, {}) to row {}", read.points.index(ends[0]),
                       read.text(ends[0], 0), read.text(ends[0], 1), read.points.index(ends[1]));
  };
  throw io::file_error{io::message::of("{} cross: {}, and {}. {} adds their crossing", what,
                                       rows(one), rows(other), io::option{"split_crossings"})};
}

/// The crossings' coordinates. A height is the mean of those that the paths have there, each
/// between its last and its next given point. nearest(k) is where given point k's coordinates are.
template <class Nearest>
std::vector<double> with_heights(const segment_paths& paths, int dimension, std::size_t given,
                                 bool are_rings, Nearest nearest) {
  std::vector<point2<double>> heights(paths.crossings.size());  // A sum and a count.
  for (std::size_t s = 0; dimension == 3 && s + 1 < paths.offsets.size(); ++s) {
    const auto own =
        std::span{paths.indices}.subspan(paths.offsets[s], paths.offsets[s + 1] - paths.offsets[s]);
    for (std::size_t last = 0, next = 1; next < own.size() + (are_rings ? 1 : 0); ++next) {
      if (std::cmp_less(own[next % own.size()], given)) {
        const double* const from = nearest(own[last]);
        const double* const to = nearest(own[next % own.size()]);
        for (++last; last < next; ++last) {
          const point2<double> at = paths.crossings[own[last] - given];
          const double share = std::hypot(at.x - from[0], at.y - from[1]) /
                               std::hypot(to[0] - from[0], to[1] - from[1]);
          heights[own[last] - given].x += std::lerp(from[2], to[2], std::fmin(share, 1));
          ++heights[own[last] - given].y;
        }
      }
    }
  }
  std::vector<double> coordinates;
  for (std::size_t k = 0; k < heights.size(); ++k) {
    coordinates.insert(coordinates.end(), {paths.crossings[k].x, paths.crossings[k].y});
    coordinates.insert(coordinates.end(), dimension - 2, heights[k].x / heights[k].y);
  }
  return coordinates;
}

any_host_points narrowed_points(const dataset& read) {
  const any_host_points plan = first_axes(read.exact(), 2);
  if (!read.geographic || plan.size == 0) {
    return plan;
  }
  const auto [south, north] = std::ranges::minmax(
      places::all_degrees(read.nearest(), read.dimension), {}, &places::degrees::y);
  // Few bits keep the products short.
  const double narrowing =
      std::ceil((64 * places::unit_at((south.y + north.y) / 2).x) + 0x1p-20) / 64;
  coordinate_frame frame = plan.frame;
  frame.scale[0] *= std::min(narrowing, 1.0);
  return frame.scale[0] / plan.frame.scale[0] * plan.frame.scale[0] == frame.scale[0]
             ? framed(plan, frame)
             : plan;
}

void label_polygons(dataset& read, const polygon_places& all) {
  read.groups = {};
  read.groups.names = {"feature"};
  std::ranges::copy(read.kept.names(), std::back_inserter(read.groups.names));
  read.points.labels.assign(read.points.size(), 0);
  for (std::size_t p = 0; p < all.features.size(); ++p) {
    const std::uint64_t first = all.rings[all.polygons[p]];
    const std::uint64_t last = all.rings[all.polygons[p + 1]];
    std::vector<std::string>& key =
        read.groups.keys.emplace_back(read.kept_cells(all.places[first]));
    key.insert(key.begin(), std::to_string(all.features[p]));
    read.groups.counts.push_back(last - first);
    for (std::uint64_t k = first; k < last; ++k) {
      read.points.labels[all.places[k]] = p;
    }
  }
}

void split_polygons(dataset& read, any_executor on, polygon_places& all) {
  segment_paths rings = split_crossings(on, gather(on, first_axes(read.exact(), 2), all.places),
                                        all.rings, all.polygons);
  const std::size_t given = all.places.size();
  const std::size_t held = read.points.size();
  std::vector<std::uint64_t> places(rings.indices.size());
  std::vector<std::uint64_t> labels(rings.crossings.size());
  for (std::size_t p = 0; p < all.features.size(); ++p) {
    for (std::size_t k = rings.offsets[all.polygons[p]]; k < rings.offsets[all.polygons[p + 1]];
         ++k) {
      const std::size_t own = rings.indices[k];
      places[k] = own < given ? all.places[own] : held + own - given;
      if (own >= given) {
        labels[own - given] = p;
      }
    }
  }
  read.add_points(
      with_heights(rings, read.dimension, given, true,
                   [&](std::size_t k) { return &read.nearest()[all.places[k] * read.dimension]; }),
      std::move(labels));
  all.places = std::move(places);
  all.rings = std::move(rings.offsets);
}

}  // namespace

triangulation_groups triangulate_along(dataset& read, any_executor on,
                                       std::vector<place_pair>& segments, bool split,
                                       const delaunay_options& options) {
  if (split) {
    const segment_paths paths = split_crossings(on, first_axes(read.exact(), 2), segments);
    read.add_points(
        with_heights(paths, read.dimension, read.points.size(), false,
                     [&](std::size_t k) { return &read.nearest()[k * read.dimension]; }));
    segments.clear();
    for (std::size_t s = 0; s + 1 < paths.offsets.size(); ++s) {
      for (std::size_t k = paths.offsets[s] + 1; k < paths.offsets[s + 1]; ++k) {
        segments.push_back({static_cast<std::uint64_t>(paths.indices[k - 1]),
                            static_cast<std::uint64_t>(paths.indices[k])});
      }
    }
  }
  try {
    return as_one_group(delaunay(on, narrowed_points(read), segments, options));
  } catch (const crossing_segments& pair) {
    refuse_crossing(read, fmt::format("segments {} and {}", pair.first, pair.second),
                    segments[pair.first], segments[pair.second]);
  }
}

triangulation_groups fill_features(dataset& read, any_executor on, bool split,
                                   const delaunay_options& options) {
  polygon_places all = polygons_of(read);
  label_polygons(read, all);
  if (split) {
    split_polygons(read, on, all);
  }
  triangulation_groups found;
  try {
    found = fill_polygons(on, gather(on, first_axes(read.exact(), 2), all.places), all.rings,
                          all.polygons, options);
  } catch (const crossing_segments& pair) {
    const auto edge = [&](std::uint64_t k) {
      const auto end = std::ranges::upper_bound(all.rings, k);
      return place_pair{all.places[k], all.places[k + 1 < *end ? k + 1 : end[-1]]};
    };
    refuse_crossing(read,
                    fmt::format("two edges of feature {}",
                                all.features[read.points.labels[all.places[pair.first]]]),
                    edge(pair.first), edge(pair.second));
  }
  std::vector<std::int32_t> vertex_of(read.points.size(), -1);
  for (std::int32_t& corner : found.all.simplices.values) {
    corner = static_cast<std::int32_t>(all.places[corner]);
    vertex_of[corner] = corner;
  }
  found.all.vertex_of = std::move(vertex_of);
  found.all.hull = {};
  return found;
}

}  // namespace taut::data
