// The hulls' planes, areas and volumes. No term is negative, so each needs only its leading bits.
// They are added as integers, so every back end gives the same bits.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/geometry/hull3/detail/facets.hpp>
#include <taut/geometry/hull3/detail/triangle_measures.hpp>

namespace taut::detail {

struct triangle_terms {
  std::int64_t mantissa[2];  ///< Of twice the area, and six times the volume.
  int exponent[2];

  /// In place of the first exponent, until the host has found them.
  static constexpr int exact_wanted = 1 << 30;
};

/// A group's sum of one kind of term.
struct term_sum {
  static constexpr int bias = 1 << 20;
  static constexpr int term_bits = 96;

  std::uint32_t top;       ///< The terms are below 2^(top - bias).
  std::uint64_t parts[4];  ///< 32 bits apart, with room for the carries.

  [[nodiscard]] TAUT_INLINE int unit() const { return static_cast<int>(top) - bias - term_bits; }

  TAUT_INLINE void add(uint128 count) {
    for (int k = 0; k < 4 && count != 0; ++k, count >>= 32) {
      atomic_add(parts[k], static_cast<std::uint32_t>(count));
    }
  }

  /// The sum, over `divisor` and times `scale`.
  [[nodiscard]] TAUT_INLINE double total(unsigned divisor, unit_power scale) const {
    uint128 count = 0;
    for (int k = 0; k < 4; ++k) {
      count += uint128{parts[k]} << (32 * k);
    }
    const dyadic lead = leading_bits(static_cast<int128>(count / divisor), unit() + scale.exponent);
    return std::ldexp(static_cast<double>(lead.mantissa) * scale.factor, lead.exponent);
  }
};

struct measuring {
  /// Triangles that one thread adds up before it touches a group's sums.
  static constexpr std::size_t run = 16;

  point_format format;
  const mesh_point* coordinates;
  const fan_triangle* fans;
  std::size_t count;
  hull3_part* parts;
  plane* planes;
  triangle_terms* terms;
  term_sum* sums;     ///< Two for each group.
  unit_power length;  ///< The unit of wide points.

  /// With the first vertex of its hull.
  [[nodiscard]] TAUT_INLINE tetrahedron over(std::size_t t) const {
    const mesh_index apex = fans[parts[fans[t].group].triangles.begin].corner[0];
    const mesh_index* const corner = fans[t].corner;
    return {{coordinates[corner[0]], coordinates[corner[1]], coordinates[corner[2]],
             coordinates[apex]}};
  }

  TAUT_INLINE void estimate(std::size_t t) const {
    triangle_measures found;
    const bool is_right =
        measure_quickly(format, over(t), parts[fans[t].group].dimension == 2, found);
    if (format.is_wide()) {
      found.facing.offset = std::ldexp(found.facing.offset * length.factor, length.exponent);
    }
    if (is_right) {
      record(t, found);
    } else {
      terms[t].exponent[0] = triangle_terms::exact_wanted;
    }
  }

  TAUT_INLINE void record(std::size_t t, const triangle_measures& found) const {
    if (fans[t].facet != nowhere) {
      planes[fans[t].facet] = found.facing;
    }
    for (int kind = 0; kind < 2; ++kind) {
      const dyadic term = kind == 0 ? found.twice_area : found.six_volumes;
      terms[t].mantissa[kind] = term.mantissa;
      terms[t].exponent[kind] = term.exponent;
      if (term.mantissa != 0) {
        contested_max(sum_of(t, kind).top, bit_width(term) + term_sum::bias);
      }
    }
  }

  TAUT_INLINE void add_run(std::size_t first, int kind) const {
    const std::size_t end = detail::min(first + run, count);
    uint128 total = 0;
    for (std::size_t t = first; t < end; ++t) {
      const uint128 size = magnitude(terms[t].mantissa[kind]);
      const int shift = clamp(terms[t].exponent[kind] - sum_of(t, kind).unit(), -127, 127);
      total += shift < 0 ? size >> -shift : size << shift;
      if (t + 1 == end || fans[t + 1].group != fans[t].group) {
        sum_of(t, kind).add(total);
        total = 0;
      }
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE term_sum& sum_of(std::size_t t, int kind) const {
    return sums[(std::size_t{2} * fans[t].group) + kind];
  }
};

struct wants_exact {
  const triangle_terms* terms;

  TAUT_INLINE bool operator()(std::size_t t) const {
    return terms[t].exponent[0] == triangle_terms::exact_wanted;
  }
};

/// Slivers, extreme exponents and very wide coordinates go to the host.
template <backend Backend>
void measure_the_rest(Backend& backend, cpu_backend& host, const measuring& steps,
                      length_unit unit) {
  const selection rest = select(backend, steps.count, wants_exact{steps.terms});
  if (rest.size == 0) {
    return;
  }
  const auto gathered = allocate<tetrahedron>(backend, rest.size);
  tetrahedron* const questions = gathered.data();
  for_each_member(backend, rest, [=] TAUT_LAMBDA(std::size_t t, std::uint64_t k) {
    questions[k] = steps.over(t);
  });
  std::vector<triangle_measures> found(rest.size);
  measure_exactly(host, steps.format, download(backend, gathered), found, unit);
  const scratch<triangle_measures> sent = upload(backend, found);
  const triangle_measures* const answers = sent.data();
  for_each_member(backend, rest,
                  [=] TAUT_LAMBDA(std::size_t t, std::uint64_t k) { steps.record(t, answers[k]); });
}

template <backend Backend>
void measure_hulls(Backend& backend, cpu_backend& host, const mesh_points& points,
                   std::size_t groups, const scratch<fan_triangle>& fans, hull3_part* parts,
                   plane* planes, length_unit unit) {
  const auto terms = allocate<triangle_terms>(backend, fans.size());
  const auto sums = allocate_zeroed<term_sum>(backend, 2 * groups);
  const measuring steps{points.format, points.coordinates.data(),
                        fans.data(),   fans.size(),
                        parts,         planes,
                        terms.data(),  sums.data(),
                        unit.power(1)};
  backend.for_each(fans.size(), [=] TAUT_LAMBDA(std::size_t t) { steps.estimate(t); }, test_weight);
  measure_the_rest(backend, host, steps, unit);
  const auto add = [=] TAUT_LAMBDA(std::size_t k) {
    steps.add_run(k / 2 * measuring::run, static_cast<int>(k % 2));
  };
  backend.for_each(2 * divide_up(fans.size(), measuring::run), add, measuring::run);
  const unit_power square = unit.power(2);
  const unit_power cube = unit.power(3);
  backend.for_each(groups, [=] TAUT_LAMBDA(std::size_t g) {
    parts[g].area = steps.sums[2 * g].total(2, square);
    parts[g].volume = steps.sums[(2 * g) + 1].total(6, cube);
  });
}

}  // namespace taut::detail
