// The simplices, weights or values of some queries, on any back end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/geometry/delaunay/detail/mesh_input.hpp>
#include <taut/geometry/interpolate/detail/natural.hpp>
#include <taut/geometry/interpolate/detail/nearest.hpp>
#include <taut/geometry/interpolate/detail/walks.hpp>

namespace taut::detail {

struct interpolate_call {
  template <memory_space Space>
  using result = basic_locations<Space>;  ///< Values take the place of its weights.

  enum class giving : std::uint8_t { simplices, weights, values };

  static const char* name_for(giving wanted) {
    return std::array{"find_simplices", "locate", "interpolate"}.at(static_cast<int>(wanted));
  }

  mesh_input input;
  site_reader queries;
  giving wanted = giving::values;
  interpolation_options options{};
  raster cells{};
  std::span<const std::uint8_t> walls{};
  std::span<const double> values{};
  const char* name = name_for(wanted);
  point_array site_keys = input.sites.points;  ///< Both are an order_image.
  point_array query_keys = queries.points;

  [[nodiscard]] std::size_t count() const { return cells.size() + queries.points.size; }

  [[nodiscard]] interpolate_call uploaded(uploader& up) const {
    interpolate_call copy{input.uploaded(up), queries,   wanted, options, cells,
                          up(walls),          up(values)};
    copy.queries.points = upload(up, queries.points);
    copy.query_keys = query_keys == queries.points ? copy.queries.points : upload(up, query_keys);
    if (site_keys != input.sites.points) {
      copy.site_keys = upload(up, site_keys);
    }
    return copy;
  }
};

device_locations to_device(gpu& executor, const locations& found);

template <int D, backend Backend>
scratch<fine_ball> fine_coordinates(Backend& backend, site_reader sites) {
  return tabulate<fine_ball>(
      backend, D * sites.points.size,
      [=] TAUT_LAMBDA(std::size_t i) {
        return sites.coordinate<fine_ball>(i / D, static_cast<int>(i % D));
      },
      16);
}

/// One call's queries in their order of work. A repeat has no place, and gets a copy of its result.
template <int D, backend Backend>
class query_run {
 public:
  query_run(call<Backend>& on, const interpolate_call& asked)
      : on_{&on},
        asked_{&asked},
        watch_{on.backend},
        scene_{asked.input.sites, asked.queries, asked.cells, asked.input.rows},
        places_{asked.cells.size() != 0 ? place_table{asked.cells.columns, asked.cells.rows}
                                        : place_table{asked.count(), 1}} {
    scene_.fault = watch_.get();
    if (asked.queries.points.size > first_walks) {
      sorted_ = distinct_along_curve(on, asked.query_keys);
      scene_.order = sorted_.rows.data();
      places_.columns = sorted_.rows.size();
    }
    // Each query reads some ten sites.
    if (!scene_.sites.is_plain && 10 * places_.size() > scene_.sites.points.size) {
      fine_sites_ = fine_coordinates<D>(on.backend, scene_.sites);
      scene_.fine_sites = fine_sites_.data();
    }
  }

  void walk() {
    ends_ = scene_.mesh.count == 0
                ? tabulate<std::int32_t>(on_->backend, places_.size(),
                                         [] TAUT_LAMBDA(std::size_t /*place*/) { return -1; })
                : walk_to_queries<D>(*on_, scene_, places_, watch_);
  }

  void write_simplices(std::int32_t* simplices) const {
    const query_scene scene = scene_;
    const std::int32_t* const ends = ends_.data();
    on_->backend.for_each(places_.size(), [=] TAUT_LAMBDA(std::size_t place) {
      simplices[scene.row_at(place)] = detail::max(ends[place], -1);
    });
    fill_repeats(simplices, 1);
  }

  void write_weights(const value_table& weights) const {
    for_each_located(linear_weights{weights});
    fill_repeats(weights.found, weights.width);
  }

  void write_values(const value_table& values) {
    const auto [method, max_edge] = asked_->options;
    const bool is_nearest = method == interpolation::nearest && scene_.sites.points.size != 0;
    if (!is_nearest || is_finite(max_edge)) {
      walk();
    }
    if (is_nearest) {
      mix_nearest<D>(*on_, scene_, asked_->site_keys, places_.size(), values);
    } else if (method != interpolation::natural || scene_.mesh.width != 3) {
      for_each_located(linear_values{values});
    } else if constexpr (D == 2) {
      for_each_located(
          natural_values{values, asked_->walls.empty() ? nullptr : asked_->walls.data()});
      require_sound_walks(*on_, watch_);
    }
    if (is_finite(max_edge)) {
      for_each_located(gap_mask{values, max_edge});
    }
    fill_repeats(values.found, values.width);
  }

  template <class T>
  void fill_repeats(T* results, std::size_t width) const {
    const std::int32_t* const first = sorted_.vertex_of.data();
    on_->backend.for_each(
        places_.size() == asked_->count() ? 0 : asked_->count(), [=] TAUT_LAMBDA(std::size_t row) {
          for (std::size_t k = 0; k < width && static_cast<std::size_t>(first[row]) != row; ++k) {
            results[(row * width) + k] = results[(first[row] * width) + k];
          }
        });
  }

 private:
  template <class Step>
  void for_each_located(Step step) const {
    for_each_settled(on_->backend, places_.size(),
                     located_step<D, Step>{scene_, ends_.data(), step});
  }

  call<Backend>* on_;
  const interpolate_call* asked_;
  fault_watch<Backend> watch_;
  query_scene scene_;
  place_table places_;
  distinct_rows sorted_;
  scratch<fine_ball> fine_sites_;
  scratch<std::int32_t> ends_;
};

template <int D, backend Backend>
void answer_queries(call<Backend>& on, const interpolate_call& asked,
                    basic_locations<Backend::space>& found) {
  query_run<D, Backend> queries{on, asked};
  if (asked.wanted == interpolate_call::giving::values) {
    const std::size_t width = found.points == 0 ? 1 : asked.values.size() / found.points;
    found.weights = on.template make<double>(width * asked.count());
    queries.write_values({asked.values.data(), width, found.weights.data()});
    return;
  }
  queries.walk();
  found.simplices = on.template make<std::int32_t>(asked.count());
  queries.write_simplices(found.simplices.data());
  if (asked.wanted == interpolate_call::giving::weights) {
    const std::size_t width = found.corners.width;
    found.weights = on.template make<double>(width * asked.count());
    found.corners.values = on.template make<std::int32_t>(width * asked.count());
    queries.write_weights({nullptr, width, found.weights.data()});
    const std::int32_t* const simplices = found.simplices.data();
    const simplex_rows mesh = asked.input.rows;
    transform(on.backend, width * asked.count(), found.corners.values.data(),
              [=] TAUT_LAMBDA(std::size_t i) {
                const std::int32_t t = simplices[i / width];
                return t < 0 ? -1 : mesh.corner(t, static_cast<int>(i % width));
              });
  }
}

template <backend Backend>
basic_locations<Backend::space> run(call<Backend>& on, const interpolate_call& asked) {
  const point_array& points = asked.input.sites.points;
  require_finite(on.backend, on.name, "point", points);
  require_finite(on.backend, on.name, "query", asked.queries.points);
  basic_locations<Backend::space> found;
  found.corners.width = asked.input.rows.count == 0 ? points.dimension + 1 : asked.input.rows.width;
  found.points = points.size;
  if (asked.count() != 0) {
    points.dimension == 2 ? answer_queries<2>(on, asked, found)
                          : answer_queries<3>(on, asked, found);
  }
  return found;
}

}  // namespace taut::detail
