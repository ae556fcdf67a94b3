// Features as JSON and GeoJSON.
#include <algorithm>

#include "io/bytes/text_list.hpp"
#include "io/modules/modules.hpp"
#include "io/write/escapes.hpp"
#include "io/write/geometries.hpp"
#include "io/write/long_text.hpp"
#include "io/write/writers.hpp"

namespace taut::io {
namespace {

class json_keys {
 public:
  explicit json_keys(const feature_set& all) : keys_{all.keys} {
    for (std::size_t k = 0; k < all.key_names.size(); ++k) {
      numeric_.push_back(key_kind(all, k) != field_kind::text);
    }
  }

  [[nodiscard]] std::vector<std::string> of(std::size_t group) const {
    std::vector<std::string> values(numeric_.size());
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = numeric_[k] ? keys_[group][k] : json_string(keys_[group][k]);
    }
    return values;
  }

 private:
  std::span<const std::vector<std::string>> keys_;
  std::vector<bool> numeric_;
};

std::string or_null(const std::string& digits) {
  return digits.empty() ? "null" : digits;
}

/// [item(0), item(1), ...]
template <class Item>
void write_array(output_file& out, std::size_t count, Item item) {
  out.write("[");
  write_items(out, count, [&](std::size_t k, std::string& text) {
    text.append(k == 0 ? "" : ", ").append(item(k));
  });
  out.write("]");
}

void write_members(output_file& out, const feature& shape, std::span<const property> properties);

void write_value(output_file& out, const feature& shape, const property& own) {
  if (const auto* const one = std::get_if<numeral>(&own.value)) {
    out.write(or_null(one->text));
  } else if (const auto* const words = std::get_if<plain_text>(&own.value)) {
    out.write(json_string(words->text));
  } else if (const auto* const few = std::get_if<numeral_list>(&own.value)) {
    write_array(out, few->items.size(), [few](std::size_t k) {
      const bool nested = few->width != 0;
      return (nested && k % few->width == 0 ? "[" : "") + or_null(few->items[k].text) +
             (nested && (k + 1) % few->width == 0 ? "]" : "");
    });
  } else if (const auto* const many = std::get_if<long_list>(&own.value)) {
    write_array(out, many->count, [many](std::size_t k) { return '[' + many->item(k) + ']'; });
  } else if (const auto* const members = std::get_if<std::vector<property>>(&own.value)) {
    out.write("{");
    write_members(out, shape, *members);
    out.write("}");
  } else {
    write_array(out, shape.vertices.size(), [&](std::size_t k) {
      return std::to_string(shape.points.index(shape.vertices[k]));
    });
  }
}

/// The long lists come last, so that a glance at the front shows the rest.
void write_members(output_file& out, const feature& shape, std::span<const property> properties) {
  const char* separator = "";
  for (const bool lists : {false, true}) {
    for (const property& own : properties) {
      if (own.value.index() != 0 && std::holds_alternative<long_list>(own.value) == lists) {
        out.print("{}{}: ", std::exchange(separator, ", "), json_string(own.name));
        write_value(out, shape, own);
      }
    }
  }
}

/// As GDAL writes it, with its comma; nothing for WGS 84. A system with no code is given whole.
std::string crs_member(const coordinate_system* system) {
  if (system == nullptr || system->definition == "EPSG:4326") {
    return "";
  }
  std::string name = system->unit.empty() ? "" : proj("").code_of(*system);
  if (name == "EPSG:4326" || name == "OGC:CRS84") {
    return "";
  }
  if (const std::size_t colon = name.find(':'); colon != std::string::npos) {
    name = "urn:ogc:def:crs:" + name.insert(colon, ":");
  } else {
    name = system->unit.empty() ? system->definition : proj("").as_wkt(*system);
  }
  return fmt::format(R"("crs": {{"type": "name", "properties": {{"name": {}}}}}, )",
                     json_string(name));
}

/// A feature for each simplex, whose properties are its group's `keys` and its corners' indices.
void write_simplex_features(output_file& out, int dimension, const feature& shape,
                            const std::string& keys, bool follows) {
  write_items(out, shape.mesh.size(), [&](std::size_t t, std::string& text) {
    const auto corners = shape.mesh[t];
    text.append(t != 0 || follows ? ",\n" : "\n")
        .append(R"({"type": "Feature", "properties": {)")
        .append(keys);
    for (std::size_t k = 0; k < corners.size(); ++k) {
      text += fmt::format(R"({}"{}": {})", k == 0 ? "" : ", ", corner_names.at(k),
                          shape.points.index(corners[k]));
    }
    text.append(R"(}, "geometry": )").append(map_geometry{shape, t, dimension}.geojson()) += '}';
  });
}

}  // namespace

void write_json(output_file& out, const feature_set& all) {
  const json_keys keys{all};
  const bool is_list = !all.list_name.empty();
  if (is_list) {
    out.write("{");
    write_members(out, {}, all.overall);
    out.print(", {}: [\n ", json_string(all.list_name));
  }
  out.write(all.grouped() ? "[" : "");
  for (std::size_t k = 0; k < all.count; ++k) {
    out.write(k == 0 ? "{" : ",\n {");
    if (all.grouped()) {
      out.print(R"("group": [{}], )", joined(keys.of(k), ", "));
    }
    const feature shape = all.at(k);
    write_members(out, shape, shape.properties);
    out.write("}");
  }
  out.print("{}{}\n", all.grouped() ? "]" : "", is_list ? "]}" : "");
}

void write_geojson(output_file& out, const feature_set& all) {
  const json_keys keys{all};
  const std::vector<std::string> names = key_columns(all);
  const std::string crs = crs_member(all.system);
  if (!all.is_one_shape) {
    out.print(R"({{"type": "FeatureCollection", {}"features": [)", crs);
  }
  bool follows = false;
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    std::vector<std::string> properties = keys.of(k);
    for (std::size_t column = 0; column < names.size(); ++column) {
      properties[column] = json_string(names[column]) + ": " + properties[column];
    }
    if (all.has_meshes) {
      properties.emplace_back();
      write_simplex_features(out, all.dimension, shape, joined(properties, ", "), follows);
      follows = follows || shape.mesh.size() != 0;
      continue;
    }
    for (const auto& [column, text, kind] : cells_of(shape, shape.properties)) {
      properties.push_back(json_string(column) + ": " +
                           (kind == field_kind::text ? json_string(text) : or_null(text)));
    }
    out.print(R"({}{}{{"type": "Feature", {}"properties": {{{}}}, "geometry": {}}})",
              k == 0 ? "" : ",", all.is_one_shape ? "" : "\n", all.is_one_shape ? crs : "",
              joined(properties, ", "), map_geometry{shape}.geojson());
  }
  out.write(all.is_one_shape ? "\n" : "\n]}\n");
}

}  // namespace taut::io
