// The search for a small box, and the exact sides of the one that it finds.
//
// The smallest box has two faces that lie along edges of the hull (O'Rourke, 1985). So one of its
// axes is on the arc between the normals at some edge. The search tries those arcs' ends, which are
// the facets' normals, and some points of the long ones, and then refines the best.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/geometry/measure_solid.hpp>
#include <taut/geometry/solid/detail/box_fit.hpp>

namespace taut::detail {

class cpu_backend;

struct box_search {
  box_trial best;

  /// The best within an arc, and the neighbouring points that were tried there.
  box_trial on_arc;
  vector3 before{};
  vector3 beyond{};

  /// The normal of triangle t's facet if it is the first there, and perhaps the arcs to later ones.
  TAUT_OUT_OF_LINE void try_triangle(exact_evaluator& by, const solid_view& hull, std::size_t t,
                                     bool with_arcs = true) {
    const vector3 normal = hull.normal(t);
    if (t == hull.part.triangles.begin || hull.facet_of[t - 1] != hull.facet_of[t]) {
      best.take(box_fit{by, hull, normal}.run());
    }
    TAUT_NO_UNROLL
    for (int k = 0; k < 3 && with_arcs; ++k) {
      if (const std::uint64_t next = hull.across(t, k); next > t && next != no_neighbour) {
        try_arc(by, hull, normal, hull.normal(next));
      }
    }
  }

  /// As if the other's trials came next.
  TAUT_INLINE void take(const box_search& other) {
    best.take(other.best);
    if (on_arc.take(other.on_arc)) {
      before = other.before;
      beyond = other.beyond;
    }
  }

  /// The coordinates' own axes come first, so that a box along them wins a tie.
  TAUT_OUT_OF_LINE void start(exact_evaluator& by, const solid_view& hull) {
    TAUT_NO_UNROLL
    for (int axis = 0; axis < 3 && hull.part.dimension == 3; ++axis) {
      const vector3 up{axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
      best.take(box_fit{by, hull, up}.run());
    }
  }

  /// Halves the best arc's interval, and then lets each axis of the best box in turn stay.
  TAUT_OUT_OF_LINE void refine(exact_evaluator& by, const solid_view& hull) {
    constexpr int halvings = 20;
    constexpr int most_rounds = 8;
    TAUT_NO_UNROLL
    for (int step = 0; step < halvings && on_arc.size < 1.25 * best.size; ++step) {
      const vector3 middle = on_arc.up;
      const vector3 early = normalised(before + middle);
      const vector3 late = normalised(middle + beyond);
      if (on_arc.take(box_fit{by, hull, early}.run())) {
        beyond = middle;
      } else if (on_arc.take(box_fit{by, hull, late}.run())) {
        before = middle;
      } else {
        before = early;
        beyond = late;
      }
    }
    best.take(on_arc);
    TAUT_NO_UNROLL
    for (int round = 0; round < most_rounds && hull.part.dimension == 3; ++round) {
      if (!best.take(box_fit{by, hull, best.ahead}.run()) &&
          !best.take(box_fit{by, hull, normalised(cross_product(best.up, best.ahead))}.run())) {
        break;
      }
    }
  }

 private:
  /// In steps of 7 to 23 degrees, or on a thin hull less. The arc round a knife's edge has no
  /// middle that rounding leaves.
  TAUT_OUT_OF_LINE void try_arc(exact_evaluator& by, const solid_view& hull, vector3 from,
                                vector3 to) {
    const double thickness = std::ldexp(hull.part.volume / hull.part.area, -hull.vertices.exponent);
    const double bend = length_of(to - from) / detail::min(1.0, (8 * thickness) + 0x1p-40);
    if (bend < 0.25 || length_of(to + from) < 0x1p-20) {
      return;
    }
    const int stride = bend < 0.5 ? 4 : (bend < 1 ? 2 : 1);  // NOLINT(*-nested-*)
    vector3 marks[9] = {from, {}, {}, {}, {}, {}, {}, {}, to};
    for (int gap = 4; gap >= stride; gap /= 2) {
      for (int k = gap; k < 8; k += 2 * gap) {
        marks[k] = normalised(marks[k - gap] + marks[k + gap]);
      }
    }
    TAUT_NO_UNROLL
    for (int k = stride; k < 8; k += stride) {
      if (on_arc.take(box_fit{by, hull, marks[k]}.run())) {
        before = marks[k - stride];
        beyond = marks[k + stride];
      }
    }
  }
};

/// box_search::try_triangle on the host's cores: for all triangles, or if that would take many
/// seconds, for those of the largest facets.
void try_triangles(cpu_backend& host, const solid_view& hull, box_search& search);

/// The least double that no vertex exceeds along an axis, either way from `centre`.
TAUT_OUT_OF_LINE double confirm_half_side(exact_evaluator& by, const placed_vertices& vertices,
                                          vector3 centre, vector3 axis, double less) {
  double half = less;
  for (std::size_t k = 2 * vertices.begin; k < 2 * vertices.end && is_finite(half); ++k) {
    const auto reach = [&]<class Num>(const Num&) {
      return inner(vertices.seen_from<Num>(centre, k / 2),
                   exactly<Num>((k % 2 == 0 ? 1.0 : -1.0) * axis));
    };
    const auto room = [&]<class Num>(const Num& kind) { return Num{half} - reach(kind); };
    for (int step = 0; is_finite(half) && by.sign_of(room) == sign::negative; ++step) {
      half = step == 0 ? fine_value(by, reach).rounded() : std::nextafter(half, HUGE_VAL);
    }
  }
  return half;
}

TAUT_OUT_OF_LINE oriented_box confirm_box(exact_evaluator& by, const placed_vertices& vertices,
                                          const box_trial& found) {
  const vector3 across = normalised(cross_product(found.up, found.ahead));
  oriented_box box{{}, {normalised(cross_product(across, found.up)), across, found.up}, {}, 0};
  point3<scaled_float> middle{};
  double halves[3];
  TAUT_NO_UNROLL
  for (int k = 0; k < 3; ++k) {
    const vector3 axis = box.axes[k];
    double low = 0;
    double high = 0;
    for (std::size_t v = vertices.begin; v < vertices.end; ++v) {
      low = detail::min(low, dot(vertices[v], axis));
      high = detail::max(high, dot(vertices[v], axis));
    }
    halves[k] = (high - low) / 2;
    middle = middle + (vertices.length(exact_sum(low / 2, high / 2)) *
                       point3<scaled_float>{scaled(axis.x), scaled(axis.y), scaled(axis.z)});
  }
  box.centre = vertices.position(by, middle);
  TAUT_NO_UNROLL
  for (int k = 0; k < 3; ++k) {
    const double less = vertices.length({detail::max(halves[k] - 0x1p-46, 0.0), 0}).rounded();
    box.half_sides[k] = is_finite(box.centre)
                            ? confirm_half_side(by, vertices, box.centre, box.axes[k], less)
                            : HUGE_VAL;
  }
  sort_axes(box.half_sides, box.axes, [](double a, double b) { return a < b; });
  point_upwards(box.axes);
  const double* const half = &box.half_sides[0];
  box.volume = !is_finite(half[0])
                   ? HUGE_VAL
                   : (scaled(8) * scaled(half[0]) * scaled(half[1]) * scaled(half[2])).rounded();
  return box;
}

}  // namespace taut::detail
