// What cgal_regions.hpp finds in fractions. Cells need no triangulation, and a 2D one is a prism of
// height 1.
#include <algorithm>
#include <array>
#include <utility>

#include <CGAL/Lazy_exact_nt.h>
#include <CGAL/Simple_cartesian.h>

#include "support/cgal_regions.hpp"
#include "support/fractions.hpp"
#include "support/parallel.hpp"

namespace taut::testing {
namespace {

using triple = std::array<fraction, 3>;

fraction dot(const triple& a, const triple& b) {
  return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
}

triple moved(const triple& a, const triple& b, const fraction& times) {
  return {a[0] + (b[0] * times), a[1] + (b[1] * times), a[2] + (b[2] * times)};
}

triple cross(const triple& a, const triple& b) {
  return {(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]),
          (a[0] * b[1]) - (a[1] * b[0])};
}

struct bounding_plane {
  std::int32_t name;
  triple normal;
  fraction reach;
};

std::vector<triple> clipped(const std::vector<triple>& ring, const bounding_plane& plane) {
  std::vector<triple> kept;
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const triple& next = ring[(k + 1) % ring.size()];
    const fraction here = dot(ring[k], plane.normal) - plane.reach;
    const fraction there = dot(next, plane.normal) - plane.reach;
    kept.insert(kept.end(), here <= 0 ? 1 : 0, ring[k]);
    if (here.sign() * there.sign() < 0) {
      kept.push_back(moved(ring[k], moved(next, ring[k], -1), here / (here - there)));
    }
  }
  return kept;
}

/// What the others leave of plane f. The first six are the box's sides. Of planes that coincide, a
/// side has the face, or else the furthest site.
std::vector<triple> face_on(std::span<const bounding_plane> planes, const bounding_plane& own) {
  const std::size_t w = std::ranges::find_if(own.normal, [](const fraction& x) { return x != 0; }) -
                        own.normal.begin();
  const std::size_t u = (w + 1) % 3;
  const std::size_t v = (w + 2) % 3;
  std::vector<triple> ring(4);
  for (std::size_t k = 0; k < 4; ++k) {
    ring[k][u] = k == 1 || k == 2 ? planes[(2 * u) + 1].reach : -planes[2 * u].reach;
    ring[k][v] = k >= 2 ? planes[(2 * v) + 1].reach : -planes[2 * v].reach;
    ring[k][w] = (own.reach - dot(ring[k], own.normal)) / own.normal[w];
  }
  for (const bounding_plane& other : planes) {
    const auto is_on = [&](const triple& p) { return dot(p, other.normal) == other.reach; };
    if (&other != &own && own.name >= 0 && cross(own.normal, other.normal) == triple{} &&
        std::ranges::all_of(ring, is_on) &&
        (other.name < 0 || dot(other.normal, own.normal) > dot(own.normal, own.normal))) {
      return {};
    }
    ring = clipped(ring, other);
  }
  return ring;
}

exact_cell cell_within(std::span<const bounding_plane> planes, int space) {
  exact_cell cell;
  std::optional<triple> apex;
  fraction sixfold;
  triple moment{};
  for (const bounding_plane& own : planes) {
    const std::vector<triple> ring = face_on(planes, own);
    triple area{};
    for (std::size_t k = 2; k < ring.size(); ++k) {
      const triple& from = apex ? *apex : apex.emplace(ring[0]);
      const triple part = cross(moved(ring[k - 1], ring[0], -1), moved(ring[k], ring[0], -1));
      const fraction cone = CGAL::abs(dot(part, moved(ring[0], from, -1)));
      area = moved(area, part, 1);
      sixfold += cone;
      moment =
          moved(moment, moved(moved(from, ring[0], 1), moved(ring[k - 1], ring[k], 1), 1), cone);
    }
    if (area != triple{} && own.name >= -2 * space) {
      exact_face& face = cell.faces.emplace_back(own.name, rounded(dot(area, area) / 4, true));
      for (const triple& corner : ring) {
        if (space == 3 || corner[2] == 0) {
          face.corners.push_back({rounded(corner[0]), rounded(corner[1]), rounded(corner[2])});
          face.corners.back().resize(space);
        }
      }
      std::ranges::sort(face.corners);
    }
  }
  if (sixfold == 0) {
    return {};
  }
  cell.size = rounded(sixfold / 6);
  for (int axis = 0; axis < space; ++axis) {
    cell.centroid.push_back(rounded(moment.at(axis) / (4 * sixfold)));
  }
  std::ranges::sort(cell.faces, {}, &exact_face::neighbour);
  return cell;
}

}  // namespace

bool is_alpha_shape(const outline& shape, const triangulation& mesh,
                    std::span<const double> coordinates, double radius) {
  const auto is_right = [&](std::size_t t) {
    const auto at = [&](int k, int axis) {
      return coordinates[(std::size_t{2} * mesh.simplices[t][k]) + axis];
    };
    using kernel = CGAL::Simple_cartesian<CGAL::Lazy_exact_nt<fraction>>;
    const auto corner = [&](int k) { return kernel::Point_2{at(k, 0), at(k, 1)}; };
    return (CGAL::squared_radius(corner(0), corner(1), corner(2)) <=
            CGAL::square(kernel::FT{radius})) == (shape.part_of[t] >= 0);
  };
  std::vector<std::array<std::int32_t, 3>> rims;
  for (std::size_t e = 0; e < mesh.neighbours.values.size(); ++e) {
    const std::int32_t next = mesh.neighbours.values[e];
    if (const std::int32_t part = shape.part_of[e / 3];
        part >= 0 && (next < 0 || shape.part_of[next] < 0)) {
      rims.push_back(
          {part, mesh.simplices[e / 3][(e + 1) % 3], mesh.simplices[e / 3][(e + 2) % 3]});
    }
  }
  std::vector<std::array<std::int32_t, 3>> edges;
  for (std::size_t p = 0; p < shape.size(); ++p) {
    for (std::size_t r = shape.offsets[p]; r < shape.offsets[p + 1]; ++r) {
      for (std::int32_t from = shape.ring(r).back(); const std::int32_t to : shape.ring(r)) {
        edges.push_back({static_cast<std::int32_t>(p), std::exchange(from, to), to});
      }
    }
  }
  std::ranges::sort(rims);
  std::ranges::sort(edges);
  return rims == edges && for_all(mesh.simplices.size(), is_right);
}

std::vector<exact_cell> exact_cells(std::span<const double> coordinates,
                                    std::span<const double> weights, const clip_box& box, int space,
                                    std::size_t most) {
  std::vector<bounding_plane> sides(6);
  for (int side = 0; side < 6; ++side) {
    const int way = side % 2 == 0 ? -1 : 1;
    sides[side].name = -1 - side;
    sides[side].normal.at(side / 2) = way;
    sides[side].reach =
        side / 2 < space ? way * (way < 0 ? box.low : box.high).at(side / 2) : side % 2;
  }
  std::vector<triple> sites(coordinates.size() / space);
  std::vector<fraction> lifts(sites.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    std::copy_n(&coordinates[i * space], space, sites[i].begin());
    lifts[i] = dot(sites[i], sites[i]) - fraction{weights.empty() ? 0 : weights[i]};
  }
  std::vector<std::int32_t> distinct;
  for (std::int32_t i = 0; i < std::ssize(sites); ++i) {
    const auto same =
        std::ranges::find(distinct, sites[i], [&](std::int32_t k) { return sites[k]; });
    if (same == distinct.end()) {
      distinct.push_back(i);
    } else if (lifts[i] < lifts[*same]) {
      *same = i;
    }
  }
  std::vector<exact_cell> cells(sites.size());
  for (const std::int32_t i : std::span{distinct}.first(std::min(most, distinct.size()))) {
    std::vector<bounding_plane> planes = sides;
    for (const std::int32_t k : distinct) {
      planes.insert(planes.end(), k == i ? 0 : 1,
                    {k, moved(sites[k], sites[i], -1), (lifts[k] - lifts[i]) / 2});
    }
    cells[i] = cell_within(planes, space);
  }
  return cells;
}

}  // namespace taut::testing
