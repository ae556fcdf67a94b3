// The checks of 3D hulls.
#include <taut/geometry/kit/verify.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/kit/detail/verdicts.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>

namespace taut::detail {
namespace {

auto words_of(const mesh_point& s) {
  return std::tuple{s.x, s.y, s.z};
}

/// The vertices as they were given, each perhaps many times.
class given_vertices {
 public:
  given_vertices(point_format format, std::vector<mesh_point> coordinates)
      : format_{format},
        coordinates_{std::move(coordinates)},
        first_(coordinates_.size()),
        sorted_(coordinates_.size()) {
    std::iota(sorted_.begin(), sorted_.end(), std::size_t{0});
    std::ranges::sort(sorted_, {},
                      [&](std::size_t k) { return std::pair{words_of(coordinates_[k]), k}; });
    for (std::size_t k = 0; k < size(); ++k) {
      const bool repeats =
          k != 0 && format.coincide(coordinates_[sorted_[k]], coordinates_[sorted_[k - 1]]);
      first_[sorted_[k]] = repeats ? first_[sorted_[k - 1]] : sorted_[k];
    }
  }

  [[nodiscard]] std::size_t size() const { return coordinates_.size(); }
  [[nodiscard]] const point_format& format() const { return format_; }
  mesh_point operator[](std::size_t place) const { return coordinates_[place]; }

  /// The first place of the same point.
  [[nodiscard]] std::size_t name(std::size_t place) const { return first_[place]; }

  [[nodiscard]] any_host_points3 points() const {
    return any_host_points3{
        point_array{.dimension = 3, .type = format_.type}.copies_at(coordinates_.data(), size())};
  }

  /// Reverses the triangle whose corners start at `place`. Names no longer lead to places.
  void reverse_triangle(std::size_t place) {
    std::swap(coordinates_[place + 1], coordinates_[place + 2]);
    std::swap(first_[place + 1], first_[place + 2]);
  }

 private:
  point_format format_;
  std::vector<mesh_point> coordinates_;
  std::vector<std::size_t> first_;
  std::vector<std::size_t> sorted_;
};

/// A closed surface bounds a convex body if it is convex at every edge, faces away from some point,
/// and meets a ray from there just once (Mehlhorn and others, 1999). That point is one that lies
/// ever nearer to a vertex, an edge and a face of a tetrahedron, and so in no triangle's plane.
class surface_check {
 public:
  surface_check(const given_vertices& corners, const hull3& solid, hull_verdict& verdict)
      : corners_{&corners}, verdict_{&verdict}, twins_(corners.size()) {
    const auto& [a, b, c] = solid.triangles[0];
    const auto off = std::ranges::find_if(solid.indices, [&, a = a, b = b, c = c](std::uint64_t d) {
      return orient(corners[a], corners[b], corners[c], corners[d]) != sign::zero;
    });
    core_ = {corners[a], corners[b], corners[c], corners[*off]};
  }

  void run() {
    const given_vertices& at = *corners_;
    if (fails(hull_fault::flat_triangle, 3, [&](std::size_t e) {
          return at.format().facing_axis(at[e], at[e + 1], at[e + 2]) == 3;
        })) {
      return;
    }
    if (!pair_edges()) {
      run_turned_outwards();
      return;
    }
    check_convex();
  }

 private:
  /// Keeps the open edge as the fault, unless the mesh closes once every triangle faces the same
  /// way.
  void run_turned_outwards() {
    given_vertices turned = *corners_;
    for (std::size_t e = 0; e < turned.size(); e += 3) {
      if (core_side(turned[e], turned[e + 1], turned[e + 2]) == sign::positive) {
        turned.reverse_triangle(e);
      }
    }
    hull_verdict verdict;
    surface_check again = *this;
    again.corners_ = &turned;
    again.verdict_ = &verdict;
    if (again.pair_edges()) {
      again.check_convex();
      verdict_->mixed = true;
      verdict_->fault = verdict.fault;
      verdict_->vertex = verdict.vertex - (verdict.vertex % 3);
      while (corners_->name(verdict_->vertex) != turned.name(verdict.vertex)) {
        ++verdict_->vertex;
      }
    }
  }

  void check_convex() {
    const given_vertices& at = *corners_;
    std::size_t inward = 0;
    for (std::size_t e = 0; e < at.size(); e += 3) {
      inward += core_side(at[e], at[e + 1], at[e + 2]) == sign::positive ? 3 : 0;
    }
    verdict_->clockwise = 2 * inward > at.size();
    const sign outside = verdict_->clockwise ? sign::negative : sign::positive;
    const auto is_reflex = [&](std::size_t e) {
      return orient(at[e], at[next(e)], at[next(next(e))], at[next(next(twins_[e]))]) == outside;
    };
    const auto is_folded = [&](std::size_t e) {
      return core_side(at[e], at[e + 1], at[e + 2]) == outside;
    };
    const auto meets_ray = [&](std::size_t e) {
      return e != 0 && ray_side(e) == outside && ray_side(e + 1) == outside &&
             ray_side(e + 2) == outside;
    };
    std::ignore = fails(hull_fault::reflex_turn, 1, is_reflex) ||
                  fails(hull_fault::winds_twice, 3, is_folded) ||
                  fails(hull_fault::winds_twice, 3, meets_ray);
  }

  static std::size_t next(std::size_t e) { return e % 3 == 2 ? e - 2 : e + 1; }

  [[nodiscard]] sign orient(mesh_point a, mesh_point b, mesh_point c, mesh_point d) const {
    return corners_->format().orient(a, b, c, d).side;
  }

  [[nodiscard]] sign core_side(mesh_point a, mesh_point b, mesh_point c) const {
    sign side = sign::zero;
    for (std::size_t k = 0; k < core_.size() && side == sign::zero; ++k) {
      side = orient(a, b, c, core_[k]);
    }
    return side;
  }

  /// How the ray passes edge e. It goes through a point of triangle 0 that is ever nearer to a
  /// vertex and an edge of that, and so it meets no edge.
  [[nodiscard]] sign ray_side(std::size_t e) const {
    const given_vertices& at = *corners_;
    sign side = sign::zero;
    for (std::size_t k = 0; k < 3 && side == sign::zero; ++k) {
      side = -core_side(at[e], at[next(e)], at[k]);
    }
    return side;
  }

  /// Blames the first of every `step`th place for which is_wrong.
  template <class Wrong>
  bool fails(hull_fault fault, std::size_t step, Wrong is_wrong) {
    for (std::size_t e = 0; e < corners_->size(); e += step) {
      if (is_wrong(e)) {
        verdict_->fault = fault;
        verdict_->vertex = e;
        return true;
      }
    }
    return false;
  }

  bool pair_edges() {
    const auto ends = [&](std::size_t e) {
      return std::pair{corners_->name(e), corners_->name(next(e))};
    };
    std::vector<std::size_t> edges(twins_.size());
    std::iota(edges.begin(), edges.end(), std::size_t{0});
    std::ranges::sort(edges, {}, ends);
    return !fails(hull_fault::open_edge, 1, [&](std::size_t e) {
      const auto back =
          std::ranges::equal_range(edges, std::pair{ends(e).second, ends(e).first}, {}, ends);
      twins_[e] = back.empty() ? e : back.front();
      return back.size() != 1;
    });
  }

  const given_vertices* corners_;
  hull_verdict* verdict_;
  std::vector<std::size_t> twins_;
  std::array<mesh_point, 4> core_{};
};

hull_verdict check_vertices(any_executor executor, const any_host_points3& points,
                            const given_vertices& given, bool is_mesh) {
  if (is_mesh && given.size() % 3 != 0) {
    throw invalid_input{"verify_mesh: " + std::to_string(given.size()) +
                        " corners are not whole triangles"};
  }
  hull_verdict verdict;
  const hull3 spanned = convex_hull(cores_of(executor), given.points());
  for (std::size_t k = 0; k < given.size(); ++k) {
    if (given.name(k) == k ? !std::ranges::binary_search(spanned.indices, k) : !is_mesh) {
      verdict.redundant.push_back(k);
    }
  }
  if (is_mesh && spanned.dimension == 3) {
    surface_check{given, spanned, verdict}.run();
  }
  if (verdict.fault == hull_fault::none) {
    blame_first_outside(executor, given.points(), spanned, points, verdict);
  }
  return verdict;
}

hull_verdict check_solid(any_executor executor, const any_host_points& points,
                         integer_array indices, bool is_mesh) {
  const char* const name = is_mesh ? "verify_mesh" : "verify_hull";
  return host_call(name, [&] {
    const auto numbers = checked_image(executor, name, points);
    std::vector<mesh_point> vertices(indices.size);
    for (std::size_t k = 0; k < indices.size; ++k) {
      if (indices[k] >= points.size) {
        return stranger_at(k);
      }
      vertices[k] = read_mesh_point(numbers.points, indices[k]);
    }
    const given_vertices given{point_format::of(name, numbers.points), std::move(vertices)};
    return check_vertices(executor, any_host_points3{numbers.points}, given, is_mesh);
  });
}

}  // namespace
}  // namespace taut::detail

namespace taut {

hull_verdict verify_hull(any_executor executor, any_host_points3 points,
                         any_host_integers vertices) {
  return detail::check_solid(executor, points, vertices, false);
}

hull_verdict verify_hull(any_executor executor, any_host_points3 points,
                         any_host_points3 vertices) {
  return verify_hull(executor, points,
                     detail::match_vertices(executor, "verify_hull", points, vertices));
}

hull_verdict verify_mesh(any_executor executor, any_host_points3 points,
                         any_host_triangles triangles) {
  return detail::check_solid(executor, points, triangles, true);
}

hull_verdict verify_mesh(any_executor executor, any_host_points3 points, any_host_points3 vertices,
                         any_host_triangles triangles) {
  return verify_mesh(executor, points,
                     detail::match_corners(executor, "verify_mesh", points, vertices, triangles));
}

}  // namespace taut
