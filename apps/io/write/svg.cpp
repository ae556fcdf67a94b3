// A picture of features.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/svg_plot.hpp"
#include "io/write/svg_solids.hpp"
#include "io/write/writers.hpp"
#include "places/map_view.hpp"

namespace taut::io {
namespace {

using polygon = std::vector<point2<double>>;

/// More simplices than this in all are drawn as pixels.
constexpr std::size_t most_drawn_simplices = 40'000;

/// Told apart with any colour vision, after Okabe and Ito.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

const char* colour_of(std::size_t k) {
  return colours.at(k % colours.size());
}

/// The end of a long name, which for a file says most.
std::string shortened(std::string name) {
  constexpr std::size_t most_bytes = 22;
  std::size_t first = name.size() - std::min(name.size(), most_bytes);
  while (first < name.size() && (name[first] & 0xc0) == 0x80) {
    ++first;
  }
  return first == 0 ? std::move(name) : "…" + name.substr(first);
}

class picture {
 public:
  picture(output_file& out, const feature_set& all) : out_{&out}, all_{&all} {
    polygon vertices;
    std::vector<double> depths(all.count);
    for (std::size_t k = 0; k < all.count; ++k) {
      const feature shape = all.at(k);
      std::ranges::copy(
          is_flat() ? corners_of(shape) : solid_on_screen(shape.points.nearest, shape.vertices),
          std::back_inserter(vertices));
      depths[k] = is_flat() ? 0 : depth_of(shape);
      to_scale_ = to_scale_ && shape.points.to_scale;
      simplices_ += shape.mesh.size() + (shape.region ? shape.region->corners().size() / 3 : 0);
    }
    far_to_near_.resize(as_cells() ? 0 : std::min(all.count, svg_plot::most_groups));
    std::iota(far_to_near_.begin(), far_to_near_.end(), std::size_t{0});
    std::ranges::stable_sort(far_to_near_, {}, [&](std::size_t k) { return depths[k]; });
    if (all.geographic && is_flat()) {
      view_.emplace(vertices, all.system->semi_major);
      const polygon seen = project(all.sample);
      density_.add({reinterpret_cast<const double*>(seen.data()), 2 * seen.size()}, 2);
    } else if (all.density != nullptr && is_flat()) {
      density_ = *all.density;
    }
    extent_ = to_scale_ && !vertices.empty() ? extent_of(vertices) : "";
    plot_ = std::make_unique<svg_plot>(out, outermost(project(vertices)), legend().size());
  }

  void draw() {
    plot_->draw_shades(density_);
    if (all_->is_one_shape) {
      plot_->draw_dots(density_);
    }
    if (as_cells()) {
      draw_crossed_cells();
    }
    for (const std::size_t k : far_to_near_) {
      draw_feature(all_->at(k), k);
    }
    if (!all_->is_one_shape) {
      plot_->draw_dots(density_);
    }
    if (to_scale_) {
      const std::string own_unit = all_->system != nullptr ? all_->system->unit : "";
      plot_->draw_scale(view_ ? "metre" : own_unit);
    }
    std::string remarks =
        is_flat() ? all_->captions[1] : "Seen from +x, -y and above, with z upwards.";
    if (!as_cells() && far_to_near_.size() < all_->count) {
      remarks +=
          fmt::format("{}Groups drawn: {}.", remarks.empty() ? "" : " ", far_to_near_.size());
    }
    const std::string system = all_->system != nullptr ? all_->system->name : "";
    plot_->finish({all_->captions[0], remarks, extent_,
                   system + (view_ ? ". The scale holds at the middle." : "")},
                  legend());
  }

 private:
  [[nodiscard]] bool is_flat() const { return all_->dimension == 2; }
  [[nodiscard]] bool as_cells() const {
    return simplices_ > most_drawn_simplices ||
           (!all_->list_name.empty() && all_->count > svg_plot::most_groups);
  }

  static polygon corners_of(const feature& shape) {
    if (shape.region) {
      const std::span corners = shape.region->corners();
      return places::degrees_at(shape.points.nearest, 2,
                                std::vector<std::uint64_t>(corners.begin(), corners.end()));
    }
    return places::degrees_at(shape.points.nearest, 2, shape.vertices);
  }

  [[nodiscard]] polygon project(std::span<const point2<double>> points) const {
    polygon seen{points.begin(), points.end()};
    if (view_) {
      std::ranges::transform(seen, seen.begin(), *view_);
    }
    return seen;
  }

  [[nodiscard]] std::vector<polygon> polygons_of(const feature& shape) const {
    return view_ && shape.chart ? view_->polygons(*shape.chart, corners_of(shape))
                                : std::vector<polygon>{corners_of(shape)};
  }

  /// With all else that is drawn.
  [[nodiscard]] polygon outermost(polygon points) const {
    std::ranges::copy(density_.box(), std::back_inserter(points));
    for (std::size_t k = 0; k < all_->count && is_flat() && !all_->has_meshes && simplices_ == 0;
         ++k) {
      const feature shape = all_->at(k);
      std::ranges::copy(project(shape.dashed), std::back_inserter(points));
      for (const polygon& part : view_ ? polygons_of(shape) : std::vector<polygon>{}) {
        points.insert(points.end(), part.begin(), part.end());
      }
    }
    return points;
  }

  [[nodiscard]] std::string extent_of(const polygon& vertices) const {
    const auto [west, east] = std::ranges::minmax(vertices, {}, [this](point2<double> at) {
      return view_ ? view_->own_chart().unwound(at.x) : at.x;
    });
    const auto [south, north] = std::ranges::minmax(vertices, {}, &point2<double>::y);
    return fmt::format("{} from {:.7g} to {:.7g}, {} from {:.7g} to {:.7g}",
                       view_ ? "Longitude" : "x", west.x, east.x, view_ ? "latitude" : "y", south.y,
                       north.y);
  }

  [[nodiscard]] std::vector<legend_entry> legend() const {
    std::vector<legend_entry> entries;
    const std::size_t count = all_->grouped() && !as_cells() ? all_->count : 0;
    for (std::size_t k = 0; k < std::min(count, colours.size()); ++k) {
      entries.push_back(
          {is_flat() ? colour_of(k) : solid_colour(k), shortened(joined(all_->keys[k], ", "))});
    }
    if (count > colours.size()) {
      entries.push_back({"none", fmt::format("and {} more, in the same colours in turn",
                                             count - colours.size())});
    }
    return entries;
  }

  [[nodiscard]] std::string tooltip(const feature& shape, std::size_t k) const {
    return "<title>" +
           xml_text((all_->grouped() ? joined(all_->keys[k], ", ") + ": " : "") + shape.caption) +
           "</title>";
  }

  void draw_feature(const feature& shape, std::size_t k) const {
    if (all_->has_meshes) {
      draw_mesh(shape, k);
    } else if (shape.region) {
      draw_region(shape, k);
    } else if (!is_flat()) {
      draw_solid(*out_, *plot_, shape, k, all_->count, all_->grouped() ? tooltip(shape, k) : "");
    } else if (all_->is_one_shape) {
      draw_lone_ring(shape);
    } else {
      draw_ring(shape, k);
    }
  }

  /// With a mark on each vertex, unless they are many.
  void draw_lone_ring(const feature& shape) const {
    for (const polygon& part : polygons_of(shape)) {
      out_->print(
          R"(<polygon fill="#2563eb" fill-opacity="0.08" stroke="#2563eb" stroke-width="1.5" )"
          R"(stroke-linejoin="round" points="{}"/>)"
          "\n",
          plot_->outline(part));
    }
    const polygon ring = project(corners_of(shape));
    for (std::size_t k = 0; ring.size() <= svg_plot::most_marks && k < ring.size(); ++k) {
      const std::uint64_t place = shape.vertices[k];
      out_->print(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3.5" fill="#dc2626">)",
                  plot_->map(ring[k]).x, plot_->map(ring[k]).y);
      out_->print("<title>point {}: {}, {}</title></circle>\n", shape.points.index(place),
                  shape.points.text(place, 0), shape.points.text(place, 1));
    }
  }

  void draw_ring(const feature& shape, std::size_t k) const {
    for (const polygon& part : polygons_of(shape)) {
      out_->print(
          R"(<polygon fill="{0}" fill-opacity="0.15" stroke="{0}" stroke-linejoin="round" points="{1}">{2}</polygon>)"
          "\n",
          colour_of(k), plot_->outline(part), tooltip(shape, k));
    }
    if (!shape.dashed.empty()) {
      out_->print(R"(<polygon fill="none" stroke="{}" stroke-dasharray="4 2" points="{}"/>)"
                  "\n",
                  colour_of(k), plot_->outline(project(shape.dashed)));
    }
  }

  /// use(from, to) in pixels, for each edge. One that two triangles share comes twice.
  template <class Use>
  void for_each_edge(const feature& shape, Use use) const {
    const auto at = [&](std::size_t place) {
      return point2{shape.points.nearest[2 * place], shape.points.nearest[(2 * place) + 1]};
    };
    const auto pixel = [this](point2<double> p) { return plot_->map(view_ ? (*view_)(p) : p); };
    const auto go_round = [&](std::span<const std::int32_t> corners) {
      for (std::size_t k = 0; k < (corners.size() > 2 ? corners.size() : 1); ++k) {
        const point2<double> from = at(corners[k]);
        const point2<double> to = at(corners[(k + 1) % corners.size()]);
        if (!view_ || !shape.chart || !view_->parts(from, to)) {
          use(pixel(from), pixel(to));
        }
      }
    };
    for (std::size_t t = 0; t < shape.mesh.size(); ++t) {
      go_round(shape.mesh[t]);
    }
    if (const auto& own = shape.region) {
      for (std::size_t r = own->polygons.front(); r < own->polygons.back(); ++r) {
        go_round(own->corners(r, r + 1));
      }
    }
  }

  void draw_region(const feature& shape, std::size_t k) const {
    out_->print(R"(<path fill="{}" fill-opacity="0.15" stroke="{}" stroke-linejoin="round" d=")",
                colour_of(k), colour_of(all_->grouped() ? k : 0));
    finish_path(shape, k);
  }

  /// A group's triangles are tinted, so that a polygon's holes show.
  void draw_mesh(const feature& shape, std::size_t k) const {
    if (all_->grouped() && shape.mesh.width == 3 && !shape.chart) {
      out_->print(R"(<path fill="{}" fill-opacity="0.15" d=")", colour_of(k));
      std::size_t corner = 0;
      for_each_edge(shape, [&](point2<double> from, point2<double> /*to*/) {
        out_->print("{}{:.1f} {:.1f}", corner++ % 3 == 0 ? 'M' : 'L', from.x, from.y);
      });
      out_->write("\"/>\n");
    }
    out_->print(R"(<path fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" d=")",
                colour_of(k), shape.mesh.width == 1 ? 4 : 0.6);
    finish_path(shape, k);
  }

  void finish_path(const feature& shape, std::size_t k) const {
    std::optional<point2<double>> pen;
    for_each_edge(shape, [&](point2<double> from, point2<double> to) {
      if (std::exchange(pen, to) != from) {
        out_->print("M{:.1f} {:.1f}", from.x, from.y);
      }
      out_->print("L{:.1f} {:.1f}", to.x, to.y);
    });
    out_->print("\">{}</path>\n", tooltip(shape, k));
  }

  /// For more edges than would load: the cells that any of them crosses, two to a pixel.
  void draw_crossed_cells() const {
    constexpr int side = (2 * svg_plot::side_pixels) + 1;
    std::vector<bool> crossed(std::size_t{side} * side);
    for (std::size_t k = 0; k < all_->count; ++k) {
      for_each_edge(all_->at(k), [&](point2<double> from, point2<double> to) {
        const int steps =
            1 + static_cast<int>(2 * std::max(std::fabs(to.x - from.x), std::fabs(to.y - from.y)));
        for (int step = 0; step <= steps; ++step) {
          const auto cell = [&](double a, double b) {
            return static_cast<std::size_t>(2 * (a + ((b - a) * step / steps)));
          };
          crossed.at((side * cell(from.y, to.y)) + cell(from.x, to.x)) = true;
        }
      });
    }
    draw_runs(*out_, fmt::format(R"svg(stroke="{}" transform="scale(0.5)")svg", colour_of(0)), side,
              1, 1, [&](int column, int row) { return crossed[(side * row) + column]; });
  }

  output_file* out_;
  const feature_set* all_;
  bool to_scale_ = is_flat();
  std::size_t simplices_ = 0;
  std::vector<std::size_t> far_to_near_;
  std::optional<places::map_view> view_;
  density_grid density_;
  std::string extent_;
  std::unique_ptr<svg_plot> plot_;
};

}  // namespace

void write_svg(output_file& out, const feature_set& all) {
  picture{out, all}.draw();
}

}  // namespace taut::io
