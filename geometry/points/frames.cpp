// The coordinates that a frame gives stored numbers: exactly, as wide integers, and rounded.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>
#include <string>

#include <taut/arith/detail/host_limbs.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/length_unit.hpp>

namespace taut {
namespace detail {
namespace {

/// +-size * 2^exponent, with an odd size.
struct binary_term {
  uint128 size;
  int exponent;
  bool negative;

  [[nodiscard]] int top() const {
    const auto high = static_cast<std::uint64_t>(size >> limb_bits);
    return exponent +
           (high != 0 ? limb_bits + bit_width(high) : bit_width(static_cast<std::uint64_t>(size)));
  }

  /// sum += this / 2^unit, which must be whole, modulo what the limbs hold.
  void add_to(std::span<std::uint64_t> sum, int unit) const {
    uint128 carry = negative ? 1 : 0;
    for (int shift = exponent - unit; std::uint64_t& limb : sum) {
      std::uint64_t part = 0;
      if (shift > -2 * limb_bits && shift < limb_bits) {
        part = static_cast<std::uint64_t>(shift < 0 ? size >> -shift : size << shift);
      }
      carry += uint128{limb} + (negative ? ~part : part);
      limb = static_cast<std::uint64_t>(carry);
      carry >>= limb_bits;
      shift -= limb_bits;
    }
  }
};

/// visit(term) for some terms whose sum is a finite coordinate, but for its power of ten.
template <class Visit>
void for_each_term(const any_host_points& points, std::size_t row, int axis, Visit visit) {
  const auto product = [&](std::uint64_t size, int exponent, bool negative, dyadic factor) {
    if (size != 0 && factor.mantissa != 0) {
      const int zeros = std::countr_zero(size);
      factor = trimmed(factor);
      visit(binary_term{uint128{size >> zeros} * magnitude(factor.mantissa),
                        exponent + zeros + factor.exponent + points.frame.twos,
                        negative != (factor.mantissa < 0)});
    }
  };
  const dyadic scale = decode(points.frame.scale[axis]);
  product(1, 0, false, decode(points.frame.offset[axis]));
  if (dyadic stored{}; !points.is_wide()) {
    points.read_exactly(row, axis, stored);
    product(magnitude(stored.mantissa), stored.exponent, stored.mantissa < 0, scale);
    return;
  }
  std::array<std::uint64_t, most_limbs> size;
  std::memcpy(size.data(), points.address(row, axis), points.coordinate_bytes());
  const bool negative = strip_sign(std::span{size}.first(points.limbs));
  for (int limb = 0; limb < points.limbs; ++limb) {
    product(size[limb], limb_bits * limb, negative, scale);
  }
}

/// The powers of two that some terms reach from and stay below.
struct bit_range {
  int lowest = std::numeric_limits<int>::max();
  int highest = std::numeric_limits<int>::min();

  void include(bit_range other) {
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
  }

  void include(const any_host_points& points, std::size_t row, int axis) {
    // A sum with an offset, or of the products of several limbs, may carry.
    const int carry =
        points.frame.offset[axis] != 0 || (points.is_wide() && points.frame.scale[axis] != 1) ? 1
                                                                                              : 0;
    for_each_term(points, row, axis,
                  [&](const binary_term& term) { include({term.exponent, term.top() + carry}); });
  }

  [[nodiscard]] int unit() const { return lowest > highest ? 0 : lowest; }

  /// With room for a sign.
  [[nodiscard]] int limbs() const {
    return lowest > highest ? 1 : ((highest - lowest) / limb_bits) + 1;
  }
};

/// The cost of a coordinate's terms, as a back end's `weight`.
constexpr std::size_t term_weight = 16;

/// From the leading 64 bits, of which the last also tells whether any below them is set. So the
/// only rounding that counts is that to a double.
double nearest_by_terms(const any_host_points& points, std::size_t row, int axis) {
  bit_range range;
  range.include(points, row, axis);
  thread_local std::vector<std::uint64_t> sum;
  sum.assign(range.limbs(), 0);
  for_each_term(points, row, axis,
                [&](const binary_term& term) { term.add_to(sum, range.unit()); });
  const bool negative = strip_sign(sum);
  while (sum.size() > 1 && sum.back() == 0) {
    sum.pop_back();
  }
  const int below = static_cast<int>(sum.size()) - 2;
  const int spare = std::countl_zero(sum.back()) % limb_bits;
  const uint128 lead = ((uint128{sum.back()} << limb_bits) | (below < 0 ? 0 : sum[below])) << spare;
  const bool inexact = static_cast<std::uint64_t>(lead) != 0 ||
                       std::any_of(sum.begin(), sum.begin() + std::max(below, 0),
                                   [](std::uint64_t limb) { return limb != 0; });
  const auto size =
      static_cast<long double>(static_cast<std::uint64_t>(lead >> limb_bits) | (inexact ? 1 : 0));
  const int exponent = range.unit() + (limb_bits * (below + 1)) - spare;
  return length_unit{.tens = points.frame.tens}.measure(1, negative ? -size : size, exponent);
}

void write_nearest(cpu_backend& host, const any_host_points& points, double* target) {
  const coordinate_frame& frame = points.frame;
  const auto write = [&](auto nearest) {
    host.for_each(points.size, [&](std::size_t i) {
      for (int axis = 0; axis < points.dimension; ++axis) {
        target[(i * points.dimension) + axis] = nearest(i, axis);
      }
    });
  };
  const bool plain = frame.is_plain();
  const bool fused = points.fits_doubles() && frame.twos == 0 && frame.tens == 0;
  if (points.is_wide()) {
    write([&](std::size_t i, int axis) { return nearest_by_terms(points, i, axis); });
    return;
  }
  with_coordinate_type(points.type, [&]<class T>(T /*number*/) {
    write([&](std::size_t i, int axis) {
      const auto stored = static_cast<double>(points.at<T>(i, axis));
      if (plain || !is_finite(stored)) {
        return stored;
      }
      return fused ? std::fma(stored, frame.scale[axis], frame.offset[axis])
                   : nearest_by_terms(points, i, axis);
    });
  });
}

/// The parts that have points, or else the first. Throws invalid_input unless they can be joined.
std::vector<any_host_points> filled_parts(std::span<const any_host_points> parts) {
  std::vector<any_host_points> filled;
  std::ranges::copy_if(parts, std::back_inserter(filled),
                       [](const auto& part) { return part.size != 0; });
  for (const any_host_points& part : filled) {
    if (part.dimension != filled[0].dimension || part.frame.tens != filled[0].frame.tens) {
      throw invalid_input{
          "points that differ in their dimension or their power of ten cannot be joined"};
    }
  }
  if (filled.empty()) {
    filled.push_back(parts.empty() ? any_host_points{} : parts[0]);
  }
  return filled;
}

/// Makes room for all the parts' points, and calls write(part, its first value) for each.
template <class T, class Write>
void fill_by_part(point_buffer& all, std::span<const any_host_points> parts, Write write) {
  const std::size_t step = static_cast<std::size_t>(all.dimension) * all.limbs;
  std::size_t count = 0;
  for (const any_host_points& part : parts) {
    count += part.size;
  }
  T* target = all.values.emplace<std::vector<T>>(make_vector<T>(count * step)).data();
  for (const any_host_points& part : parts) {
    write(part, target);
    target += part.size * step;
  }
}

}  // namespace

point_buffer as_wide(cpu& executor, std::span<const any_host_points> parts) {
  cpu_backend& host = host_of(executor);
  const std::vector<any_host_points> filled = filled_parts(parts);
  bit_range range;
  std::mutex guard;
  for (std::size_t first = 0; const any_host_points& part : filled) {
    require_each(host, part.is_floating() ? part.size : 0, is_finite_point{part},
                 [&](std::uint64_t i) { throw_non_finite("concatenate", "point", first + i); });
    first += part.size;
    const auto survey = [&](std::size_t begin, std::size_t end) {
      bit_range own;
      for (std::size_t i = begin * part.dimension; i < end * part.dimension; ++i) {
        own.include(part, i / part.dimension, static_cast<int>(i % part.dimension));
      }
      const std::scoped_lock lock{guard};
      range.include(own);
    };
    host.for_each_range(part.size, survey, term_weight);
  }
  if (range.limbs() > most_limbs) {
    throw overflow_error{"the coordinates span " + std::to_string(range.highest - range.lowest) +
                         " bits, and may have " + std::to_string(max_coordinate_bits)};
  }
  point_buffer all{
      filled[0].dimension, {.twos = range.unit(), .tens = filled[0].frame.tens}, {}, range.limbs()};
  fill_by_part<std::uint64_t>(all, filled, [&](const any_host_points& part, std::uint64_t* target) {
    const auto write = [&](std::size_t i) {
      for (int axis = 0; axis < part.dimension; ++axis) {
        const std::span sum{target + (((i * part.dimension) + axis) * all.limbs),
                            static_cast<std::size_t>(all.limbs)};
        for_each_term(part, i, axis,
                      [&](const binary_term& term) { term.add_to(sum, range.unit()); });
      }
    };
    host.for_each(part.size, write, term_weight);
  });
  return all;
}

}  // namespace detail

point_buffer concatenate(any_executor executor, std::span<const any_host_points> parts) {
  using namespace detail;
  return host_call("concatenate", [&] {
    cpu_backend& host = host_of(executor);
    const std::vector<any_host_points> filled = filled_parts(parts);
    const any_host_points& first = filled[0];
    point_buffer all{.dimension = first.dimension};
    const auto is_like = [&](const any_host_points& part) {
      return part.type == first.type && part.limbs == first.limbs && part.frame == first.frame;
    };
    const auto copy = [&]<class T>(T /*number*/) {
      fill_by_part<T>(all, filled, [&](const any_host_points& part, T* target) {
        auto* const bytes = reinterpret_cast<std::byte*>(target);
        host.for_each(part.size,
                      [&](std::size_t i) { part.copy_point(i, bytes + (i * part.point_bytes())); });
      });
    };
    if (std::ranges::all_of(filled, is_like)) {
      all.frame = first.frame;
      all.limbs = first.limbs;
      first.is_wide() ? copy(std::uint64_t{}) : with_coordinate_type(first.type, copy);
    } else if (std::ranges::all_of(filled, [](const auto& part) {
                 return part.fits_doubles() && part.frame.is_plain();
               })) {
      fill_by_part<double>(all, filled, [&](const any_host_points& part, double* target) {
        write_nearest(host, part, target);
      });
    } else {
      all = as_wide(executor.host(), filled);
    }
    return all;
  });
}

std::vector<double> nearest_doubles(any_executor executor, any_host_points points) {
  return detail::host_call("nearest_doubles", [&] {
    auto nearest = detail::make_vector<double>(points.size * points.dimension);
    detail::write_nearest(detail::host_of(executor), points, nearest.data());
    return nearest;
  });
}

}  // namespace taut
