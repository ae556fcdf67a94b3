// The public calls that locate and interpolate.
#include <taut/geometry/interpolate.hpp>

#include <cmath>
#include <string>

#include <taut/geometry/interpolate/detail/interpolate_call.hpp>
#include <taut/geometry/interpolate/detail/mix_call.hpp>
#include <taut/geometry/interpolate/detail/repeats_call.hpp>

namespace taut {
namespace detail {

device_locations to_device(gpu& executor, const locations& found) {
  return {{executor, found.simplices},
          {{executor, found.corners.values}, found.corners.width},
          {executor, found.weights},
          found.points};
}

namespace {

using giving = interpolate_call::giving;

void require_values(const char* name, std::size_t points, std::size_t values) {
  if (points == 0 ? values != 0 : values == 0 || values % points != 0) {
    throw invalid_input{name + (": there are " + std::to_string(points)) + " points, but " +
                        std::to_string(values) + " values"};
  }
}

void require_options(const interpolate_call& asked, int tens) {
  const auto require = [&](bool holds, const char* otherwise) {
    if (!holds) {
      throw invalid_input{asked.name + std::string{": "} + otherwise};
    }
  };
  const raster& cells = asked.cells;
  require(asked.options.max_edge >= 0, "the longest edge must be 0 or more");
  require(asked.options.method != interpolation::natural || asked.queries.points.dimension == 2,
          "natural neighbours are for 2D points");
  require(tens == 0 || std::isinf(asked.options.max_edge),
          "with a longest edge, the points' frame may have no power of ten");
  const point2<double> first = cells.centre(0, 0);
  const point2<double> last = cells.centre(cells.columns, cells.rows);
  require(cells.step > 0 && std::isfinite((0 * first.x * first.y) + (0 * last.x * last.y)),
          "a raster needs a positive step, and finite cells");
  if (static_cast<double>(cells.columns) * static_cast<double>(cells.rows) > 0x1p40) {
    throw_too_large("cells", std::size_t{1} << 40);
  }
}

/// A power of ten that points and queries share changes no weight.
template <memory_space Space>
any_points<Space> without_tens(any_points<Space> points) {
  points.frame.tens = 0;
  return points;
}

template <memory_space Space>
basic_locations<Space> answers(executor_for<Space> executor, const any_points<Space>& points,
                               any_simplices<Space> mesh, const any_points<Space>& queries,
                               giving wanted, std::span<const double> values = {},
                               const interpolation_options& options = {},
                               const raster& cells = {}) {
  const char* const name = interpolate_call::name_for(wanted);
  return host_call([&] {
    const bool is_nearest = options.method == interpolation::nearest;
    if (is_nearest && std::isinf(options.max_edge)) {
      mesh = {{}, {}, 0, points.size};
    }
    interpolate_call asked{mesh_input::of(name, without_tens(points), mesh),
                           site_reader::of(name, queries, without_tens(queries).frame),
                           wanted,
                           options,
                           cells.columns != 0 && cells.rows != 0 ? cells : raster{cells.step},
                           {mesh.walls.data(), mesh.walls.size()}};
    require_as_many(name, points.dimension, "coordinates to a point", queries.dimension,
                    "to a query");
    if (points.frame.tens != queries.frame.tens) {
      throw invalid_input{name +
                          std::string{": the points' and the queries' powers of ten differ"}};
    }
    if (!mesh.walls.empty()) {
      require_as_many(name, asked.input.rows.count, "simplices", mesh.walls.size(), "with walls");
    }
    if (wanted == giving::values) {
      require_values(name, points.size, values.size());
    }
    require_options(asked, points.frame.tens);
    asked.values = values;
    const point_image<Space> sites =
        order_image<Space>(executor, is_nearest ? points : points.slice(0, 0));
    const point_image<Space> sought = order_image<Space>(executor, queries);
    asked.site_keys = is_nearest ? sites.points : asked.site_keys;
    asked.query_keys = sought.points;
    try {
      return perform<Space>(executor, asked);
    } catch (const exceeds_device&) {
      const auto copy = [&](point_array& own) {
        point_buffer fetched = fetch<Space>(executor, any_points<Space>{own});
        own = fetched.view();
        return fetched;
      };
      const std::array held{copy(asked.queries.points), copy(asked.query_keys),
                            copy(asked.site_keys)};
      const auto walls = fetch_array<Space>(executor, asked.walls);
      const auto own_values = fetch_array<Space>(executor, asked.values);
      asked.walls = walls;
      asked.values = own_values;
      return perform_on_cores<Space>(executor, asked);
    }
  });
}

template <memory_space Space>
array_in<Space, double> mixed_values(executor_for<Space> executor,
                                     const any_locations<Space>& where,
                                     std::span<const double> values) {
  return host_call([&] {
    require_values(mix_call::name, where.points, values.size());
    require_as_many(mix_call::name, where.corners.size(), "corners", where.weights.size(),
                    "weights");
    if (where.width < 1 || where.corners.size() % where.width != 0) {
      throw invalid_input{"interpolate: the corners must make whole rows"};
    }
    return perform<Space>(executor, mix_call{{where.corners.data(), where.corners.size()},
                                             {where.weights.data(), where.weights.size()},
                                             static_cast<std::size_t>(where.width),
                                             where.points,
                                             values});
  });
}

template <memory_space Space>
array_in<Space, double> merged_values(executor_for<Space> executor, const any_points<Space>& points,
                                      std::span<const double> values, repeat_rule rule) {
  return host_call([&] {
    require_geometric(repeats_call::name, points);
    require_values(repeats_call::name, points.size, values.size());
    const point_image<Space> keys =
        order_image<Space>(executor, rule == repeat_rule::first ? points.slice(0, 0) : points);
    return perform<Space>(executor, repeats_call{keys.points, values, rule});
  });
}

std::span<const double> addresses(device_span<const double> values) {
  return {values.data(), values.size()};
}

}  // namespace
}  // namespace detail

std::vector<std::int32_t> find_simplices(any_executor executor, any_host_points points,
                                         any_simplices<memory_space::host> mesh,
                                         any_host_points queries) {
  return detail::answers(executor, points, mesh, queries, detail::giving::simplices).simplices;
}

device_buffer<std::int32_t> find_simplices(gpu& executor, any_device_points points,
                                           any_simplices<memory_space::device> mesh,
                                           any_device_points queries) {
  return detail::answers(executor, points, mesh, queries, detail::giving::simplices).simplices;
}

locations locate(any_executor executor, any_host_points points,
                 any_simplices<memory_space::host> mesh, any_host_points queries) {
  return detail::answers(executor, points, mesh, queries, detail::giving::weights);
}

device_locations locate(gpu& executor, any_device_points points,
                        any_simplices<memory_space::device> mesh, any_device_points queries) {
  return detail::answers(executor, points, mesh, queries, detail::giving::weights);
}

std::vector<double> interpolate(any_executor executor, any_locations<memory_space::host> where,
                                std::span<const double> values) {
  return detail::mixed_values(executor, where, values);
}

device_buffer<double> interpolate(gpu& executor, any_locations<memory_space::device> where,
                                  device_span<const double> values) {
  return detail::mixed_values(executor, where, detail::addresses(values));
}

std::vector<double> interpolate(any_executor executor, any_host_points points,
                                any_simplices<memory_space::host> mesh,
                                std::span<const double> values, any_host_points queries,
                                const interpolation_options& options) {
  return detail::answers(executor, points, mesh, queries, detail::giving::values, values, options)
      .weights;
}

device_buffer<double> interpolate(gpu& executor, any_device_points points,
                                  any_simplices<memory_space::device> mesh,
                                  device_span<const double> values, any_device_points queries,
                                  const interpolation_options& options) {
  return detail::answers(executor, points, mesh, queries, detail::giving::values,
                         detail::addresses(values), options)
      .weights;
}

std::vector<double> interpolate(any_executor executor, any_host_points points,
                                any_simplices<memory_space::host> mesh,
                                std::span<const double> values, const raster& cells,
                                const interpolation_options& options) {
  return detail::answers(executor, points, mesh, {}, detail::giving::values, values, options, cells)
      .weights;
}

device_buffer<double> interpolate(gpu& executor, any_device_points points,
                                  any_simplices<memory_space::device> mesh,
                                  device_span<const double> values, const raster& cells,
                                  const interpolation_options& options) {
  return detail::answers(executor, points, mesh, {}, detail::giving::values,
                         detail::addresses(values), options, cells)
      .weights;
}

std::vector<double> merge_repeats(any_executor executor, any_host_points points,
                                  std::span<const double> values, repeat_rule rule) {
  return detail::merged_values(executor, points, values, rule);
}

device_buffer<double> merge_repeats(gpu& executor, any_device_points points,
                                    device_span<const double> values, repeat_rule rule) {
  return detail::merged_values(executor, points, detail::addresses(values), rule);
}

}  // namespace taut
