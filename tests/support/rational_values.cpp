#include "support/rational_values.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "support/fractions.hpp"

namespace taut::testing {
namespace {

using fraction_row = std::vector<fraction>;
using plane_ring = std::vector<std::array<fraction, 2>>;

fraction_row offset_of(std::span<const double> coordinates, std::size_t site,
                       std::span<const double> query) {
  fraction_row to;
  for (std::size_t axis = 0; axis < query.size(); ++axis) {
    to.push_back(fraction{coordinates[(site * query.size()) + axis]} - fraction{query[axis]});
  }
  return to;
}

fraction square_of(const fraction_row& to) {
  fraction sum{0};
  for (const fraction& own : to) {
    sum += own * own;
  }
  return sum;
}

/// What is no nearer to `other` than to `own`, and whether that is less than before.
bool keep_nearer(plane_ring& ring, const fraction_row& own, const fraction_row& other) {
  const fraction reach = (square_of(other) - square_of(own)) / 2;
  const auto excess = [&](const std::array<fraction, 2>& at) {
    return ((other[0] - own[0]) * at[0]) + ((other[1] - own[1]) * at[1]) - reach;
  };
  plane_ring kept;
  bool is_cut = false;
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const auto& next = ring[(k + 1) % ring.size()];
    const fraction here = excess(ring[k]);
    const fraction there = excess(next);
    is_cut = is_cut || here > 0;
    kept.insert(kept.end(), here <= 0 ? 1 : 0, ring[k]);
    if (here.sign() * there.sign() < 0) {
      const fraction share = here / (here - there);
      kept.push_back({ring[k][0] + (share * (next[0] - ring[k][0])),
                      ring[k][1] + (share * (next[1] - ring[k][1]))});
    }
  }
  ring = std::move(kept);
  return is_cut;
}

fraction twice_area(const plane_ring& ring) {
  fraction sum{0};
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const auto& next = ring[(k + 1) % ring.size()];
    sum += (ring[k][0] * next[1]) - (ring[k][1] * next[0]);
  }
  return sum;
}

}  // namespace

std::optional<exact_mix> exact_linear(std::span<const double> coordinates,
                                      std::span<const double> values,
                                      std::span<const std::int32_t> corners,
                                      std::span<const double> query) {
  // The weights sum to 1, and the weighted offsets to 0. Gauss and Jordan solve that.
  const std::size_t width = corners.size();
  std::vector<fraction_row> rows(query.size() + 1, fraction_row(width + 1, fraction{0}));
  rows[0].assign(width + 1, fraction{1});
  for (std::size_t k = 0; k < width; ++k) {
    for (std::size_t axis = 0; const fraction& own : offset_of(coordinates, corners[k], query)) {
      rows[++axis][k] = own;
    }
  }
  for (std::size_t k = 0; k < width; ++k) {
    std::iter_swap(&rows[k], std::find_if(&rows[k], &rows.back(),
                                          [k](const fraction_row& own) { return own[k] != 0; }));
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const fraction factor = r == k ? fraction{0} : rows[r][k] / rows[k][k];
      for (std::size_t column = 0; column <= width; ++column) {
        rows[r][column] = rows[r][column] - (factor * rows[k][column]);
      }
    }
  }
  exact_mix found{};
  fraction sum{0};
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const fraction weight = r < width ? rows[r][width] / rows[r][r] : rows[r][width];
    if (r < width ? weight < 0 : weight != 0) {
      return std::nullopt;
    }
    if (r < width) {
      found.weights.push_back(rounded(weight));
      sum += weight * fraction{values[corners[r]]};
    }
  }
  found.value = rounded(sum);
  return found;
}

std::size_t exact_nearest(std::span<const double> coordinates, std::span<const double> query) {
  fraction_row squares;
  for (std::size_t site = 0; site < coordinates.size() / query.size(); ++site) {
    squares.push_back(square_of(offset_of(coordinates, site, query)));
  }
  return std::ranges::min_element(squares, std::less{}) - squares.begin();
}

std::optional<double> exact_natural(std::span<const double> coordinates,
                                    std::span<const double> values, std::span<const double> query) {
  std::vector<std::pair<fraction_row, double>> sites;
  for (std::size_t site = 0; site < values.size(); ++site) {
    const fraction_row to = offset_of(coordinates, site, query);
    if (std::ranges::none_of(sites, [&](const auto& earlier) { return earlier.first == to; })) {
      sites.emplace_back(to, values[site]);
    }
  }
  // No bounded cell of doubles with like exponents reaches so far.
  const fraction far = fraction{0x1p1000} * fraction{0x1p400};
  plane_ring cell{{-far, -far}, {far, -far}, {far, far}, {-far, far}};
  const fraction_row origin(2, fraction{0});
  std::erase_if(sites, [&](const auto& site) {
    return site.first != origin && !keep_nearer(cell, origin, site.first);
  });
  if (std::ranges::any_of(sites, [&](const auto& site) { return site.first == origin; }) ||
      std::ranges::any_of(cell, [&](const auto& at) {
        return at[0] == far || at[0] == -far || at[1] == far || at[1] == -far;
      })) {
    return std::nullopt;
  }
  fraction sum{0};
  for (const auto& [own, value] : sites) {
    plane_ring taken = cell;
    for (const auto& other : sites) {
      keep_nearer(taken, own, other.first);
    }
    sum += twice_area(taken) * fraction{value};
  }
  return rounded(sum / twice_area(cell));
}

}  // namespace taut::testing
