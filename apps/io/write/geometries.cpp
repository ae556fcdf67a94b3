#include "io/write/geometries.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "io/write/escapes.hpp"
#include "places/outlines.hpp"

namespace taut::io {
namespace {

constexpr std::uint32_t polygon_type = 3;

template <class T>
void append_bytes(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

map_geometry::map_geometry(const feature& shape) : points_{&shape.points} {
  if (const auto& region = shape.region) {
    parts_.resize(region->size());
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      for (std::size_t r = region->polygons[p]; r < region->polygons[p + 1]; ++r) {
        const std::span ring = region->corners(r, r + 1);
        parts_[p].emplace_back(ring.begin(), ring.end()).push_back(ring.front());
      }
    }
    return;
  }
  const std::span ring = shape.solid != nullptr ? shape.outline : shape.vertices;
  add_convex({ring.begin(), ring.end()},
             shape.chart
                 ? places::parts_of(*shape.chart,
                                    places::degrees_at(points_->nearest, points_->dimension, ring))
                 : std::vector<places::path>{});
}

map_geometry::map_geometry(const feature& shape, std::size_t simplex, int dimension)
    : points_{&shape.points}, dimension_{dimension} {
  position_run vertices(shape.mesh[simplex].begin(), shape.mesh[simplex].end());
  std::vector<places::path> pieces;
  if (shape.chart) {
    const auto corners = places::degrees_at(points_->nearest, points_->dimension, vertices);
    // Pieces have no heights, so a triangle with those stays whole if it can.
    pieces = dimension == 3 ? places::parts_of(places::chart::of(corners), corners)
                            : places::simplex_parts(corners);
  }
  add_convex(std::move(vertices), pieces);
}

void map_geometry::add_convex(position_run vertices, const std::vector<places::path>& pieces) {
  if (vertices.empty()) {
    return;
  }
  kind_ = static_cast<std::uint32_t>(std::min<std::size_t>(vertices.size(), polygon_type));
  for (const places::path& piece : pieces) {
    position_run& run = parts_.emplace_back().emplace_back(piece.size());
    std::iota(run.begin(), run.end(), drawn_.size());
    drawn_.insert(drawn_.end(), piece.begin(), piece.end());
    dimension_ = 2;
  }
  if (pieces.empty()) {
    if (kind_ == polygon_type) {
      vertices.push_back(vertices.front());
    }
    parts_.emplace_back().push_back(std::move(vertices));
  }
}

/// Each position is `open`, its coordinates with `between` them, and `close`. All of a line's are
/// in brackets, and so are a polygon's rings and several parts.
std::string map_geometry::positions(std::string_view open, std::string_view between,
                                    std::string_view close, char bracket) const {
  std::string text;
  const auto add_list = [&](const auto& items, bool in_brackets, auto add) {
    text.append(in_brackets ? 1 : 0, bracket);
    for (const auto& item : items) {
      text += &item == items.data() ? "" : ", ";
      add(item);
    }
    text.append(in_brackets ? 1 : 0, bracket == '(' ? ')' : ']');
  };
  const auto add_position = [&](std::uint64_t place) {
    text += open;
    for (int axis = 0; axis < dimension_; ++axis) {
      text.append(axis == 0 ? "" : between)
          .append(drawn_.empty() ? json_spelling(points_->text(place, axis))
                                 : json_number(axis == 0 ? drawn_[place].x : drawn_[place].y));
    }
    text += close;
  };
  add_list(parts_, parts_.size() > 1, [&](const std::vector<position_run>& part) {
    add_list(part, kind_ == polygon_type,
             [&](const position_run& run) { add_list(run, kind_ > 1, add_position); });
  });
  return text;
}

std::string map_geometry::wkt() const {
  constexpr std::array names{"", "POINT",           "LINESTRING",  "POLYGON",
                             "", "MULTILINESTRING", "MULTIPOLYGON"};
  if (parts_.empty()) {
    return "POLYGON EMPTY";
  }
  const std::string inside = positions("", " ", "", '(');
  return fmt::format(fmt::runtime(type() == 1 ? "{} ({})" : "{} {}"), names.at(type()), inside);
}

std::string map_geometry::geojson() const {
  constexpr std::array names{"", "Point",           "LineString",  "Polygon",
                             "", "MultiLineString", "MultiPolygon"};
  return fmt::format(R"({{"type": "{}", "coordinates": {}}})", names.at(type()),
                     parts_.empty() ? "[]" : positions("[", ", ", "]", '['));
}

std::string map_geometry::wkb(bool as_polygon) const {
  constexpr std::uint32_t with_z = 1000;
  const std::uint32_t one = as_polygon ? polygon_type : kind_;
  std::string bytes;
  const auto start = [&](std::uint32_t own) {
    append_bytes(bytes += '\1', own + (dimension_ == 3 ? with_z : 0));
  };
  const auto count = [&](std::size_t items) {
    append_bytes(bytes, static_cast<std::uint32_t>(items));
  };
  const auto add_run = [&](position_run run) {
    run.insert(run.end(), one > kind_ ? 4 - kind_ : 0, run.front());
    if (one != 1) {
      count(run.size());
    }
    for (const std::uint64_t place : run) {
      const double* const at =
          drawn_.empty() ? &points_->nearest[place * points_->dimension] : &drawn_[place].x;
      bytes.append(reinterpret_cast<const char*>(at), dimension_ * sizeof(double));
    }
  };
  if (parts_.size() != 1) {
    start(parts_.empty() ? one : one + 3);
    count(parts_.size());
  }
  for (const std::vector<position_run>& part : parts_) {
    start(one);
    if (one == polygon_type) {
      count(part.size());
    }
    std::ranges::for_each(part, add_run);
  }
  return bytes;
}

}  // namespace taut::io
