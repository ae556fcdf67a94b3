// Which simplices an alpha shape or a concave hull keeps: label 0 for those, and -1 for the others.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/delaunay/detail/mesh_input.hpp>

namespace taut::detail {

template <int D>
struct alpha_test {
  dual_planes<D> planes;
  simplex_rows rows;
  double radius;
  std::int32_t* labels;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t t) const {
    const auto excess = [&]<class Num>(const Num& /*kind*/) {
      const auto centre = planes.template meet<Num>(rows.corner(t, 0), centre_planes<D>(rows, t));
      const Num reach = Num{radius} * centre.divisor;
      return inner_product(centre.at, centre.at) - (reach * reach);
    };
    labels[t] = is_finite(radius) && by.sign_of(excess) == sign::positive ? -1 : 0;
  }
};

/// The square root of one formula over another, to 2^-40 of itself.
template <class Evaluator, class Dividend, class Divisor>
TAUT_INLINE double root_of_quotient(Evaluator& by, Dividend dividend, Divisor divisor) {
  if constexpr (Evaluator::is_exact) {
    const scaled_float below = by.value_of(divisor);
    return below.is_zero() ? 0 : square_root(by.value_of(dividend) / below).rounded();
  } else {
    const ball above = dividend(ball{});
    const ball below = divisor(ball{});
    by.is_open = !above.is_within(0x1p-41) || !below.is_within(0x1p-41);
    return std::sqrt(above.value()) / std::sqrt(below.value());
  }
}

template <int D>
struct circumradius_step {
  dual_planes<D> planes;
  simplex_rows rows;
  double* radii;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t t) const {
    const std::int32_t site = rows.corner(t, 0);
    radii[t] = root_of_quotient(
        by,
        [&]<class Num>(const Num& /*kind*/) {
          const auto centre = planes.template meet<Num>(site, centre_planes<D>(rows, t));
          return inner_product(centre.at, centre.at);
        },
        [&]<class Num>(const Num& /*kind*/) {
          const Num turn = planes.template turn<Num>(site, centre_planes<D>(rows, t));
          return turn * turn;
        });
  }
};

/// Of doubles that are not negative, by their bits, which order as they do.
struct spacing_tally {
  std::uint64_t covering = 0;    ///< The greatest, over the vertices, of the least radius there.
  std::uint64_t logarithms = 0;  ///< The sum of the radii's upper halves.

  struct joined {
    TAUT_INLINE spacing_tally operator()(spacing_tally a, spacing_tally b) const {
      return {detail::max(a.covering, b.covering), a.logarithms + b.logarithms};
    }
  };

  struct of_item {
    const double* radii;
    const first_index* least;
    simplex_rows rows;

    TAUT_INLINE spacing_tally operator()(std::size_t i) const {
      return {i < rows.points && least[i].found() ? least[i].index() : 0,
              i < rows.count ? bit_cast<std::uint64_t>(radii[i]) >> 32 : 0};
    }
  };
};

/// Of so many simplices; see alpha_shape.
double radius_for(const spacing_tally& tally, std::size_t simplices);

template <int D, backend Backend>
double choose_radius(Backend& backend, const mesh_input& input) {
  const simplex_rows rows = input.rows;
  const auto radius_array = allocate<double>(backend, rows.count);
  const auto least_array = allocate_zeroed<first_index>(backend, rows.points);
  double* const radii = radius_array.data();
  first_index* const least = least_array.data();
  for_each_settled(backend, rows.count, circumradius_step<D>{input.planes<D>(), rows, radii});
  backend.for_each(rows.count * (D + 1), [=] TAUT_LAMBDA(std::size_t k) {
    least[rows.simplices[k]].report(bit_cast<std::uint64_t>(radii[k / (D + 1)]));
  });
  const auto tally = allocate<spacing_tally>(backend, 1);
  backend.reduce(detail::max(rows.count, rows.points), spacing_tally::of_item{radii, least, rows},
                 spacing_tally::joined{}, spacing_tally{}, tally.data());
  return radius_for(backend.read(tally.data()), rows.count);
}

/// Of the edge opposite corner k % 3 of triangle k / 3.
struct edge_length_step {
  site_reader sites;
  simplex_rows rows;
  double* lengths;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t k) const {
    const auto end = [&](std::size_t steps) {
      return rows.corner(k / 3, static_cast<int>((k + steps) % 3));
    };
    const auto square = [&]<class Num>(Num sum) {
      for (int axis = 0; axis < sites.points.dimension; ++axis) {
        const Num step = sites.offset<Num>(end(2), end(1), axis);
        sum = sum + (step * step);
      }
      return sum;
    };
    lengths[k] =
        root_of_quotient(by, square, []<class Num>(const Num& /*kind*/) { return Num{1.0}; });
  }
};

/// On the host; see concave_hull.
std::vector<std::int32_t> peel_triangles(const simplex_rows& rows, std::span<const double> lengths,
                                         double ratio);

template <backend Backend>
scratch<std::int32_t> concave_labels(Backend& backend, const mesh_input& input, double ratio) {
  simplex_rows rows = input.rows;
  const auto lengths = allocate<double>(backend, 3 * rows.count);
  for_each_settled(backend, lengths.size(), edge_length_step{input.sites, rows, lengths.data()});
  std::vector<std::int32_t> simplices(lengths.size());
  std::vector<std::int32_t> neighbours(lengths.size());
  backend.copy_to_host(simplices.data(), rows.simplices, simplices.size());
  backend.copy_to_host(neighbours.data(), rows.neighbours, neighbours.size());
  rows.simplices = simplices.data();
  rows.neighbours = neighbours.data();
  return upload(backend, peel_triangles(rows, download(backend, lengths), ratio));
}

}  // namespace taut::detail
