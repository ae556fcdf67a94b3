#include "io/write/geometries.hpp"

#include <algorithm>

#include "io/bytes/text_list.hpp"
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
  const std::span ring = shape.solid != nullptr ? shape.outline : shape.vertices;
  vertices_.assign(ring.begin(), ring.end());
  if (shape.chart) {
    parts_ = places::parts_of(*shape.chart,
                              places::degrees_at(points_->nearest, points_->dimension, ring));
  }
}

map_geometry::map_geometry(const feature& shape, std::size_t simplex, int dimension)
    : points_{&shape.points},
      vertices_(shape.mesh[simplex].begin(), shape.mesh[simplex].end()),
      dimension_{dimension} {
  if (shape.chart) {
    const auto corners = places::degrees_at(points_->nearest, points_->dimension, vertices_);
    // Parts have no heights, so a triangle with those stays whole if it can.
    parts_ = dimension == 3 ? places::parts_of(places::chart::of(corners), corners)
                            : places::simplex_parts(corners);
  }
}

std::uint32_t map_geometry::type() const {
  const auto one = static_cast<std::uint32_t>(std::min<std::size_t>(vertices_.size(), 3));
  return one == 0 ? polygon_type : one + (parts_.size() > 1 ? 3 : 0);
}

std::vector<std::uint64_t> map_geometry::closed() const {
  std::vector<std::uint64_t> places = vertices_;
  if (places.size() > 2) {
    places.push_back(vertices_.front());
  }
  return places;
}

/// Each position is `open`, its coordinates with `between` them, and `close`. All of a line's are
/// in brackets, and so are a polygon's rings and several parts.
std::string map_geometry::positions(std::string_view open, std::string_view between,
                                    std::string_view close, char bracket) const {
  const auto bracketed = [bracket](const std::vector<std::string>& items, std::size_t depth) {
    return std::string(depth, bracket) + joined(items, ", ") +
           std::string(depth, bracket == '(' ? ')' : ']');
  };
  const std::size_t depth = std::min<std::size_t>(vertices_.size(), 3) - 1;
  std::vector<std::string> items;
  for (const std::uint64_t place : parts_.empty() ? closed() : std::vector<std::uint64_t>{}) {
    std::string& text = items.emplace_back(open);
    for (int axis = 0; axis < dimension_; ++axis) {
      text.append(axis == 0 ? "" : between).append(json_spelling(points_->text(place, axis)));
    }
    text += close;
  }
  for (const auto& part : parts_) {
    std::vector<std::string> own(part.size());
    std::ranges::transform(part, own.begin(), [&](point2<double> at) {
      return fmt::format("{}{}{}{}{}", open, at.x, between, at.y, close);
    });
    items.push_back(bracketed(own, depth));
  }
  return bracketed(items, parts_.empty() ? depth : std::min<std::size_t>(parts_.size() - 1, 1));
}

std::string map_geometry::wkt() const {
  constexpr std::array names{"", "POINT",           "LINESTRING",  "POLYGON",
                             "", "MULTILINESTRING", "MULTIPOLYGON"};
  if (vertices_.empty()) {
    return "POLYGON EMPTY";
  }
  const std::string inside = positions("", " ", "", '(');
  return fmt::format(fmt::runtime(type() == 1 ? "{} ({})" : "{} {}"), names.at(type()), inside);
}

std::string map_geometry::geojson() const {
  constexpr std::array names{"", "Point",           "LineString",  "Polygon",
                             "", "MultiLineString", "MultiPolygon"};
  return fmt::format(R"({{"type": "{}", "coordinates": {}}})", names.at(type()),
                     vertices_.empty() ? "[]" : positions("[", ", ", "]", '['));
}

std::string map_geometry::wkb(bool as_polygon) const {
  constexpr std::uint32_t with_z = 1000;
  std::vector<std::vector<double>> parts;
  parts.reserve(parts_.size());
  for (const auto& part : parts_) {
    parts.emplace_back(&part.front().x, &part.front().x + (2 * part.size()));
  }
  const int dimension = parts.empty() ? dimension_ : 2;
  if (parts.empty()) {
    parts.emplace_back();
    for (const std::uint64_t place : closed()) {
      const std::span at = points_->nearest.subspan(place * points_->dimension, dimension);
      parts[0].insert(parts[0].end(), at.begin(), at.end());
    }
  }
  const std::uint32_t one = as_polygon ? polygon_type : ((type() - 1) % 3) + 1;
  std::string bytes;
  const auto start = [&](std::uint32_t own) {
    append_bytes(bytes += '\1', own + (dimension == 3 ? with_z : 0));
  };
  if (parts.size() > 1) {
    start(one + 3);
    append_bytes(bytes, static_cast<std::uint32_t>(parts.size()));
  }
  const std::size_t repeats = as_polygon && vertices_.size() < 3 ? 4 - vertices_.size() : 0;
  for (std::vector<double>& part : parts) {
    const std::vector first(part.begin(), part.begin() + (part.empty() ? 0 : dimension));
    for (std::size_t k = 0; k < repeats; ++k) {
      part.insert(part.end(), first.begin(), first.end());
    }
    start(one);
    if (one == polygon_type) {
      append_bytes(bytes, std::uint32_t{part.empty() ? 0U : 1U});
    }
    if (one != 1 && !part.empty()) {
      append_bytes(bytes, static_cast<std::uint32_t>(part.size() / dimension));
    }
    bytes.append(reinterpret_cast<const char*>(part.data()), part.size() * sizeof(double));
  }
  return bytes;
}

}  // namespace taut::io
