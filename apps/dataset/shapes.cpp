#include "dataset/shapes.hpp"

#include <algorithm>

#include "io/bytes/file_error.hpp"

namespace taut::data {

using io::part_kind;

namespace {

/// Of the rows from `first` to `end`. Returns whether all of them are held.
bool add_ring(const dataset& read, std::uint64_t first, std::uint64_t end, polygon_places& found) {
  for (std::uint64_t row = first; row < end; ++row) {
    if (const std::size_t place = read.points.place_of(row); place != read.points.size()) {
      found.places.push_back(place);
    }
  }
  const std::uint64_t held = found.places.size() - found.rings.back();
  if (held != 0) {
    found.rings.push_back(found.places.size());
  }
  return held == end - first;
}

}  // namespace

std::vector<place_pair> edges_of(const dataset& read, bool with_rings) {
  std::vector<place_pair> edges;
  const std::size_t none = read.points.size();
  for (std::size_t k = 0; k + 1 < read.parts.size(); ++k) {
    const auto [first, kind] = read.parts[k];
    const std::uint64_t end = read.parts[k + 1].first;
    const bool closes = kind == part_kind::ring;
    for (std::uint64_t row = first;
         (closes ? with_rings : kind == part_kind::line) && row + (closes ? 0 : 1) < end; ++row) {
      const place_pair ends{read.points.place_of(row),
                            read.points.place_of(row + 1 < end ? row + 1 : first)};
      if (ends[0] != none && ends[1] != none) {
        edges.push_back(ends);
      }
    }
  }
  return edges;
}

polygon_places polygons_of(const dataset& read, bool apart) {
  if (std::ranges::count(read.parts, part_kind::ring, &io::part_start::kind) == 0 &&
      read.count != 0) {
    throw io::file_error{io::message{"there are only points and lines, and no polygons"}};
  }
  polygon_places found;
  std::uint64_t features = 0;
  bool has_lost = false;
  for (std::size_t k = 0; k < read.parts.size(); ++k) {
    const auto [first, kind] = read.parts[k];
    if (kind == part_kind::ring) {
      has_lost |= !add_ring(read, first, read.parts[k + 1].first, found);
    } else if (kind == part_kind::feature || (apart && kind == part_kind::polygon) ||
               k + 1 == read.parts.size()) {
      if (found.rings.size() - 1 != found.polygons.back()) {
        if (has_lost) {
          throw io::file_error{io::message::of(
              "feature {} has lost some of its vertices to {} or {}, which would change its shape",
              features - 1, io::option{"where"}, io::option{"skip_invalid"})};
        }
        found.polygons.push_back(found.rings.size() - 1);
        found.features.push_back(features - 1);
      }
      has_lost = false;
      features += kind == part_kind::feature ? 1 : 0;
    }
  }
  return found;
}

std::optional<std::size_t> first_empty_feature(const dataset& read) {
  std::vector<std::uint64_t> starts;
  for (const auto [first, kind] : read.parts) {
    if (kind == part_kind::feature) {
      starts.push_back(first);
    }
  }
  starts.push_back(read.points.extent);
  const auto empty = std::ranges::adjacent_find(starts);
  return empty == starts.end() ? std::nullopt : std::optional<std::size_t>{empty - starts.begin()};
}

polygon_set polygon_set_of(const dataset& read) {
  polygon_places found = polygons_of(read, true);
  return {places::degrees_at(read.nearest(), read.dimension, found.places), std::move(found.rings),
          std::move(found.polygons)};
}

}  // namespace taut::data
