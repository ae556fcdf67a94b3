#include "io/points/long_integers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

#include <fmt/core.h>

#include <taut/arith/decimal.hpp>

#include "io/points/point_stream.hpp"

namespace taut::io {

std::string long_integer_in(std::string_view spelling, double nearest) {
  if (std::fabs(nearest) < first_long_integer || !std::isfinite(nearest)) {
    return {};
  }
  spelling.remove_prefix(std::min(spelling.find_first_not_of("+-0"), spelling.size()));
  const std::string_view digits = spelling.substr(0, spelling.find_first_not_of("0123456789"));
  const std::string_view rest = spelling.substr(digits.size());
  if (digits.empty() || rest.find_first_not_of(".0") != std::string_view::npos ||
      digits == fmt::format("{:.0f}", std::fabs(nearest))) {
    return {};
  }
  return (nearest < 0 ? "-" : "") + std::string{digits};
}

void restore_long_integers(const std::vector<long_integer>& integers, point_buffer& points) {
  if (integers.empty()) {
    return;
  }
  const point_buffer doubles{.dimension = 1, .values = std::move(points.values)};
  const auto& values = std::get<std::vector<double>>(doubles.values);
  if (std::ranges::all_of(values, [](double value) {
        return value == std::floor(value) && std::fabs(value) < 0x1p63;
      })) {
    std::vector<std::int64_t> whole(values.begin(), values.end());
    for (const auto& [place, digits] : integers) {
      whole[place] = std::stoll(digits);
    }
    points.values = std::move(whole);
    return;
  }

  point_buffer exact{.dimension = 1};
  for (const long_integer& integer : integers) {
    exact.limbs = std::max(exact.limbs, ((std::ilogb(values[integer.place]) + 1) / 64) + 1);
  }
  std::vector<std::uint64_t>& limbs = exact.values_as<std::uint64_t>();
  limbs.resize(integers.size() * exact.limbs);
  std::vector<std::uint64_t> order(values.size());
  std::iota(order.begin(), order.end(), std::uint64_t{0});
  for (std::size_t k = 0; k < integers.size(); ++k) {
    std::ignore = parse_decimal(integers[k].digits, 0,
                                std::span{limbs}.subspan(k * exact.limbs, exact.limbs));
    order[integers[k].place] = values.size() + k;
  }
  const int dimension = points.dimension;
  cpu& alone = this_thread_alone();
  points = gather(alone, concatenate(alone, std::array{doubles.view(), exact.view()}), order);
  points.dimension = dimension;
}

}  // namespace taut::io
