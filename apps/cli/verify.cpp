#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <taut/geometry/kit/verify.hpp>
#include <taut/geometry/kit/verify_delaunay.hpp>

#include "cli/claimed_hull.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/stopwatch.hpp"
#include "dataset/charted_points.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"
#include "places/sphere_mesh.hpp"

namespace taut::cli {
namespace {

std::vector<std::uint64_t> places_of(const data::dataset& read, const claimed_hull& claim) {
  std::vector<std::uint64_t> places(claim.indices.size());
  std::ranges::transform(claim.indices, places.begin(),
                         [&](std::int64_t row) { return read.points.place_of(row); });
  return places;
}

/// A point that rounding may put outside an edge stands at that edge's end, unless it is claimed.
std::optional<point_buffer> with_edges_settled(any_executor on, const data::dataset& read,
                                               const data::charted_points& plane,
                                               const claimed_hull& claim) {
  const std::vector<places::edge_point> on_edges = plane.edge_points(read);
  if (on_edges.empty()) {
    return std::nullopt;
  }
  const std::set<std::uint64_t> claimed{claim.indices.begin(), claim.indices.end()};
  std::vector<std::uint64_t> order(read.points.size());
  std::iota(order.begin(), order.end(), std::uint64_t{0});
  for (const auto [place, vertex] : on_edges) {
    order[place] = claimed.contains(place) ? place : vertex;
  }
  return gather(on, plane.exact(), order);
}

hull_verdict judge(any_executor on, const data::dataset& read, const claimed_hull& claim) {
  const data::charted_points plane{read, read.dimension == 2};
  const std::optional<point_buffer> settled = with_edges_settled(on, read, plane, claim);
  const any_host_points points = settled ? settled->view() : plane.exact();
  const auto by_vertices = [&](const auto& vertices) {
    return read.dimension == 2
               ? verify_hull(on, any_host_points2{points}, vertices(any_host_points2{}))
               : verify_hull(on, any_host_points3{points}, vertices(any_host_points3{}));
  };
  if (claim.vertices.count != 0) {
    const data::charted_points claimed{claim.vertices, plane};
    return claim.is_mesh ? verify_mesh(on, any_host_points3{points},
                                       any_host_points3{claimed.exact()}, claim.indices)
                         : by_vertices([&]<class Sized>(const Sized& /*type*/) {
                             return Sized{claimed.exact()};
                           });
  }
  const std::vector<std::uint64_t> places = places_of(read, claim);
  return claim.is_mesh
             ? verify_mesh(on, any_host_points3{points}, places)
             : by_vertices([&](const auto& /*type*/) { return any_host_integers{places}; });
}

/// A corner that is given by its coordinates is the first point that has those.
triangulation_verdict judge_on_sphere(const data::dataset& read, const claimed_hull& claim) {
  const std::span points{reinterpret_cast<const places::degrees*>(read.nearest().data()),
                         read.count};
  if (claim.vertices.count == 0) {
    return places::verify_on_sphere(points, places_of(read, claim));
  }
  std::map<std::pair<double, double>, std::uint64_t> firsts;
  for (std::uint64_t place = 0; const auto [x, y] : points) {
    firsts.try_emplace({x, y}, place++);
  }
  std::vector<std::uint64_t> corners;
  for (const std::int64_t corner : claim.indices) {
    const std::span at = claim.vertices.nearest().subspan(2 * corner, 2);
    corners.push_back(firsts.try_emplace({at[0], at[1]}, points.size()).first->second);
  }
  return places::verify_on_sphere(points, corners);
}

triangulation_verdict judge_mesh(any_executor on, const data::dataset& read,
                                 const claimed_hull& claim) {
  if (read.geographic) {
    return judge_on_sphere(read, claim);
  }
  return claim.vertices.count != 0
             ? verify_delaunay(on, read.exact(), claim.vertices.exact(), claim.indices)
             : verify_delaunay(on, read.exact(), places_of(read, claim));
}

/// A verdict in words.
struct witness_teller {
  const data::dataset* read;
  const claimed_hull* claim;
  int first_index;

  [[nodiscard]] static std::string spot(const data::dataset& points, std::size_t place) {
    std::string words = "at";
    for (int axis = 0; axis < points.dimension; ++axis) {
      words += ' ' + points.text(place, axis);
    }
    return words;
  }

  [[nodiscard]] std::string point(std::int64_t row) const {
    const std::size_t place = read->points.place_of(row);
    return fmt::format("point {}{}", row + first_index,
                       place == read->count ? "" : " " + spot(*read, place));
  }

  [[nodiscard]] std::string vertex(std::uint64_t k) const {
    const std::string which = claim->vertices.count == 0
                                  ? point(claim->indices[k])
                                  : spot(claim->vertices, claim->is_mesh ? claim->indices[k] : k);
    return claim->is_mesh ? fmt::format("corner {} of triangle {} ({})", (k % 3) + first_index,
                                        (k / 3) + first_index, which)
                          : fmt::format("vertex {} ({})", k + first_index, which);
  }

  [[nodiscard]] std::string right(const hull_verdict& verdict) const {
    const bool clockwise = verdict.clockwise;
    if (verdict.mixed) {
      return "with triangles that face both ways";
    }
    if (read->dimension == 2) {
      return clockwise ? "clockwise" : "counter-clockwise";
    }
    if (claim->is_mesh) {
      return clockwise ? "facing inwards" : "facing outwards";
    }
    return "as a set of vertices";
  }

  [[nodiscard]] std::string tell(const hull_verdict& verdict) const {
    const char* const shape = claim->is_mesh ? "mesh" : "ring";
    switch (verdict.fault) {
      case hull_fault::none:
        return fmt::format("right: the exact hull of {} points, {}", read->count, right(verdict));
      case hull_fault::not_an_input_point:
        return fmt::format("wrong: {} is not one of the {} input points", vertex(verdict.vertex),
                           read->count);
      case hull_fault::flat_triangle:
        return fmt::format("wrong: {} is in line with the other two", vertex(verdict.vertex));
      case hull_fault::open_edge:
        return fmt::format("wrong: not just one triangle runs back along the edge from {}",
                           vertex(verdict.vertex));
      case hull_fault::reflex_turn:
        return fmt::format("wrong: the {} has a reflex {} {}", shape,
                           claim->is_mesh ? "edge from" : "turn at", vertex(verdict.vertex));
      case hull_fault::winds_twice:
        return fmt::format("wrong: the {} winds twice; it starts round again at {}", shape,
                           vertex(verdict.vertex));
      case hull_fault::point_outside:
        break;
    }
    return fmt::format("wrong: {} lies outside", held_point(verdict.point));
  }

  [[nodiscard]] std::string held_point(std::uint64_t place) const {
    return point(static_cast<std::int64_t>(read->points.index(place)));
  }

  [[nodiscard]] std::string simplex(std::uint64_t t) const {
    const std::size_t width = read->dimension + 1;
    std::vector<std::string> corners;
    for (const std::int64_t corner : std::span{claim->indices}.subspan(t * width, width)) {
      const bool is_own = corner >= 0 && std::cmp_less(corner, claim->vertices.count);
      corners.push_back(is_own ? spot(claim->vertices, corner)
                               : std::to_string(corner + first_index));
    }
    return fmt::format("{} {} ({})", width == 3 ? "triangle" : "tetrahedron", t + first_index,
                       io::joined(corners, ", "));
  }

  [[nodiscard]] std::string tell(const triangulation_verdict& verdict) const {
    switch (verdict.fault) {
      case triangulation_fault::none:
        if (read->geographic) {
          return fmt::format("right: a Delaunay triangulation of {} points on the sphere",
                             read->count);
        }
        return fmt::format("right: {} exact Delaunay triangulation of {} points",
                           verdict.ties == 0 ? "the only" : "one", read->count);
      case triangulation_fault::not_an_input_point:
        return fmt::format("wrong: a corner of {} is not one of the {} input points",
                           simplex(verdict.simplex), read->count);
      case triangulation_fault::flat_simplex:
        return fmt::format("wrong: {} is flat", simplex(verdict.simplex));
      case triangulation_fault::overlap:
        return fmt::format("wrong: {} overlaps {}", simplex(verdict.simplex),
                           simplex(verdict.other));
      case triangulation_fault::missing_point:
        return fmt::format("wrong: {} is no vertex", held_point(verdict.point));
      case triangulation_fault::not_convex:
        return fmt::format(
            "wrong: the mesh does not fill the hull just once; its boundary goes astray at {}",
            simplex(verdict.simplex));
      case triangulation_fault::not_delaunay:
        break;
    }
    return fmt::format("wrong: {} lies inside the circum{} of {}", held_point(verdict.point),
                       read->dimension == 2 ? "circle" : "sphere", simplex(verdict.simplex));
  }
};

}  // namespace

bool verify_command::run() const {
  check();
  require_one_standard_input(input.files.front(), hull);
  data::executors on{backend};
  stopwatch watch{timing};
  const data::dataset read = read_all(on_console(input));
  const claimed_hull claim = read_claimed_hull(*this, read);
  if (claim.is_delaunay && read.geographic && read.dimension == 3) {
    throw usage_error{
        "a triangulation on the sphere is of x and y: give --dim 2, or --planar for tetrahedra"};
  }
  watch.lap("read");
  const witness_teller words{&read, &claim, first_index};
  io::output_file out{"-"};
  if (claim.is_delaunay) {
    const triangulation_verdict verdict = judge_mesh(on.pick(), read, claim);
    watch.lap("verify");
    out.print("{}\n", words.tell(verdict));
    out.commit();
    return verdict.fault == triangulation_fault::none;
  }
  const hull_verdict verdict = judge(on.pick(), read, claim);
  watch.lap("verify");

  out.print("{}\n", words.tell(verdict));
  constexpr std::size_t most_listed = 10;
  for (const std::uint64_t k :
       std::span{verdict.redundant}.first(std::min(verdict.redundant.size(), most_listed))) {
    out.print("redundant: {} is no corner\n", words.vertex(k));
  }
  if (verdict.redundant.size() > most_listed) {
    out.print("redundant: {} more\n", verdict.redundant.size() - most_listed);
  }
  out.commit();
  return verdict.fault == hull_fault::none;
}

}  // namespace taut::cli
