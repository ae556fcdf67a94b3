// Values from weights that were kept, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/interpolate/detail/linear.hpp>

namespace taut::detail {

struct mix_call {
  static constexpr const char* name = "interpolate";
  template <memory_space Space>
  using result = array_in<Space, double>;

  std::span<const std::int32_t> corners;
  std::span<const double> weights;
  std::size_t corner_width;
  std::size_t points;
  std::span<const double> values;

  [[nodiscard]] mix_call uploaded(uploader& up) const {
    return {up(corners), up(weights), corner_width, points, up(values)};
  }
};

template <backend Backend>
array_in<Backend::space, double> run(call<Backend>& on, const mix_call& asked) {
  const std::int32_t* const corners = asked.corners.data();
  const double* const weights = asked.weights.data();
  const std::size_t each = asked.corner_width;
  const auto points = static_cast<std::int64_t>(asked.points);
  require_each(
      on.backend, asked.corners.size(),
      [=] TAUT_LAMBDA(std::size_t i) { return corners[i] < points; },
      [&](std::uint64_t i) {
        throw_bad_index(on.name, "query", i / each, on.backend.read(corners + i), points);
      });
  const std::size_t width = points == 0 ? 1 : asked.values.size() / points;
  auto found = on.template make<double>(asked.corners.size() / each * width);
  const value_table values{asked.values.data(), width, found.data()};
  transform(
      on.backend, found.size(), found.data(),
      [=] TAUT_LAMBDA(std::size_t i) {
        double mean = 0;
        double whole = 0;
        for (std::size_t k = i / width * each; k < (i / width * each) + each; ++k) {
          if (corners[k] >= 0 && weights[k] > 0) {
            whole += weights[k];
            mean = mixed(mean, values.at(corners[k], i % width), weights[k] / whole);
          }
        }
        return whole > 0 ? mean : NAN;
      },
      8);
  return found;
}

}  // namespace taut::detail
