// GeoJSON (RFC 7946), and sequences of its objects. All threads parse the features, with simdjson.
#include <cmath>
#include <set>
#include <unordered_map>

#include <simdjson.h>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/ordered_work.hpp"
#include "io/bytes/suggestion.hpp"
#include "io/read/json_items.hpp"
#include "io/read/readers.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

namespace dom = simdjson::dom;

struct geometry_layout {
  std::string_view type;
  int depth;  ///< Of its positions in its "coordinates".
  part_kind parts;
};

constexpr std::array<geometry_layout, 6> geometry_layouts{{{"Point", 0, part_kind::points},
                                                           {"MultiPoint", 1, part_kind::points},
                                                           {"LineString", 1, part_kind::line},
                                                           {"MultiLineString", 2, part_kind::line},
                                                           {"Polygon", 2, part_kind::ring},
                                                           {"MultiPolygon", 3, part_kind::ring}}};

/// Names of properties, for a suggestion when one that is wanted never comes.
constexpr std::size_t most_noted_properties = 200;

struct feature_batch {
  std::vector<json_item> items;
  std::uint64_t first = 0;  ///< The number of items before.
  point_chunk chunk;
  std::set<std::string> properties;  ///< Some that occur, with all of the wanted ones that do.
};

/// The result lasts until the thread's next call.
simdjson::error_code parse_json(std::string& text, dom::element& root) {
  thread_local dom::parser parser;
  if (!simdjson::validate_utf8(text)) {  // Which is many times faster than converting it.
    text = as_utf8(text);
  }
  if (parser.parse(text.data(), text.size()).get(root) == simdjson::SUCCESS) {
    return simdjson::SUCCESS;
  }
  text = made_strict(text);
  return parser.parse(text.data(), text.size()).get(root);
}

std::string property_text(dom::element value) {
  if (std::string_view text; value.get(text) == simdjson::SUCCESS) {
    return std::string{text};
  }
  if (double number = 0; value.type() == dom::element_type::DOUBLE && value.get(number) == 0) {
    return fmt::format("{}", number);
  }
  return value.is_null() ? "" : simdjson::minify(value);
}

/// What an object's "crs" names, as in the GeoJSON of 2008; or else nothing.
std::string system_in(dom::element object) {
  dom::element properties;
  if (object["crs"]["properties"].get(properties) != simdjson::SUCCESS) {
    return "";
  }
  if (dom::element code; properties["code"].get(code) == simdjson::SUCCESS) {
    return "EPSG:" + property_text(code);
  }
  dom::element name;
  return properties["name"].get(name) == simdjson::SUCCESS ||
                 properties["href"].get(name) == simdjson::SUCCESS
             ? property_text(name)
             : "";
}

class feature_reader {
 public:
  feature_reader(const std::string& file, const column_choice& layout, bool skip_invalid,
                 feature_batch& batch, point_chunk& chunk)
      : file_{&file},
        layout_{&layout},
        skip_invalid_{skip_invalid},
        batch_{&batch},
        chunk_{&chunk} {
    for (const std::string& name : layout.field_names) {
      named_.try_emplace(name);
      loosely_named_.try_emplace(lower_case(name));
    }
  }

  void read_batch() {
    chunk_->reset(layout_->dimension());
    for (json_item& item : batch_->items) {
      item_ = &item;
      dom::element root;
      if (const auto fault = parse_json(item.text, root)) {
        fail(fmt::format("the JSON is not valid: {}", simdjson::error_message(fault)));
      }
      fields_.clear();
      for (std::size_t k = 0; k < field_count(); ++k) {
        append_field(fields_, "");
      }
      read_object(root, true);
    }
  }

 private:
  [[nodiscard]] std::size_t field_count() const {
    return layout_->field_names.size() + (layout_->names_each_row ? 1 : 0);
  }

  [[noreturn]] void fail(const message& problem) const {
    const std::uint64_t number = batch_->first + (item_ - batch_->items.data());
    throw file_error{*file_, "line {}{}: {}", item_->line,
                     item_->whole ? "" : fmt::format(", feature {}", number), problem};
  }

  [[nodiscard]] dom::array array_in(dom::element object, const char* key) const {
    dom::array array;
    if (object[key].get(array) != simdjson::SUCCESS) {
      fail(fmt::format("the GeoJSON object has no array \"{}\"", key));
    }
    return array;
  }

  /// A geometry that stands `alone` counts as a feature.
  void read_object(dom::element object, bool alone) {
    std::string_view type;
    if (object["type"].get(type) != simdjson::SUCCESS) {
      fail("this JSON is not GeoJSON: it is no object with a \"type\"");
    }
    const auto* const geometry = std::ranges::find_if(
        geometry_layouts, [type](const auto& known) { return same_letters(known.type, type); });
    const bool features = same_letters(type, "FeatureCollection");
    if (const std::string system = system_in(object); !system.empty() && layout_->geographic) {
      chunk_->note_system(system, fmt::format("{}: line {}", *file_, item_->line));
    }
    if (item_->is_split && !features) {
      fail(message::of(R"(a {} has over 1 MiB of "features" before its "type": put that first)",
                       excerpt(type)));
    }
    if (alone && !features) {
      chunk_->start(part_kind::feature);
    }
    if (geometry != geometry_layouts.end()) {
      read_positions(array_in(object, "coordinates"), geometry->depth, geometry->parts, true);
    } else if (features || same_letters(type, "GeometryCollection")) {
      for (const dom::element member : array_in(object, features ? "features" : "geometries")) {
        read_object(member, features);
      }
    } else if (dom::element shape; !same_letters(type, "Feature")) {
      fail(excerpt(type) + " is no type of GeoJSON");
    } else if (object["geometry"].get(shape) != simdjson::SUCCESS) {
      fail("the GeoJSON feature has no \"geometry\"");
    } else {
      read_properties(object);
      if (!shape.is_null()) {
        read_object(shape, false);
      }
    }
  }

  /// A name means that property, or else one in another letter case, or else the feature's "id".
  void read_properties(dom::element feature) {
    const auto note = [](auto& wanted, const std::string& name, dom::element value) {
      if (const auto found = wanted.find(name); found != wanted.end() && !found->second) {
        found->second = value;
      }
    };
    if (field_count() == 0) {
      return;
    }
    if (dom::object properties; feature["properties"].get(properties) == simdjson::SUCCESS) {
      for (const auto [key, value] : properties) {
        note(named_, std::string{key}, value);
        note(loosely_named_, lower_case(key), value);
        if (item_ == batch_->items.data() && batch_->properties.size() < most_noted_properties) {
          batch_->properties.emplace(key);
        }
      }
    }
    if (dom::element id; feature["id"].get(id) == simdjson::SUCCESS) {
      note(loosely_named_, "id", id);
    }
    fields_.clear();
    for (const std::string& name : layout_->field_names) {
      const auto value = named_[name] ? named_[name] : loosely_named_[lower_case(name)];
      if (value) {
        batch_->properties.insert(name);
      }
      append_field(fields_, value ? property_text(*value) : "");
    }
    for (auto* const wanted : {&named_, &loosely_named_}) {
      std::ranges::for_each(*wanted, [](auto& entry) { entry.second.reset(); });
    }
    if (layout_->names_each_row) {
      keep_properties(feature);
    }
  }

  void keep_properties(dom::element feature) {
    std::string headings;
    std::string cells;
    const auto keep = [&](std::string_view name, dom::element value) {
      append_heading(headings, name, value.is_string());
      append_field(cells, property_text(value));
    };
    bool has_id = false;
    if (dom::object properties; feature["properties"].get(properties) == simdjson::SUCCESS) {
      for (const auto [key, value] : properties) {
        keep(key, value);
        has_id |= same_letters(key, "id");
      }
    }
    if (dom::element id; !has_id && feature["id"].get(id) == simdjson::SUCCESS) {
      keep("id", id);
    }
    append_field(fields_, headings);
    fields_ += cells;
  }

  void read_positions(dom::array array, int depth, part_kind parts, bool may_be_empty) {
    if (depth == 1 || (depth == 0 && may_be_empty)) {
      chunk_->start(parts);
    } else if (depth == 2 && parts == part_kind::ring) {
      chunk_->start(part_kind::polygon);
    }
    if (depth == 0) {
      if (array.size() != 0 || !may_be_empty) {
        read_position(array);
      }
      return;
    }
    for (const dom::element member : array) {
      dom::array inner;
      if (member.get(inner) != simdjson::SUCCESS) {
        fail("the coordinates are not nested as their geometry's type needs");
      }
      read_positions(inner, depth - 1, parts, false);
    }
  }

  void read_position(dom::array position) {
    std::array<double, 3> point{};
    for (std::size_t k = 0; k < layout_->axes.size(); ++k) {
      const auto value = position.at(layout_->axes[k]);
      if (value.is_array()) {
        fail("the coordinates are not nested as their geometry's type needs");
      }
      if (value.get(point.at(k)) == simdjson::SUCCESS) {
        continue;
      }
      if (!skip_invalid_) {
        fail(message::of("the position {} has no number for {}{}",
                         excerpt(simdjson::minify(position)), layout_->axis_names[k],
                         skip_advice()));
      }
      chunk_->gaps.push_back(chunk_->points.size());
      return;
    }
    for (std::size_t k = 0; k < layout_->axes.size(); ++k) {
      const bool is_long = std::fabs(point.at(k)) >= first_long_integer;
      const dom::element value = position.at(layout_->axes[k]).value_unsafe();
      chunk_->add(point.at(k), is_long && value.type() != dom::element_type::DOUBLE
                                   ? simdjson::minify(value)
                                   : "");
    }
    if (field_count() != 0) {
      chunk_->fields.push_back(fields_);
    }
  }

  const std::string* file_;
  const column_choice* layout_;
  bool skip_invalid_;
  feature_batch* batch_;
  point_chunk* chunk_;
  const json_item* item_ = nullptr;
  std::string fields_;  ///< Those of the feature in hand.
  /// Its first property with each name that is wanted, as written and in lower case.
  std::unordered_map<std::string, std::optional<dom::element>> named_;
  std::unordered_map<std::string, std::optional<dom::element>> loosely_named_;
};

/// The numbers in the first position within this, or 0 if it has none.
std::size_t first_position_size(dom::element value) {
  if (dom::array items; value.get(items) == simdjson::SUCCESS) {
    for (const dom::element item : items) {
      if (const std::size_t size = item.is_number() ? items.size() : first_position_size(item)) {
        return size;
      }
    }
  }
  for (const char* const key : {"coordinates", "geometry", "geometries", "features"}) {
    if (dom::element inner; value[key].get(inner) == simdjson::SUCCESS) {
      return first_position_size(inner);
    }
  }
  return 0;
}

/// Whether a z among these names means the position's, which is then spelt as its axis is. A
/// property of that name comes first.
bool settle_heights(dom::element feature, std::vector<std::string>& names) {
  const auto is_z = [](const std::string& name) { return same_letters(name, "z"); };
  const auto has = [&](const char* key) {
    return feature["properties"][key].error() == simdjson::SUCCESS;
  };
  if (std::ranges::any_of(names, is_z) && (has("z") || has("Z"))) {
    return false;
  }
  std::ranges::replace_if(names, is_z, "z");
  return true;
}

/// Points are x and y unless more is asked for.
column_choice geojson_layout(json_item& first, read_options options, const std::string& file) {
  std::vector<std::string> stats = std::exchange(options.stats, {});
  const std::shared_ptr<const point_filter> where = std::exchange(options.where, {});
  const std::size_t keys = options.group_by.size();
  std::vector<std::string> names = std::exchange(options.group_by, {});
  const bool keeps_all = options.keeps_all();
  if (const auto kept = std::exchange(options.keep, {}); !keeps_all) {
    names.insert(names.end(), kept.begin(), kept.end());
  }
  if (dom::element root; options.takes_z && options.dimension == 0 && options.columns.size() != 2 &&
                         parse_json(first.text, root) == simdjson::SUCCESS &&
                         first_position_size(root) > 2) {
    options.dimension = settle_heights(root, stats) ? 3 : 0;
  }
  // So that one --columns serves both tables and GeoJSON.
  if (options.columns.size() == 2 && geographic_axis_named(options.columns[0]) == 'x' &&
      names_coordinates(options.columns)) {
    options.columns = {"x", "y"};
  }
  column_choice layout = choose_layout(
      axis_columns(3), options.dimension == 3 ? column_list{0, 1, 2} : column_list{0, 1}, options,
      file);
  layout.kept_fields = names.size() - keys;
  layout.names_each_row = keeps_all;
  const auto operand_for = [&](const std::string& name) {
    const std::size_t axis = std::ranges::find(layout.axis_names, name) - layout.axis_names.begin();
    if (axis >= layout.axes.size()) {
      names.push_back(name);
    }
    return axis < layout.axes.size() ? operand{true, axis} : operand{false, names.size() - 1};
  };
  std::ranges::transform(stats, std::back_inserter(layout.summed), operand_for);
  if (where) {
    std::ranges::transform(where->names, std::back_inserter(layout.tested), operand_for);
  }
  layout.field_names = std::move(names);
  layout.geographic = layout.axes.front() == 0;
  return layout;
}

}  // namespace

/// A table's header may start with a bracket too, as in "[m],[m]", but then a letter follows.
bool is_json(std::string_view head) {
  const std::size_t first = head.find_first_not_of(" \t\r\n\x1e");
  const std::size_t next = head.find_first_not_of(" \t\r\n\x1e[{", first);
  return first < next && (next == std::string_view::npos ||
                          head.substr(next, 1).find_first_of("\"-.0123456789]}") == 0);
}

void read_geojson(byte_source& source, const read_options& options, point_sink& sink) {
  const std::string& file = source.name();
  json_splitter splitter{source};
  std::vector<json_item> items;
  const auto split = [&] {
    while (items.empty() && splitter.split(options.block_bytes, items)) {
    }
    return !items.empty();
  };
  if (!split()) {
    return;
  }
  column_choice layout = geojson_layout(items.front(), options, file);
  const auto whole = std::ranges::find_if(items, &json_item::whole);
  std::string front = whole != items.end() ? whole->text : splitter.collection_so_far();
  if (dom::element root; layout.geographic && parse_json(front, root) == simdjson::SUCCESS) {
    layout.system = system_in(root);
  }
  sink.start(layout);

  std::uint64_t fetched = 0;
  std::set<std::string> properties;
  bool has_points = false;
  const auto fetch = [&](feature_batch& batch) {
    const bool more = split();
    batch.items = std::exchange(items, {});
    batch.first = std::exchange(fetched, fetched + batch.items.size());
    batch.properties.clear();
    return more;
  };
  const auto parse = [&](feature_batch& batch) {
    point_chunk read;
    feature_reader{file, layout, options.skip_invalid, batch, read}.read_batch();
    sink.prepare(read, batch.chunk);
  };
  const auto deliver = [&](feature_batch& batch) {
    properties.merge(batch.properties);
    has_points |= batch.chunk.points.size() + batch.chunk.rejected != 0;
    sink.take(batch.chunk);
  };
  run_in_order<feature_batch>(options.threads, fetch, parse, deliver);
  for (const std::string& name : layout.field_names) {
    if (has_points && !properties.contains(name)) {
      throw missing_field{file, "no feature has the property {}{}", excerpt(name),
                          suggestion(name, std::vector(properties.begin(), properties.end()))};
    }
  }
}

}  // namespace taut::io
