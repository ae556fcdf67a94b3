#include "places/outlines.hpp"

#include <algorithm>
#include <array>

namespace taut::places {
namespace {

/// The turns stand apart, so that a part which takes them off again has the very longitude.
struct wound_point {
  degrees at;
  int turns;

  [[nodiscard]] double x() const { return at.x + (360.0 * turns); }
};

using wound_path = std::vector<wound_point>;

void add_nearest_turn(wound_path& points, degrees at) {
  at.x = std::remainder(at.x, 360.0);
  const double aside = points.empty() ? 0 : points.back().x() - at.x;
  points.push_back({at, static_cast<int>(std::round(aside / 360))});
}

/// Halves an arc until straight lines on a map stay within `tolerance` of it, in radians.
void add_arc(wound_path& points, degrees from, degrees to, double tolerance, int depth) {
  constexpr int most_depth = 30;  // One that grazes a pole hardly comes near.
  // A long arc across the equator may meet its line in the middle.
  const double chord = length(step(direction_of(from), direction_of(to)));
  const int least_depth = chord * chord * chord > 10 * tolerance ? 2 : 0;
  const degrees middle = degrees_of(sum(direction_of(from), direction_of(to)));
  const degrees drawn{from.x + (wrapped(to.x - from.x) / 2), (from.y + to.y) / 2};
  if (depth == most_depth ||
      (depth >= least_depth &&
       length(step(direction_of(middle), direction_of(drawn))) <= tolerance)) {
    add_nearest_turn(points, to);
  } else {
    add_arc(points, from, middle, tolerance, depth + 1);
    add_arc(points, middle, to, tolerance, depth + 1);
  }
}

/// A map has a pole as a line, along which a counter-clockwise ring goes west in the north.
void add_edge(wound_path& points, degrees from, degrees to, double stray) {
  const bool crosses_pole = std::fabs(wrapped(wrapped(to.x) - wrapped(from.x))) == 180;
  if (std::fabs(to.y) >= 90) {
    add_nearest_turn(points, {from.x, to.y});
  } else if (std::fabs(from.y) >= 90 || crosses_pole) {
    const double pole = std::copysign(90.0, from.y + to.y);
    if (from.y != pole) {
      add_nearest_turn(points, {from.x, pole});
    }
    const double x = std::remainder(to.x, 360.0);
    points.push_back(
        {{x, pole}, static_cast<int>(std::round((points.back().x() - pole - x) / 360))});
    add_nearest_turn(points, to);
  } else {
    const double chord = length(step(direction_of(from), direction_of(to)));
    add_arc(points, from, to, (stray * chord) + 1e-15, 0);
  }
}

/// Through the ring's first `count` vertices, which may be one more than it has.
wound_path traced(const chart& own, std::span<const degrees> ring, std::size_t count,
                  double stray = hull_stray) {
  wound_path points;
  for (std::size_t k = 0; k < count && !ring.empty(); ++k) {
    const degrees to = ring[k % ring.size()];
    if (own.type != chart::kind::hemisphere) {
      points.push_back({to, own.turns(to.x)});
    } else if (k == 0) {
      add_nearest_turn(points, {std::fabs(to.y) >= 90 ? ring.back().x : to.x, to.y});
    } else {
      add_edge(points, ring[k - 1], to, stray);
    }
  }
  return points;
}

int winding_of(const wound_path& points) {
  return points.empty() ? 0 : points.back().turns - points.front().turns;
}

/// Counter-clockwise, a ring goes east round the north pole.
void close_along_pole(wound_path& points) {
  if (const int winding = winding_of(points); winding != 0) {
    const wound_point first = points.front();
    const wound_point last = points.back();
    const double pole = winding > 0 ? 90 : -90;
    points.insert(points.end(),
                  {{{last.at.x, pole}, last.turns}, {{first.at.x, pole}, first.turns}, first});
  }
}

path unwound(const wound_path& points) {
  path plain(points.size());
  std::ranges::transform(points, plain.begin(),
                         [](const wound_point& p) { return degrees{p.x(), p.at.y}; });
  return plain;
}

/// What lies within 180 degrees of so many turns. A meridian meets a hull once, so it is one piece.
path clipped(const wound_path& points, int turns) {
  path part;
  const auto add = [&part](degrees at) {
    if (part.empty() || part.back() != at) {
      part.push_back(at);
    }
  };
  degrees from{};
  for (bool is_first = true; const wound_point& own : points) {
    const degrees to{own.at.x + (360.0 * (own.turns - turns)), own.at.y};
    const double nearer = to.x > from.x ? -180 : 180;
    for (const double side : {nearer, -nearer}) {
      if (!is_first && (from.x - side) * (to.x - side) < 0) {
        add({side, from.y + ((to.y - from.y) * ((side - from.x) / (to.x - from.x)))});
      }
    }
    if (std::fabs(to.x) <= 180) {
      add(to);
    }
    from = to;
    is_first = false;
  }
  return part;
}

}  // namespace

path boundary_of(const chart& own, std::span<const degrees> ring) {
  return unwound(traced(own, ring, ring.size() + 1));
}

path region_of(const chart& own, std::span<const degrees> ring) {
  wound_path points = traced(own, ring, ring.size() + 1);
  if (ring.size() > 2) {
    close_along_pole(points);
  }
  return unwound(points);
}

namespace {

/// The two parts of a shape that goes all round the globe share a meridian, and then make one.
void join_along_seam(std::vector<path>& parts) {
  const double seam = std::ranges::min(parts[0], {}, &degrees::x).x;
  const auto edge_on_seam = [seam](path& ring) {
    return std::ranges::adjacent_find(
        ring, [seam](degrees from, degrees to) { return from.x == seam && to.x == seam; });
  };
  const auto down = edge_on_seam(parts[0]);
  const auto up = edge_on_seam(parts[1]);
  if (std::fabs(seam) == 180 || down == parts[0].end() || up == parts[1].end() ||
      std::max(down[1].y, up[0].y) >= std::min(down[0].y, up[1].y)) {
    return;
  }
  path whole(down + 1, parts[0].end());
  whole.insert(whole.end(), parts[0].begin(), down + 1);
  whole.insert(whole.end(), up + 1, parts[1].end());
  whole.insert(whole.end(), parts[1].begin(), up + 1);
  whole.push_back(whole.front());
  whole.erase(std::ranges::unique(whole).begin(), whole.end());
  parts = {std::move(whole)};
}

/// What passes the antimeridian by less than `slack` is left out.
std::vector<path> cut_parts(const chart& own, std::span<const degrees> ring, double stray,
                            double slack = degree_slack) {
  if (ring.size() < 2) {
    return {};
  }
  const bool is_polygon = ring.size() > 2;
  wound_path points = traced(own, ring, ring.size() + (is_polygon ? 1 : 0), stray);
  const auto [west, east] = std::ranges::minmax(points, {}, &wound_point::x);
  auto first = static_cast<int>(std::round((west.x() + slack) / 360));
  auto last = static_cast<int>(std::round((east.x() - slack) / 360));
  if (own.type != chart::kind::hemisphere && first >= last &&
      std::ranges::count(points, 0, &wound_point::turns) == std::ssize(points)) {
    return {};
  }
  if (const int winding = is_polygon ? winding_of(points) : 0; winding != 0) {
    wound_path thrice;  // So that the one part has no seam.
    for (const int lap : {-1, 0, 1}) {
      for (const wound_point& point : points) {
        thrice.push_back({point.at, point.turns + (lap * winding)});
      }
    }
    close_along_pole(points = thrice);
    first = last = 0;
  }
  std::vector<path> parts;
  for (int turns = std::min(first, last); turns <= last; ++turns) {
    path& part = parts.emplace_back(clipped(points, turns));
    if (is_polygon && !part.empty() && part.back() != part.front()) {
      part.push_back(part.front());
    }
  }
  std::erase_if(parts, [&](const path& part) { return part.size() < (is_polygon ? 4U : 2U); });
  if (is_polygon && parts.size() == 2) {
    join_along_seam(parts);
  }
  return parts;
}

}  // namespace

std::vector<path> parts_of(const chart& own, std::span<const degrees> ring) {
  return cut_parts(own, ring, hull_stray);
}

std::vector<path> arc_parts(degrees from, degrees to) {
  return cut_parts({chart::kind::hemisphere}, std::array{from, to}, mesh_stray, 0);
}

std::vector<path> simplex_parts(std::span<const degrees> corners) {
  std::vector<path> parts = cut_parts({chart::kind::hemisphere}, corners, mesh_stray);
  const std::size_t own_size = corners.size() + (corners.size() > 2 ? 1 : 0);
  const bool is_plain = parts.size() == 1 && parts[0].size() == own_size &&
                        std::equal(corners.begin(), corners.end(), parts[0].begin());
  return is_plain ? std::vector<path>{} : std::move(parts);
}

}  // namespace taut::places
