// Copies of some of the input's points, in the order in which they came.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/geometry/hull3/detail/sites.hpp>
#include <taut/geometry/pipeline/detail/groups.hpp>
#include <taut/geometry/pipeline/detail/point_reader.hpp>

namespace taut::detail {

/// Positions and triangles are numbered in 32 bits.
constexpr std::size_t most_sites = 0xffff'0000;

[[noreturn]] inline void throw_too_large(const char* what, std::size_t limit) {
  throw out_of_memory{"a 3D hull can work on at most " + std::to_string(limit) + " " + what +
                      " at a time"};
}

/// For a GPU: wide sites point into host memory.
inline void require_narrow(const char* call, const point_layout& points) {
  if (points.kind == coordinate_kind::wide) {
    throw invalid_input{std::string{call} + ": wide 3D coordinates need the cpu executor"};
  }
}

struct site_list {
  site_format format;
  scratch<site> sites;
  scratch<std::uint64_t> indices;  ///< In the input. Ascending within each group.

  [[nodiscard]] std::size_t size() const { return sites.size(); }

  /// The sites as points. Requires some, and not wide ones.
  [[nodiscard]] point_layout layout() const {
    point_layout points;
    points.kind = format.kind;
    return points.copies_at(sites.data(), size(), 3);
  }
};

/// Copies a row of `points` into a list, and reports its index if it is not finite.
struct site_copier {
  point_layout points;
  const std::uint64_t* origins;  ///< Each row's index in the input; null if it is the input.
  site_format format;
  site* sites;
  std::uint64_t* indices;
  first_index* fault;

  TAUT_INLINE void operator()(std::size_t row, std::size_t place) const {
    sites[place] = read_site(points, row);
    indices[place] = origins != nullptr ? origins[row] : row;
    if (!format.is_finite(sites[place])) {
      fault->report(indices[place]);
    }
  }
};

/// A list of `count` sites, which fill(site_copier) supplies. Throws invalid_input for NaN and
/// infinity.
template <backend Backend, class Fill>
site_list make_sites(Backend& backend, const char* call, const point_layout& points,
                     const std::uint64_t* origins, std::size_t count, Fill fill) {
  if (count > most_sites) {
    throw_too_large("points near its boundary", most_sites);
  }
  site_list list{site_format::of(call, points), allocate<site>(backend, count),
                 allocate<std::uint64_t>(backend, count)};
  const fault_watch watch{backend};
  fill(site_copier{points, origins, list.format, list.sites.data(), list.indices.data(),
                   watch.get()});
  watch.check([&](std::uint64_t index) { throw_non_finite(call, "point", index); });
  return list;
}

struct listed_copier {
  site_copier copy;
  const std::uint64_t* rows;

  TAUT_INLINE void operator()(std::size_t k) const { copy(rows != nullptr ? rows[k] : k, k); }
};

/// The points at `count` rows, or with null the first `count`.
template <backend Backend>
site_list gather_sites(Backend& backend, const char* call, const point_layout& points,
                       const std::uint64_t* rows, std::size_t count) {
  return make_sites(backend, call, points, nullptr, count, [&](const site_copier& copy) {
    backend.for_each(count, listed_copier{copy, rows});
  });
}

}  // namespace taut::detail
