#include "places/charts.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull_accumulator.hpp>

namespace taut::places {
namespace {

/// Points nearer than this to a hemisphere's rim, in radians, do not fit in it.
constexpr double least_margin = 1e-9;

bool is_pole(degrees at) {
  return std::fabs(at.y) >= 90;
}

/// On the great circle of a meridian, the angle from its equator: past 90 degrees beyond a pole.
/// None off that circle.
std::optional<double> angle_on(double meridian, degrees at) {
  const double aside = std::fabs(wrapped(wrapped(at.x) - wrapped(meridian)));
  if (aside == 0 || is_pole(at)) {
    return at.y;
  }
  return aside == 180 ? std::optional{std::copysign(180.0, at.y) - at.y} : std::nullopt;
}

/// For points on less than half of one such circle. From there, they are seen exactly in line.
std::optional<degrees> centre_on_one_meridian(std::span<const degrees> points) {
  const auto first = std::ranges::find_if_not(points, is_pole);
  const degrees start = first == points.end() ? points[0] : *first;
  double least = 0;
  double most = 0;
  for (const degrees at : points) {
    const auto angle = angle_on(start.x, at);
    if (!angle) {
      return std::nullopt;
    }
    least = std::fmin(least, wrapped(*angle - start.y));
    most = std::fmax(most, wrapped(*angle - start.y));
  }
  // A latitude past a pole stands for the other side.
  return most - least < 180 - degree_slack
             ? std::optional{degrees{start.x, start.y + ((least + most) / 2)}}
             : std::nullopt;
}

/// Whether a point is on an arc of a meridian or of the equator, which numbers can be exactly.
bool is_on_arc(degrees from, degrees to, degrees at) {
  const auto is_between = [](double first, double last, double own) {
    const double whole = wrapped(last - first);
    const double part = wrapped(own - first);
    return part * whole > 0 && std::fabs(part) < std::fabs(whole);
  };
  if (from.y == 0 && to.y == 0) {
    return at.y == 0 && is_between(from.x, to.x, at.x);
  }
  const double meridian = is_pole(from) ? to.x : from.x;
  const auto last = angle_on(meridian, to);
  const auto own = angle_on(meridian, at);
  return last && own && is_between(from.y, *last, *own);
}

/// The centre of an open hemisphere that holds all the points, if there is one. The sphere's middle
/// then lies beyond some facet of their hull.
std::optional<degrees> hemisphere_round(std::span<const degrees> points) {
  if (const auto centre = centre_on_one_meridian(points)) {
    return centre;
  }
  const std::vector<direction> corners = directions_to(points);
  cpu alone{1};
  const hull3 hull = convex_hull(alone, corners);
  std::vector<direction> centres{{0, 0, 1}, {0, 0, -1}, {}};
  for (const direction corner : corners) {
    centres.back() = sum(centres.back(), corner);
  }
  if (!hull.planes.empty()) {
    const plane facet = std::ranges::max(hull.planes, {}, &plane::offset);
    const double side = facet.offset > 0 ? -1 : 1;
    centres.push_back({side * facet.x, side * facet.y, side * facet.z});
  }
  std::optional<degrees> best;
  for (double widest = least_margin; const direction centre : centres) {
    double margin = 1;
    for (const direction corner : corners) {
      margin = std::fmin(margin, inner(centre, corner) / std::fmax(length(centre), least_margin));
    }
    best = margin > widest ? degrees_of(centre) : best;
    widest = std::fmax(widest, margin);
  }
  return best;
}

chart spanning(double west, double east) {
  return {chart::kind::narrow, {(west + east) / 2, 0}, std::fmax((east - west) / 2, 180)};
}

/// The same points with 360 degrees times `turns` added to x.
point_buffer turned(any_executor on, point_buffer points, int turns) {
  if (turns != 0 && points.frame.offset[0] != 0) {  // Adding to that offset might round.
    const point_buffer origin{.dimension = points.dimension,
                              .values = std::vector<double>(points.dimension)};
    const point_buffer plain = concatenate(on, std::array{points.view(), origin.view()});
    points = gather(on, plain.view().slice(0, points.size()));
  }
  points.frame.offset[0] += std::ldexp(360.0 * turns, -points.frame.twos);
  return points;
}

}  // namespace

chart chart::of(std::span<const degrees> points, bool may_project) {
  if (points.empty()) {
    return {};
  }
  const auto [west, east] = std::ranges::minmax(points, {}, &degrees::x);
  chart whole = spanning(west.x, east.x);
  if (east.x - west.x < 180) {
    return whole;
  }
  std::vector<double> longitudes(points.size());
  std::ranges::transform(points, longitudes.begin(), &degrees::x);
  if (const auto on_edge = [&](double x) { return std::ranges::count(longitudes, x); };
      east.x - west.x == 360 && std::min(on_edge(west.x), on_edge(east.x)) > 1 &&
      on_edge(west.x) + on_edge(east.x) == std::ssize(points)) {
    whole.type = kind::globe;  // The corners of a band round the world.
    return whole;
  }
  std::ranges::sort(longitudes, {}, wrapped);
  for (double before = wrapped(longitudes.back()) - 360; const double own : longitudes) {
    if (const double gap = wrapped(own) - std::exchange(before, wrapped(own)); gap > 180) {
      return spanning(own, own + (360 - gap));
    }
  }
  if (const auto centre = may_project ? hemisphere_round(points) : std::nullopt) {
    return {kind::hemisphere, *centre};
  }
  whole.type = kind::globe;
  return whole;
}

bool are_degrees(std::span<const double> coordinates, int dimension, double least_longitude) {
  bool all = true;
  for (std::size_t at = 0; at < coordinates.size(); at += dimension) {
    all &= coordinates[at] >= least_longitude - degree_slack &&
           coordinates[at] <= 360 + degree_slack &&
           std::fabs(coordinates[at + 1]) <= 90 + degree_slack;
  }
  return all;
}

// No cut of a narrow chart divides a quarter of the globe that has points. So each quarter keeps
// its vertices, both as plain numbers and on the sphere.
std::vector<std::uint64_t> possible_vertices(any_executor on, any_host_points points,
                                             label_list labels) {
  constexpr std::uint64_t quarters = 16;
  const std::vector<double> coordinates = nearest_doubles(on, points);
  if (points.size == 0 || !are_degrees(coordinates, points.dimension, -360)) {
    return extreme_points(on, points, labels);
  }
  std::vector<std::uint64_t> parts(points.size);
  std::vector<degrees> views(points.dimension == 2 ? points.size : 0);
  for (std::size_t i = 0; i < points.size; ++i) {
    const double longitude = coordinates[points.dimension * i];
    const double quarter = std::floor(longitude / 90);
    parts[i] =
        (labels.empty() ? 0 : quarters * labels[i]) + static_cast<std::uint64_t>(quarter + 5);
    if (!views.empty()) {
      const double east = std::tan((longitude - (90 * quarter) - 45) * radians_per_degree);
      const double latitude = std::clamp(coordinates[(2 * i) + 1], -90.0, 90.0);
      views[i] = {east, std::tan(latitude * radians_per_degree) * std::sqrt(1 + (east * east))};
    }
  }
  if (std::ranges::count(parts, parts[0]) == std::ssize(parts)) {
    parts.clear();
  }
  std::vector<std::uint64_t> places;
  std::ranges::set_union(extreme_points(on, points, parts),
                         extreme_points(on, views, views.empty() ? label_list{} : parts),
                         std::back_inserter(places));
  return places;
}

std::vector<chart> charts_of(any_executor on, any_host_points points, label_list labels,
                             std::size_t groups, bool may_project) {
  const std::vector<double> coordinates = nearest_doubles(on, points);
  std::vector<std::pair<double, double>> spans(groups, {HUGE_VAL, -HUGE_VAL});
  for (std::size_t i = 0; i < points.size; ++i) {
    auto& [west, east] = spans[labels.empty() ? 0 : labels[i]];
    west = std::fmin(west, coordinates[points.dimension * i]);
    east = std::fmax(east, coordinates[points.dimension * i]);
  }
  std::vector<chart> charts(groups);
  std::map<std::uint64_t, std::vector<std::uint64_t>> wide;
  for (std::size_t g = 0; g < groups; ++g) {
    const auto [west, east] = spans[g];
    charts[g] = west <= east ? spanning(west, east) : chart{};
    if (east - west >= 180) {
      wide.try_emplace(g);
    }
  }
  if (wide.empty()) {
    return charts;
  }
  for (const std::uint64_t place : possible_vertices(on, points, labels)) {
    if (const auto own = wide.find(labels.empty() ? 0 : labels[place]); own != wide.end()) {
      own->second.push_back(place);
    }
  }
  for (const auto& [g, places] : wide) {
    charts[g] = chart::of(degrees_at(coordinates, points.dimension, places), may_project);
  }
  return charts;
}

std::optional<point_buffer> charted(any_executor on, std::span<const chart> charts,
                                    any_host_points points, label_list labels) {
  constexpr degrees beyond_the_rim{1e20, 1e20};
  const std::vector<double> coordinates = nearest_doubles(on, points);
  std::map<int, std::vector<std::uint64_t>> by_turns;
  std::vector<std::uint64_t> order;  // Of the parts' points: first those that are projected.
  std::vector<degrees> views;
  for (std::size_t i = 0; i < points.size; ++i) {
    const chart& own = charts[labels.empty() ? 0 : labels[i]];
    const degrees at{coordinates[points.dimension * i], coordinates[(points.dimension * i) + 1]};
    if (own.type != chart::kind::hemisphere) {
      by_turns[own.turns(at.x)].push_back(i);
      continue;
    }
    const bearing seen{own.centre, at};
    const bool is_seen = seen.haversine < 0.5 && std::fabs(at.y) <= 90 + degree_slack;
    views.push_back(is_seen ? seen.gnomonic() : beyond_the_rim);
    order.push_back(i);
  }
  if (views.empty() && by_turns.size() == by_turns.count(0)) {
    return std::nullopt;
  }
  std::vector<point_buffer> parts;
  parts.reserve(by_turns.size());
  std::vector<any_host_points> all(views.empty() ? 0 : 1, any_host_points{views});
  for (const auto& [turns, places] : by_turns) {
    all.push_back(parts.emplace_back(turned(on, gather(on, points, places), turns)).view());
    order.insert(order.end(), places.begin(), places.end());
  }
  std::vector<std::uint64_t> back(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) {
    back[order[k]] = k;
  }
  return gather(on, concatenate(on, all), back);
}

std::vector<edge_point> edge_points(any_executor on, std::span<const chart> charts,
                                    any_host_points points, label_list labels,
                                    any_host_points queries, label_list query_labels) {
  std::vector<edge_point> found;
  if (std::ranges::count(charts, chart::kind::hemisphere, &chart::type) == 0) {
    return found;
  }
  const auto group_of = [](label_list all, std::size_t i) { return all.empty() ? 0 : all[i]; };
  const std::vector<double> own = nearest_doubles(on, points);
  const auto at = [&own](std::uint64_t place) {
    return degrees{own[2 * place], own[(2 * place) + 1]};
  };
  std::map<std::uint64_t, std::vector<std::uint64_t>> members;
  for (const std::uint64_t place : possible_vertices(on, points, labels)) {
    if (charts[group_of(labels, place)].type == chart::kind::hemisphere) {
      members[group_of(labels, place)].push_back(place);
    }
  }
  std::multimap<std::uint64_t, std::array<std::uint64_t, 2>> edges;
  for (const auto& [g, places] : members) {
    std::vector<degrees> views(places.size());
    std::ranges::transform(places, views.begin(),
                           [&, centre = charts[g].centre](std::uint64_t place) {
                             return bearing{centre, at(place)}.gnomonic();
                           });
    const std::vector<std::uint64_t> ring = convex_hull(on, any_host_points2{views}).indices;
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const std::array ends{places[ring[k]], places[ring[(k + 1) % ring.size()]]};
      if (const degrees from = at(ends[0]), to = at(ends[1]);
          (from.y == 0 && to.y == 0) || is_pole(from) || angle_on(from.x, to)) {
        edges.emplace(g, ends);
      }
    }
  }
  const std::vector<double> asked = nearest_doubles(on, queries);
  for (std::size_t i = 0; i < queries.size; ++i) {
    for (auto [edge, end] = edges.equal_range(group_of(query_labels, i)); edge != end; ++edge) {
      if (is_on_arc(at(edge->second[0]), at(edge->second[1]), {asked[2 * i], asked[(2 * i) + 1]})) {
        found.push_back({i, edge->second[0]});
      }
    }
  }
  return found;
}

std::vector<degrees> all_degrees(std::span<const double> coordinates, int dimension) {
  std::vector<degrees> points(coordinates.size() / dimension);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {coordinates[dimension * i],
                 std::clamp(coordinates[(dimension * i) + 1], -90., 90.)};
  }
  return points;
}

std::vector<degrees> degrees_at(std::span<const double> coordinates, int dimension,
                                std::span<const std::uint64_t> places) {
  std::vector<degrees> found(places.size());
  std::ranges::transform(places, found.begin(), [&](std::uint64_t place) {
    return degrees{coordinates[dimension * place], coordinates[(dimension * place) + 1]};
  });
  return found;
}

}  // namespace taut::places
