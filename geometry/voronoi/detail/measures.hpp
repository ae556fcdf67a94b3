// The sizes and centroids of polygons, and of the cells that they bound. Each is a sum of positive
// terms, or else has an error bound that shows it to be good enough.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/voronoi/detail/clipped_ring.hpp>
#include <taut/geometry/voronoi/detail/vertices.hpp>

namespace taut::detail {

/// The most that a polygon's area or an edge's length is off by, and a volume.
constexpr double polygon_error = 0x1p-40;
constexpr double volume_error = 0x1p-35;

/// Rings, one after the other. An edge starts at the corner of its own number.
template <int D>
struct polygon_list {
  const std::uint64_t* offsets;
  plane_name* planes;
  std::int32_t* corners;
  vertex_table<D> vertices;

  /// Those that meet in corner e of polygon p.
  [[nodiscard]] TAUT_INLINE plane_set<D> planes_at(polygon_name name, std::size_t p,
                                                   std::uint64_t e) const {
    return name.with<D>(planes[(e == offsets[p] ? offsets[p + 1] : e) - 1], planes[e]);
  }
};

template <int D>
struct polygon_measure {
  double area;  ///< Times 2^exponent.
  double centroid[D];
  int exponent;

  [[nodiscard]] TAUT_INLINE double rounded() const {
    return exponent == 0 ? area : std::ldexp(area, exponent);
  }
};

template <int D>
struct polygon_measurer {
  dual_planes<D> planes;
  polygon_list<D> polygons;
  double* lengths;  ///< Of the edges, in 2D.

  /// Requires some corners.
  template <class Evaluator>
  TAUT_INLINE polygon_measure<D> operator()(Evaluator& by, polygon_name name, std::size_t p) const {
    const face_view view = face_view::of(by, planes, name);
    polygon_measure<D> found{};
    if constexpr (Evaluator::is_exact) {
      if (!from_records<fine_ball>(view, p, found)) {
        found = from_planes(by, name, view, p);
      }
    } else {
      by.is_open = !from_records<ball>(view, p, found) || by.is_open;
    }
    return found;
  }

 private:
  template <class Num>
  TAUT_INLINE static Num step(const vertex_record<D>& to, const vertex_record<D>& from, int axis) {
    Num found =
        (Num{to.high[axis]} - Num{from.high[axis]}) + (Num{to.low[axis]} - Num{from.low[axis]});
    found.radius += to.error + from.error;
    return found;
  }

  /// Returns whether that was good enough.
  template <class Num>
  TAUT_INLINE bool from_records(face_view view, std::size_t p, polygon_measure<D>& found) const {
    const std::uint64_t begin = polygons.offsets[p];
    const std::uint64_t end = polygons.offsets[p + 1];
    const vertex_record<D>& first = polygons.vertices[polygons.corners[begin]];
    const vertex_record<D>* last = &first;
    bool is_good = true;
    Num twice;
    Num arm[2];
    double moment[D] = {};
    for (std::uint64_t e = begin + 1; e <= end; ++e) {
      const vertex_record<D>& own = e == end ? first : polygons.vertices[polygons.corners[e]];
      if constexpr (D == 2) {
        const Num edge[] = {step<Num>(own, *last, 0), step<Num>(own, *last, 1)};
        const Num square = inner_product(edge, edge);
        is_good = is_good && square.is_within(polygon_error);
        lengths[e - 1] = std::sqrt(square.value());
      }
      const Num next[] = {step<Num>(own, first, view.u), step<Num>(own, first, view.v)};
      if (e > begin + 1 && e < end) {
        const Num triangle = minor_of(arm, next);
        twice = twice + triangle;
        TAUT_UNROLL_EVERYWHERE
        for (int axis = 0; axis < D; ++axis) {
          moment[axis] += triangle.value() * (step<ball>(own, first, axis).value() +
                                              step<ball>(*last, first, axis).value());
        }
      }
      arm[0] = next[0];
      arm[1] = next[1];
      last = &own;
    }
    found.area = twice.value() * view.stretch / 2;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      found.centroid[axis] =
          first.high[axis] + (first.low[axis] + (moment[axis] / (3 * twice.value())));
      is_good = is_good && is_finite(found.centroid[axis]);
    }
    return is_good && twice.is_within(polygon_error / 2);
  }

  using exact_point = rational_point<D, exact_float>;

  TAUT_OUT_OF_LINE void find_corner(polygon_name name, std::size_t p, std::uint64_t e,
                                    exact_point& found) const {
    found = planes.template meet<exact_float>(name.site, polygons.planes_at(name, p, e));
  }

  TAUT_OUT_OF_LINE static scaled_float length_between(const evaluator<true>& by,
                                                      const exact_point& a, const exact_point& b) {
    const auto along = [&](int axis) {
      return by.rounded(product_difference(b.at[axis], a.divisor, a.at[axis], b.divisor));
    };
    return length_of(along(0), along(1)) / (by.rounded(a.divisor) * by.rounded(b.divisor));
  }

  TAUT_OUT_OF_LINE static scaled_float twice_area(const evaluator<true>& by, face_view view,
                                                  const exact_point (&at)[3]) {
    exact_float sum;
    scaled_float divisor = scaled(1);
    TAUT_NO_UNROLL
    for (int k = 0; k < 3; ++k) {
      const exact_point& a = at[(k + 1) % 3];
      const exact_point& b = at[(k + 2) % 3];
      add_product(sum, at[k].divisor,
                  product_difference(a.at[view.u], b.at[view.v], a.at[view.v], b.at[view.u]));
      divisor = divisor * by.rounded(at[k].divisor);
    }
    return by.rounded(sum) / divisor;
  }

  [[nodiscard]] TAUT_OUT_OF_LINE polygon_measure<D> from_planes(const evaluator<true>& by,
                                                                polygon_name name, face_view view,
                                                                std::size_t p) const {
    const std::uint64_t begin = polygons.offsets[p];
    const std::uint64_t end = polygons.offsets[p + 1];
    exact_point at[3];
    find_corner(name, p, begin, at[0]);
    at[1] = at[0];
    scaled_float twice;
    scaled_float moment[D];
    for (std::uint64_t e = begin + 1; e <= end; ++e, at[1] = at[2]) {
      find_corner(name, p, e == end ? begin : e, at[2]);
      if constexpr (D == 2) {
        lengths[e - 1] = length_between(by, at[1], at[2]).rounded();
      }
      if (e > begin + 1 && e < end) {
        const scaled_float triangle = twice_area(by, view, at);
        twice = twice + triangle;
        for (int axis = 0; axis < D; ++axis) {
          const auto of = [&](std::uint64_t corner) {
            return scaled(polygons.vertices[polygons.corners[corner]].high[axis]);
          };
          moment[axis] = moment[axis] + (triangle * (of(begin) + of(e - 1) + of(e)));
        }
      }
    }
    polygon_measure<D> found{twice.value.high * view.stretch, {}, twice.exponent - 1};
    for (int axis = 0; axis < D; ++axis) {
      found.centroid[axis] = (moment[axis] / (twice * scaled(3))).rounded();
    }
    return found;
  }
};

/// A cell in space is the cones from one point over its faces. That is its site, unless the terms
/// then cancel; and else one of its corners.
struct solid_step {
  dual_planes<3> planes;
  polygon_list<3> polygons;
  const polygon_measure<3>* faces;
  const std::uint64_t* offsets;
  const std::int32_t* neighbours;
  const std::int32_t* rings;
  double* face_sizes;
  double* volumes;
  double* centroids;

  TAUT_INLINE bool assume_plain() { return planes.sites.assume_plain(); }

  TAUT_INLINE void operator()(evaluator<false>& by, std::size_t site) const {
    ball thrice;
    double apex[3];
    double moment[3] = {};
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < 3; ++axis) {
      apex[axis] = planes.sites.coordinate<ball>(site, axis).value();
    }
    for (std::uint64_t f = offsets[site]; f < offsets[site + 1]; ++f) {
      const polygon_measure<3> face = faces[ring_of(f)];
      const dual_plane<3, ball> plane = planes.plane<ball>(site, neighbours[f]);
      const ball square = inner_product(plane.normal, plane.normal);
      const double factor = face.area / std::sqrt(square.value());
      const ball cone = plane.reach * ball{factor, 1.5 * polygon_error * factor};
      by.is_open = by.is_open || face.exponent != 0 || !square.is_within(polygon_error / 2);
      thrice = thrice + cone;
      face_sizes[f] = face.rounded();
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < 3; ++axis) {
        moment[axis] += cone.value() * (face.centroid[axis] - apex[axis]);
      }
    }
    bool is_good = thrice.is_within(volume_error) && thrice.value() > 0x1p-500;
    volumes[site] = thrice.value() / 3;
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < 3; ++axis) {
      const double at = apex[axis] + (0.75 * moment[axis] / thrice.value());
      centroids[(3 * site) + axis] = offsets[site] == offsets[site + 1] ? NAN : at;
      is_good = is_good && is_finite(at);
    }
    by.is_open = offsets[site] != offsets[site + 1] && (by.is_open || !is_good);
  }

  TAUT_INLINE void operator()(evaluator<true>& by, std::size_t site) const {
    const std::size_t p = ring_of(offsets[site]);
    const std::uint64_t corner = polygons.offsets[p];
    const plane_set<3> names = polygons.planes_at({0, neighbours[offsets[site]]}, p, corner);
    const scaled_float divisor =
        by.value_of([&]<class Num>(const Num& /*kind*/) { return planes.turn<Num>(site, names); });
    scaled_float thrice;
    scaled_float moment[3];
    for (std::uint64_t f = offsets[site]; f < offsets[site + 1]; ++f) {
      const scaled_float excess = by.value_of([&]<class Num>(const Num& /*kind*/) {
        return planes.excess(site, planes.meet<Num>(site, names), neighbours[f]);
      });
      const scaled_float square = by.value_of([&]<class Num>(const Num& /*kind*/) {
        Num normal[3];
        planes.read_normal(site, neighbours[f], normal);
        return inner_product(normal, normal);
      });
      const polygon_measure<3>& face = faces[ring_of(f)];
      const scaled_float cone = scaled_float::of({face.area, 0}, face.exponent) * -excess /
                                (divisor * square_root(square));
      thrice = thrice + cone;
      for (int axis = 0; axis < 3; ++axis) {
        moment[axis] = moment[axis] + (cone * scaled(face.centroid[axis]));
      }
    }
    volumes[site] = (thrice / scaled(3)).rounded();
    for (int axis = 0; axis < 3; ++axis) {
      centroids[(3 * site) + axis] =
          (0.75 * (moment[axis] / thrice).rounded()) +
          (0.25 * polygons.vertices[polygons.corners[corner]].high[axis]);
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE std::size_t ring_of(std::uint64_t f) const {
    return rings[f] < 0 ? ~rings[f] : rings[f];
  }
};

}  // namespace taut::detail
