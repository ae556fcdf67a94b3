#include <taut/geometry/enclose.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <taut/geometry/enclose/detail/coarse_polytopes.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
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
vertex_list outer_vertices(cpu& executor, const any_host_points& points, const hull3& hull) {
  const point_buffer exact =
      kept_hulls::of<memory_space::host>(executor, "enclose", points, any_host_hulls{hull})
          .vertices;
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

/// Adds a copy of a flat hull's vertices a little to each side of its plane.
void thicken(vertex_list& points, const plane& facing) {
  double depth = 0;
  for (const point3<double> p : points) {
    const auto away = [](double to, double from) { return (0x1p-25 * to) - (0x1p-25 * from); };
    depth = std::max(
        {depth, std::hypot(away(p.x, points[0].x), away(p.y, points[0].y), away(p.z, points[0].z)),
         std::hypot(0x1p-40 * p.x, 0x1p-40 * p.y, 0x1p-40 * p.z)});
  }
  vertex_list thick = points;
  for (const point3<double> p : points) {
    for (const double step : {-depth, depth}) {
      thick.push_back({p.x + (step * facing.x), p.y + (step * facing.y), p.z + (step * facing.z)});
    }
  }
  if (all_finite(thick)) {
    points = std::move(thick);
  }
}

/// The hull of `points`, which keeps only its vertices.
enclosure polytope_of(cpu& executor, const vertex_list& points) {
  enclosure made{{}, convex_hull(executor, points)};
  std::vector<std::uint64_t> places(points.size());
  for (const std::uint64_t index : made.hull.indices) {
    places[index] = made.points.size();
    made.points.push_back(points[index]);
  }
  rename_vertices(made.hull, places);
  return made;
}

/// A hull moved to the origin, and scaled along each axis to about 1.
class centred_hull {
 public:
  centred_hull(cpu& executor, const vertex_list& points, point3<double> low, point3<double> high)
      : low_{low},
        half_{(high.x / 2) - (low.x / 2), (high.y / 2) - (low.y / 2), (high.z / 2) - (low.z / 2)} {
    vertex_list scaled;
    scaled.reserve(points.size());
    for (const point3<double> p : points) {
      scaled.push_back({((p.x / 2) - (low.x / 2)) / half_.x, ((p.y / 2) - (low.y / 2)) / half_.y,
                        ((p.z / 2) - (low.z / 2)) / half_.z});
    }
    shape = polytope_of(executor, all_finite(scaled) ? scaled : vertex_list{});
    if (shape.hull.dimension == 3) {
      centre_ = centroid(shape.points, shape.hull);
      for (point3<double>& p : shape.points) {
        p = {p.x - centre_.x, p.y - centre_.y, p.z - centre_.z};
      }
      for (plane& facing : shape.hull.planes) {
        facing.offset += dot(point3{facing.x, facing.y, facing.z}, centre_);
      }
    }
  }

  [[nodiscard]] bool usable() const {
    return shape.hull.dimension == 3 && all_finite(shape.points);
  }

  [[nodiscard]] vertex_list restored(vertex_list points, double factor) const {
    for (point3<double>& p : points) {
      p = {low_.x + (2 * (centre_.x + (p.x * factor)) * half_.x),
           low_.y + (2 * (centre_.y + (p.y * factor)) * half_.y),
           low_.z + (2 * (centre_.z + (p.z * factor)) * half_.z)};
    }
    return points;
  }

  enclosure shape;

 private:
  point3<double> low_;
  point3<double> half_;
  point3<double> centre_{};
};

struct grown_guess {
  enclosure polytope;
  double factor;
};

/// A guess, grown until the exact predicate confirms that it contains `inner`.
std::optional<grown_guess> confirm(cpu& executor, const centred_hull& frame,
                                   const vertex_list& guess, const vertex_list& inner) {
  std::vector<sign> places(inner.size());
  for (int growth = -46; growth < 3 && !guess.empty(); growth += growth < -12 ? 5 : 1) {
    const vertex_list grown = frame.restored(guess, 1 + std::ldexp(1, growth));
    if (!all_finite(grown)) {
      break;
    }
    enclosure made = polytope_of(executor, grown);
    locate(executor, made.points, made.hull, inner, places);
    if (std::ranges::find(places, sign::negative) == places.end()) {
      return grown_guess{std::move(made), 1 + std::ldexp(1, growth)};
    }
  }
  return std::nullopt;
}

std::optional<enclosure> smallest_round(cpu& executor, const vertex_list& inner,
                                        std::size_t budget) {
  const auto range = [&](double point3<double>::* axis) {
    const auto [low, high] = std::ranges::minmax(inner, {}, axis);
    return std::pair{low.*axis, high.*axis};
  };
  const auto [x, y, z] =
      std::array{range(&point3<double>::x), range(&point3<double>::y), range(&point3<double>::z)};
  const point3 low{x.first, y.first, z.first};
  const point3 high{x.second, y.second, z.second};
  std::optional<enclosure> best;
  if (budget >= 8) {
    vertex_list box;
    add_box(low, high, box);
    best = polytope_of(executor, box);
  }
  // Volumes are compared in the frame, where they neither overflow nor vanish, and the box has 1.
  const centred_hull frame{executor, inner, low, high};
  double least = best ? 1 : std::numeric_limits<double>::infinity();
  const auto try_guess = [&](const vertex_list& guess) {
    const double volume = all_finite(guess) ? convex_hull(executor, guess).volume : least;
    auto made = volume < least ? confirm(executor, frame, guess, inner) : std::nullopt;
    if (made && volume * std::pow(made->factor, 3) < least) {
      least = volume * std::pow(made->factor, 3);
      best = std::move(made->polytope);
    }
  };
  // On a hull as thin as its coordinates' rounding, a coarser guess may need less growth.
  for (std::size_t count = budget; frame.usable(); count = std::max<std::size_t>(count / 2, 8)) {
    try_guess(intersect_facets(executor, frame.shape.hull, count));
    try_guess(inflate_vertices(executor, frame.shape.points, frame.shape.hull, count));
    if (count <= 8 || least < 1.2 * frame.shape.hull.volume) {
      break;
    }
  }
  return best;
}

}  // namespace

}  // namespace detail

enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                  std::size_t max_vertices) {
  using namespace detail;

  return host_call("enclose", [&] {
    vertex_list inner = outer_vertices(executor, points, hull);
    if (inner.size() != hull.indices.size()) {
      // The boxes round its vertices are no reason for a polytope to have more than it has.
      max_vertices = std::min(max_vertices, std::max<std::size_t>(hull.indices.size(), 8));
    }
    if (inner.size() <= max_vertices) {
      enclosure same = polytope_of(executor, inner);
      same.added_volume = std::isinf(hull.volume) ? 0 : same.hull.volume - hull.volume;
      return same;
    }
    if (hull.dimension == 2 && !hull.planes.empty()) {
      thicken(inner, hull.planes[0]);
    }
    std::optional<enclosure> found = smallest_round(executor, inner, max_vertices);
    if (!found) {
      throw invalid_input{"enclose: found no polytope of " + std::to_string(max_vertices) +
                          " vertices round the hull; it needs at least 4, and 8 are always enough"};
    }
    found->added_volume =
        std::isinf(found->hull.volume) ? found->hull.volume : found->hull.volume - hull.volume;
    return *std::move(found);
  });
}

}  // namespace taut
