#include <taut/geometry/kit/detail/test_families.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <taut/core/detail/hash.hpp>

namespace taut::families {
namespace {

using detail::hash;
using vector = std::array<double, 3>;
using corners = std::array<vector, 5>;

/// a + t u
vector along(const vector& a, double t, const vector& u) {
  return {a[0] + (t * u[0]), a[1] + (t * u[1]), a[2] + (t * u[2])};
}

vector between(const vector& a, const vector& b) {
  return along(b, -1, a);
}

class figure_maker {
 public:
  /// With `bits`, all is built from integers of that size and so is exactly degenerate. With 0 it
  /// is built from reals, and rounded.
  figure_maker(const predicate_figure& predicate, const draw& d, int bits)
      : predicate_{&predicate}, state_{hash(hash(d.seed) + d.index)}, bits_{bits} {}

  double uniform() { return static_cast<double>(hash(state_++)) * 0x1p-64; }
  int up_to(int highest) { return static_cast<int>(hash(state_++) % (highest + 1U)); }

  corners random() {
    corners p{};
    std::generate_n(p.begin(), predicate_->points, [&] { return any(); });
    return p;
  }

  corners degenerate() {
    corners p = random();
    const int last = predicate_->points - 1;
    const vector u = between(p[0], p[1]);
    switch (predicate_->shape) {
      case figure::flat:
        p[last] = along(p[0], factor(), u);
        p[last] = last == 2 ? p[last] : along(p[last], factor(), between(p[0], p[2]));
        break;
      case figure::round:
        std::generate_n(p.begin(), last + 1,
                        [&, centre = p[0]] { return along(centre, 1, turned(u)); });
        break;
      case figure::equal_lengths:
        p[3] = along(p[2], 1, turned(u));
        break;
      case figure::right_angle:
        p[3] = along(p[2], factor(), {-u[1], u[0], 0});
        p[3] = predicate_->dimension == 2 ? p[3] : along(p[3], factor(), {0, -u[2], u[1]});
        break;
      case figure::parallel:
        p[3] = along(p[2], factor(), u);
        break;
      case figure::meeting:
        p[1] = along(p[0], 2, u);
        p[2] = along(p[0], 3 * factor(), u);
        p[3] = up_to(1) == 0 ? p[3] : along(p[0], factor(), u);
        break;
    }
    return p;
  }

  /// Points near one line or plane through the origin, each at a scale of its own.
  corners flat_at_any_scales() {
    const vector u = any();
    const vector v = predicate_->dimension == 2 ? vector{} : any();
    corners p{};
    for (vector& corner : p) {
      const int exponent = up_to(2000) - 1000;  // Compilers differ in the order of arguments.
      const double scale = std::ldexp(up_to(1) == 0 ? 1 : -1, exponent);
      const vector part = along({}, scale * uniform(), u);
      corner = along(part, scale * uniform(), v);
    }
    return p;
  }

 private:
  vector any() {
    vector p{};
    for (int axis = 0; axis < predicate_->dimension; ++axis) {
      p[axis] = bits_ == 0 ? uniform() : std::floor(std::ldexp(uniform() - 0.5, bits_));
    }
    return p;
  }

  double factor() { return bits_ == 0 ? uniform() : up_to(6) - 3; }

  /// A vector as long as u.
  vector turned(vector u) {
    if (bits_ != 0) {
      for (int axis = 0; axis < predicate_->dimension; ++axis) {
        std::swap(u[axis], u[up_to(axis)]);
        u[axis] *= (2 * up_to(1)) - 1;
      }
      return u;
    }
    const draw d{.seed = 0, .index = hash(state_++), .count = 0};
    const double length = std::hypot(u[0], u[1], u[2]);
    if (predicate_->dimension == 2) {
      const point p = circle(d);
      return along({}, length, {p.x, p.y, 0});
    }
    const space_point p = sphere(d);
    return along({}, length, {p.x, p.y, p.z});
  }

  const predicate_figure* predicate_;
  std::uint64_t state_;
  int bits_;
};

int integer_bits(hardness way) {
  if (way == hardness::lattice) {
    return 6;
  }
  return way == hardness::ulps || way == hardness::spread ? 48 : 0;
}

void roughen(figure_maker& maker, hardness way, int dimension, std::span<double> test) {
  double& chosen = test[maker.up_to(static_cast<int>(test.size()) - 1)];
  const auto scale = [&](int exponent) {
    for (double& c : test) {
      c = std::ldexp(c, exponent);
    }
  };
  if (way == hardness::lattice) {
    chosen += maker.up_to(2) - 1;
  } else if (way == hardness::ulps) {
    scale(-47);
    chosen = stepped(chosen, maker.up_to(4) - 2);
  } else if (way == hardness::scaled) {
    scale(maker.up_to(2075) - 1060);
  } else if (way == hardness::spread) {
    // The first point goes to the origin, and then by a step that is tiny beside the others.
    for (std::size_t k = test.size(); k-- > 0;) {
      test[k] -= test[k % dimension];
    }
    scale(maker.up_to(950));
    for (double& c : test.first(dimension)) {
      const int exponent = -maker.up_to(1000);
      c = std::ldexp(maker.uniform() - 0.5, exponent);
    }
  }
}

}  // namespace

void make_test(const predicate_figure& predicate, hardness way, const draw& d,
               double* coordinates) {
  figure_maker maker{predicate, d, integer_bits(way)};
  const bool flat_spread = way == hardness::spread && predicate.shape == figure::flat;
  corners p{};
  if (flat_spread) {
    p = figure_maker{predicate, d, 0}.flat_at_any_scales();
  } else {
    p = way == hardness::random ? maker.random() : maker.degenerate();
  }
  double* end = coordinates;
  for (int k = 0; k < predicate.points; ++k) {
    end = std::copy_n(p[k].begin(), predicate.dimension, end);
  }
  if (!flat_spread) {
    roughen(maker, way, predicate.dimension, {coordinates, end});
  }
}

}  // namespace taut::families
