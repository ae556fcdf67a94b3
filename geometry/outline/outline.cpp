// The public outline calls, and their steps on the host.
#include <taut/geometry/outline.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <queue>
#include <utility>
#include <vector>

#include <taut/geometry/outline/detail/outline_call.hpp>

namespace taut {
namespace detail {

device_outline to_device(gpu& executor, const outline& found) {
  return {{executor, found.offsets},
          {executor, found.ring_offsets},
          {executor, found.indices},
          {executor, found.sizes},
          {executor, found.labels},
          {executor, found.part_of},
          found.radius};
}

// The mean of the radii's bits is near their geometric mean. Four times that is more than the
// widest gap among a billion uniform points.
double radius_for(const spacing_tally& tally, std::size_t simplices) {
  if (simplices == 0) {
    return 0;
  }
  const auto typical = bit_cast<double>(tally.logarithms / simplices << 32);
  const double least =
      std::max(4 * typical, std::nextafter(bit_cast<double>(tally.covering), HUGE_VAL));
  // Rounding to three digits takes off at most a two-hundredth.
  double radius = least * 1.0051;
  std::array<char, 32> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), radius,
                                     std::chars_format::scientific, 2);
  std::from_chars(text.data(), written.ptr, radius);
  return radius;
}

std::vector<std::int32_t> peel_triangles(const simplex_rows& rows, std::span<const double> lengths,
                                         double ratio) {
  std::vector<std::int32_t> labels(rows.count);
  if (ratio == 1 || rows.count == 0) {
    return labels;
  }
  const auto [shortest, longest] = std::ranges::minmax(lengths);
  const double limit = ratio == 0 ? 0 : shortest + (ratio * (longest - shortest));
  std::vector<bool> is_outer(rows.points);
  std::priority_queue<std::pair<double, std::size_t>> edges;
  const auto expose = [&](std::size_t t, int k) {
    is_outer[rows.corner(t, (k + 1) % 3)] = is_outer[rows.corner(t, (k + 2) % 3)] = true;
    if (lengths[(3 * t) + k] >= limit) {
      edges.emplace(lengths[(3 * t) + k], (3 * t) + k);
    }
  };
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (rows.neighbours[i] < 0) {
      expose(i / 3, static_cast<int>(i % 3));
    }
  }
  while (!edges.empty()) {
    const std::size_t edge = edges.top().second;
    edges.pop();
    // To go on past a corner on the outline would lose a point, or cut the polygon in two.
    if (const std::size_t t = edge / 3; !is_outer[rows.simplices[edge]]) {
      labels[t] = -1;
      for (const std::size_t steps : {1, 2}) {
        const std::int32_t next = rows.neighbour(t, static_cast<int>((edge + steps) % 3));
        expose(next, rows.place_facing(next, t));
      }
    }
  }
  return labels;
}

namespace {

template <memory_space Space>
basic_outline<Space> outline_of(executor_for<Space> executor, const any_points<Space>& points,
                                const any_simplices<Space>& mesh, outline_call::by kind,
                                std::optional<double> value,
                                std::span<const std::int32_t> labels = {}) {
  return host_call([&] {
    outline_call asked{mesh_input::of(outline_call::name_for(kind), points, mesh), kind, value};
    if (kind == outline_call::by::radius && !(value.value_or(0) >= 0)) {
      throw invalid_input{"alpha_shape: the radius must be 0 or more"};
    }
    if (kind == outline_call::by::ratio && !(value >= 0.0 && value <= 1.0)) {
      throw invalid_input{"concave_hull: the ratio must be from 0 to 1"};
    }
    if (kind == outline_call::by::ratio && mesh.width == 4) {
      throw invalid_input{"concave_hull: it takes triangles, and alpha_shape takes tetrahedra too"};
    }
    if (kind == outline_call::by::labels) {
      require_as_many("dissolve", asked.input.rows.count, "simplices", labels.size(), "labels");
      asked.input.labels = labels;
    }
    return perform_exactly<Space>(executor, asked);
  });
}

}  // namespace
}  // namespace detail

outline alpha_shape(any_executor executor, any_host_points points,
                    any_simplices<memory_space::host> mesh, std::optional<double> radius) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::radius, radius);
}

device_outline alpha_shape(gpu& executor, any_device_points points,
                           any_simplices<memory_space::device> mesh, std::optional<double> radius) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::radius, radius);
}

outline concave_hull(any_executor executor, any_host_points points,
                     any_simplices<memory_space::host> mesh, double ratio) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::ratio, ratio);
}

device_outline concave_hull(gpu& executor, any_device_points points,
                            any_simplices<memory_space::device> mesh, double ratio) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::ratio, ratio);
}

outline dissolve(any_executor executor, any_host_points points,
                 any_simplices<memory_space::host> mesh, std::span<const std::int32_t> labels) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::labels, {}, labels);
}

device_outline dissolve(gpu& executor, any_device_points points,
                        any_simplices<memory_space::device> mesh,
                        device_span<const std::int32_t> labels) {
  return detail::outline_of(executor, points, mesh, detail::outline_call::by::labels, {},
                            {labels.data(), labels.size()});
}

}  // namespace taut
