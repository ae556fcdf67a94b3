#include <taut/geometry/enclose.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/enclose/detail/collider_rules.hpp>
#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/locate.hpp>

namespace taut {
namespace detail {
namespace {

void add_box(point3<double> low, point3<double> high, vertex_list& points) {
  for (int corner = 0; corner < (low == high ? 1 : 8); ++corner) {
    points.push_back({(corner & 1) == 0 ? low.x : high.x, (corner & 2) == 0 ? low.y : high.y,
                      (corner & 4) == 0 ? low.z : high.z});
  }
}

/// The hull's vertices. Round one that no doubles hold, the corners of a box.
vertex_list outer_vertices(cpu& executor, const point_buffer& exact) {
  const any_host_points points = exact;
  const std::vector<double> near = nearest_doubles(executor, exact);
  const any_host_points rounded{point_array::of(near.data(), exact.size(), 3)};
  const bool finite = std::ranges::all_of(near, [](double c) { return is_finite(c); });
  // Which way each coordinate was rounded shows beside its double, unless it has a power of ten.
  const bool known = finite && points.frame.tens == 0;
  const point_buffer both = known && !(points.fits_doubles() && points.frame.is_plain())
                                ? as_wide(executor, std::array{exact.view(), rounded})
                                : point_buffer{};
  const point_array pairs = both.view();
  vertex_list vertices;
  for (std::size_t k = 0; k < exact.size(); ++k) {
    const auto bound = [&](sign outwards, int axis) {
      const double value = near[(3 * k) + axis];
      const double endless = static_cast<int>(outwards) * std::numeric_limits<double>::infinity();
      if (!known) {
        return std::nextafter(std::nextafter(value, endless), endless);
      }
      std::array<limb_span, 2> pair{};
      return pairs.size != 0 && pairs.read_exactly(k, axis, pair[0]) &&
                     pairs.read_exactly(exact.size() + k, axis, pair[1]) &&
                     compare(pair[0], pair[1]) == outwards
                 ? std::nextafter(value, endless)
                 : value;
    };
    const auto corner = [&](sign outwards) {
      return point3{bound(outwards, 0), bound(outwards, 1), bound(outwards, 2)};
    };
    add_box(corner(sign::negative), corner(sign::positive), vertices);
  }
  if (!finite || !all_finite(vertices)) {
    throw invalid_input{
        "enclose: the polytope has doubles, and the hull reaches the largest of them"};
  }
  return vertices;
}

/// With copies a little to each side of their largest facet: far enough for floats to tell, unless
/// the shape lies many times its length from the origin.
vertex_list thickened(cpu& executor, const vertex_list& points) {
  const box3 box = box_round(points);
  const double longest = largest_component(box.half());
  const double largest = std::max(largest_component(box.low), largest_component(box.high));
  const double depth = std::max(0x1p-13 * longest, 0x1p-40 * largest);
  const hull3 hull = convex_hull(executor, points);
  vector3 step{};
  double most = -1;
  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
    const auto spoke = [&](std::size_t k) {
      return (1 / longest) * ((0.5 * points[hull.facet(f)[k]]) - (0.5 * points[hull.facet(f)[0]]));
    };
    if (const double area = length_of(cross_product(spoke(1), spoke(2))); !(area <= most)) {
      most = area;
      step = depth * normal_of(hull.planes[f]);
    }
  }
  vertex_list thick = points;
  for (const vector3 p : points) {
    thick.insert(thick.end(), {p - step, p + step});
  }
  return all_finite(thick) ? polytope_of(executor, thick).points : points;
}

bool fits(const enclosure& polytope, const polytope_budget& budget) {
  return polytope.points.size() <= budget.max_vertices &&
         polytope.hull.planes.size() <= budget.max_faces;
}

/// Guesses in a frame, each made sound and moved until the exact predicate confirms it.
class polytope_search {
 public:
  /// `vertices` are what a polytope must contain, or lie within.
  polytope_search(cpu& executor, const centred_hull& frame, any_host_points3 vertices,
                  polytope_budget budget)
      : executor_{&executor}, frame_{&frame}, rules_{frame}, vertices_{vertices}, budget_{budget} {
    budget_.max_vertices = std::min(budget.max_vertices, std::max<std::size_t>(vertices.size, 8));
    budget_.max_faces = std::min(budget.max_faces, 2 * budget_.max_vertices);
  }

  /// Of the hull's own vertices, which doubles hold.
  [[nodiscard]] std::optional<enclosure> as_it_is(const vertex_list& own) const {
    if (own.size() > budget_.max_vertices || rules_.rounded(own) != own) {
      return {};
    }
    enclosure same = rules_.welded(*executor_, own);
    rules_.join_faces(same);
    return same.points.size() == own.size() && fits(same, budget_) ? std::optional{std::move(same)}
                                                                   : std::nullopt;
  }

  std::optional<enclosure> smallest_round() && {
    vertex_list corners;
    const box3 box = rules_.rounded(frame_->box);
    add_box(box.low, box.high, corners);
    if (enclosure made = polytope_of(*executor_, corners); fits(made, budget_)) {
      best_ = std::move(made);
      least_ = 1;
    }
    if (!frame_->usable()) {
      return std::move(best_);
    }
    const enclosure& shape = frame_->shape;
    try_own_vertices();
    if (vertices_within(budget_) < 8) {
      try_guess(fixed_tetrahedron(*executor_, shape.points));
    }
    // On a hull as thin as its coordinates' rounding, a coarser guess may need less growth.
    for (polytope_budget own = budget_; least_ > (1 + 0x1p-14) * shape.hull.volume;) {
      // A face may break where vertices are welded.
      std::size_t planes = std::min(own.max_faces, (own.max_vertices / 2) + 2);
      for (int tries = 0; tries < 4 && planes >= 4; ++tries, planes -= 1 + (planes / 32)) {
        if (try_guess(intersect_facets(*executor_, shape.hull, planes))) {
          break;
        }
      }
      try_guess(inflate_vertices(*executor_, shape.points, shape.hull, vertices_within(own)));
      if (own.max_vertices <= 8 || least_ < 1.2 * shape.hull.volume) {
        break;
      }
      own.max_vertices = std::max<std::size_t>(own.max_vertices / 2, 8);
    }
    return std::move(best_);
  }

  std::optional<enclosure> largest_inside() && {
    if (frame_->usable()) {
      const vertex_list& points = frame_->shape.points;
      hull_ = convex_hull(*executor_, vertices_);
      try_own_vertices();
      if (!best_) {
        try_guess(points_at(points, choose_greedily(*executor_, points, vertices_within(budget_))));
      }
    }
    return std::move(best_);
  }

 private:
  /// If all its faces are triangles.
  static std::size_t vertices_within(const polytope_budget& budget) {
    return std::min(budget.max_vertices, (budget.max_faces / 2) + 2);
  }

  /// Many may go, as twins or as lying within a face.
  void try_own_vertices() {
    if (frame_->shape.points.size() <= 16 * std::min(budget_.max_vertices, budget_.max_faces)) {
      try_guess(frame_->shape.points);
    }
  }

  /// Volumes are compared in the frame, where they neither overflow nor vanish, and the box has 1.
  /// Returns false if the guess is good but over the budget.
  bool try_guess(const vertex_list& guess) {
    const double volume = all_finite(guess) ? convex_hull(*executor_, guess).volume : 0;
    double growth = 0;
    while (volume > 0 && growth < (budget_.inside ? 1 : 8)) {
      const double factor = budget_.inside ? 1 - growth : 1 + growth;
      growth = std::max({2 * growth, rules_.rounding() / 2, 0x1p-50});
      const vertex_list moved = frame_->restored(guess, factor);
      const double grown = volume * std::pow(factor, 3);
      if (grown >= least_ || !all_finite(moved)) {
        break;
      }
      enclosure made = rules_.welded(*executor_, rules_.rounded(moved));
      if (made.points.size() > budget_.max_vertices) {
        return false;
      }
      if (made.hull.dimension == 3 && is_confirmed(made)) {
        rules_.join_faces(made);
        if (!fits(made, budget_)) {
          return false;
        }
        least_ = grown;
        best_ = std::move(made);
        break;
      }
    }
    return true;
  }

  bool is_confirmed(const enclosure& made) {
    if (budget_.inside) {
      return strays(vertices_, hull_, made.points).empty();
    }
    // The few that a smaller one left out are the likeliest to be left out again.
    const point_buffer likely = gather(*executor_, vertices_, strays_);
    if (!strays(made.points, made.hull, any_host_points3{likely.view()}).empty()) {
      return false;
    }
    strays_ = strays(made.points, made.hull, vertices_);
    return strays_.empty();
  }

  [[nodiscard]] std::vector<std::uint64_t> strays(any_host_points3 points, const hull3& hull,
                                                  any_host_points3 queries) const {
    std::vector<sign> places(queries.size);
    if (queries.size != 0) {
      locate(*executor_, points, hull, queries, places);
    }
    std::vector<std::uint64_t> outside;
    for (std::size_t k = 0; k < places.size(); ++k) {
      if (places[k] == sign::negative) {
        outside.push_back(k);
      }
    }
    return outside;
  }

  cpu* executor_;
  const centred_hull* frame_;
  collider_rules rules_;
  any_host_points3 vertices_;
  polytope_budget budget_;
  hull3 hull_;  ///< Of the vertices, for a polytope inside.
  std::vector<std::uint64_t> strays_;
  std::optional<enclosure> best_;
  double least_ = HUGE_VAL;
};

std::optional<enclosure> polytope_for(cpu& executor, const point_buffer& exact, int dimension,
                                      const polytope_budget& budget) {
  constexpr double thinnest = 0x1p-16;
  if (exact.size() == 0) {
    return polytope_of(executor, {});
  }
  vertex_list outer = outer_vertices(executor, exact);
  const bool are_doubles = outer.size() == exact.size();
  centred_hull frame{executor, budget.inside ? nearest_points(executor, exact) : outer};
  const bool is_thin = !budget.inside && dimension >= 2 && frame.thickness() < thinnest;
  std::optional<enclosure> same =
      are_doubles ? polytope_search{executor, frame, outer, budget}.as_it_is(outer) : std::nullopt;
  if (same && !is_thin) {
    return same;
  }
  if (budget.inside) {
    return polytope_search{executor, frame, any_host_points3{exact.view()}, budget}
        .largest_inside();
  }
  // A needle takes two steps.
  for (int step = 0; step < 2 && is_thin && frame.thickness() < thinnest; ++step) {
    outer = thickened(executor, outer);
    frame = centred_hull{executor, outer};
  }
  auto found = polytope_search{executor, frame, outer, budget}.smallest_round();
  return found ? std::move(found) : std::move(same);
}

[[noreturn]] void throw_none_found(const polytope_budget& budget) {
  const auto count = [](std::size_t most, const char* things) {
    return most == polytope_budget::unlimited ? "" : " of " + std::to_string(most) + things;
  };
  const std::string vertices = count(budget.max_vertices, " vertices");
  const std::string faces = count(budget.max_faces, " faces");
  throw invalid_input{"enclose: found no polytope" + vertices +
                      (vertices.empty() || faces.empty() ? "" : " and") + faces +
                      (budget.inside ? " inside the hull; it needs at least 4, and a hull that is "
                                       "thicker than the rounding of floats"
                                     : " round the hull; it needs at least 4, and 8 vertices with "
                                       "6 faces are always enough")};
}

}  // namespace
}  // namespace detail

enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                  const polytope_budget& budget) {
  using namespace detail;

  return host_call("enclose", [&] {
    const kept_hulls kept =
        kept_hulls::of<memory_space::host>(executor, "enclose", points, any_host_hulls{hull});
    std::optional<enclosure> found = polytope_for(executor, kept.vertices, hull.dimension, budget);
    if (!found) {
      throw_none_found(budget);
    }
    const double volume = found->hull.volume;
    found->added_volume = std::isinf(volume) ? volume : volume - hull.volume;
    return *std::move(found);
  });
}

enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                  std::size_t max_vertices) {
  return enclose(executor, points, hull, polytope_budget{.max_vertices = max_vertices});
}

std::vector<enclosure> enclose(cpu& executor, any_host_points3 points, const hull3_groups& hulls,
                               const polytope_budget& budget) {
  using namespace detail;

  return host_call("enclose", [&] {
    std::vector<enclosure> found(hulls.size());
    first_index fault{};
    const auto enclose_some = [&](std::size_t begin, std::size_t end) {
      cpu alone{1};
      for (std::size_t g = begin; g < end; ++g) {
        try {
          found[g] = enclose(alone, points, hulls.hull(g), budget);
        } catch (const invalid_input&) {
          fault.report(g);
          return;
        }
      }
    };
    host_of(executor).for_each_range(found.size(), enclose_some, cpu_backend::serial_work);
    if (fault.found()) {
      try {
        static_cast<void>(enclose(executor, points, hulls.hull(fault.index()), budget));
      } catch (const invalid_input& cause) {
        throw invalid_input{cause.what(), fault.index()};
      }
    }
    return found;
  });
}

}  // namespace taut
