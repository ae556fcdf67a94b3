// The program's readers.
#include <map>
#include <string>
#include <utility>

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "dataset/reading.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/point_file.hpp"
#include "python/native/bindings.hpp"
#include "python/native/files.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

/// int64, or float64 with NaN for what is missing, or a list of texts if neither holds them all.
nb::object typed_column(const std::vector<std::string>& cells, io::field_kind kind) {
  std::vector<std::int64_t> integers;
  std::vector<double> reals;
  bool has_long = false;
  for (std::size_t k = 0; k < cells.size() && kind != io::field_kind::text; ++k) {
    const long double value =
        io::field_value::of(cells[k], io::decimal_mark::point).number.value_or(NAN);
    reals.push_back(static_cast<double>(value));
    has_long |= !cells[k].empty() && reals.back() != value;
    if (kind == io::field_kind::integer && !cells[k].empty()) {
      integers.push_back(static_cast<std::int64_t>(value));
    }
  }
  if (integers.size() == cells.size()) {
    return exported(own(std::move(integers)).as(nb::dtype<std::int64_t>()));
  }
  return kind == io::field_kind::text || has_long
             ? nb::cast(cells)
             : exported(own(std::move(reals)).as(nb::dtype<double>()));
}

nb::dict typed_fields(const data::dataset& read) {
  std::vector<std::vector<std::string>> columns(read.kept.names().size());
  std::vector<std::uint64_t> rows;
  for (std::size_t place = 0; !columns.empty() && place < read.points.size(); ++place) {
    rows.push_back(read.points.index(place));
  }
  const std::vector<io::field_kind> kinds = read.kept.kinds(rows);
  for (const std::uint64_t row : rows) {
    for (std::size_t k = 0; std::string& cell : read.kept.typed_cells(row, kinds)) {
      columns[k++].push_back(std::move(cell));
    }
  }
  nb::dict fields;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const std::string& given = read.kept.names()[k];
    std::string name = given;
    for (int repeat = 1; fields.contains(name.c_str()); ++repeat) {  // As pandas names them.
      name = given + '.' + std::to_string(repeat);
    }
    fields[name.c_str()] = typed_column(columns[k], kinds[k]);
  }
  return fields;
}

/// A row for each group: its count of points, and for each name in stats the least, the greatest,
/// the sum and the count.
owned_array tallies_of(const data::dataset& read) {
  const std::size_t each = read.stat_names.size();
  std::vector<double> rows;
  for (std::size_t g = 0; g < read.group_count(); ++g) {
    rows.push_back(static_cast<double>(read.count_of(g)));
    for (std::size_t k = g * each; k < (g + 1) * each; ++k) {
      const data::field_stats own = k < read.stats.size() ? read.stats[k] : data::field_stats{};
      rows.insert(rows.end(), {own.least, own.greatest, static_cast<double>(own.sum),
                               static_cast<double>(own.count)});
    }
  }
  return own(std::move(rows)).as(nb::dtype<double>(), 1 + (4 * each));
}

nb::dict described(data::dataset read) {
  const nb::dict fields = typed_fields(read);
  point_list& points = read.points;
  if (points.size() != 0 && points.index(points.size() - 1) == points.size() - 1) {
    points.indices.clear();
  }
  nb::dict found = exported(
      named_results{{"dimension", read.dimension},
                    {"rows", own(std::move(points.indices)).as(nb::dtype<std::int64_t>())},
                    {"labels", own(std::move(points.labels)).as(nb::dtype<std::int64_t>())}});
  nb::list runs;
  for (point_buffer& run : points.runs) {
    runs.append(exported(own_points(std::move(run))));
  }
  found["runs"] = runs;
  found["fields"] = fields;
  found["tallies"] = exported(tallies_of(read));
  found["system"] =
      read.system ? std::optional{fields_of(*read.system, read.geographic)} : std::nullopt;
  found["keys"] = read.groups.keys;
  found["count"] = read.count;
  found["row_count"] = points.extent;
  found["kinds"] = std::array{!read.kinds.unnamed.empty(), !read.kinds.y_first.empty(),
                              !read.kinds.degrees.empty()};
  found["columns"] = byte_list(read.axis_names);
  return found;
}

/// With `thinned`, only the points that may be vertices are held.
nb::dict read_files(const std::vector<nb::bytes>& files, const reading& asked, bool thinned,
                    bool on_gpu) {
  std::vector<std::string> doubts;
  const data::read_request request = request_for(files, asked, doubts);
  nb::dict found = described(without_gil([&] {
    data::executors on{on_gpu && thinned ? data::backend_choice::gpu : data::backend_choice::cpu,
                       request.options.threads};
    on.pick().host().set_interrupt_check(check_signals);
    return thinned ? read_vertices(request, on, true) : read_all(request);
  }));
  found["warnings"] = byte_list(doubts);
  return found;
}

}  // namespace

data::read_request request_for(const std::vector<nb::bytes>& files, const reading& asked,
                               std::vector<std::string>& doubts) {
  data::read_request request{.options = asked,
                             .systems = {asked.crs, asked.to_crs, asked.planar},
                             .by_file = asked.by_file,
                             .percent = asked.percent,
                             .interrupt_check = check_signals};
  if (asked.condition) {
    request.options.where = std::make_shared<io::point_filter>(*asked.condition);
  }
  request.options.warn = [&doubts](const io::message& doubt) { doubts.push_back(worded(doubt)); };
  for (const nb::bytes& file : files) {
    request.files.emplace_back(file.c_str(), file.size());
  }
  return request;
}

nb::list byte_list(std::span<const std::string> texts) {
  nb::list all;
  for (const std::string& text : texts) {
    all.append(bytes_of(text));
  }
  return all;
}

std::string worded(const io::message& words) {
  return words.worded([](const io::option& named) {
    static const std::map<std::string, std::string> marks{
        {"comma", ","}, {"point", "."}, {"tab", "\\t"}, {"blank", " "}};
    std::string value = named.value;
    if (io::is_listed(std::string{named.name},
                      " skip_invalid keep_withheld planar split_crossings ")) {
      value = "True";
    } else if (named.name == "columns" && !value.empty()) {
      std::string list;
      for (const char c : value) {
        list += c == ',' ? R"(", ")" : std::string{c};
      }
      value = "[\"" + list + "\"]";
    } else if (value.find_first_not_of("-0123456789") != std::string::npos) {
      value = '"' + (marks.contains(value) ? marks.at(value) : value) + '"';
    }
    return std::string{named.name} + '=' + value;
  });
}

void bind_files(nb::module_& module) {
  using io::decimal_mark;
  using io::read_options;
  nb::enum_<decimal_mark>{module, "DecimalMark"}
      .value("unknown", decimal_mark::unknown)
      .value("point", decimal_mark::point)
      .value("comma", decimal_mark::comma);
  nb::enum_<io::hash_rule>{module, "HashRule"}
      .value("unknown", io::hash_rule::unknown)
      .value("data", io::hash_rule::data)
      .value("comments", io::hash_rule::comments);
  nb::enum_<io::quote_rule>{module, "QuoteRule"}
      .value("unknown", io::quote_rule::unknown)
      .value("cells", io::quote_rule::cells)
      .value("text", io::quote_rule::text);
  nb::class_<reading>{module, "ReadOptions"}
      .def(nb::init<>())
      .def_rw("format", &read_options::format)
      .def_rw("dimension", &read_options::dimension)
      .def_rw("columns", &read_options::columns)
      .def_rw("group_by", &read_options::group_by)
      .def_rw("keep", &read_options::keep)
      .def_rw("stats", &read_options::stats)
      .def_rw("layer", &read_options::layer)
      .def_rw("where", &reading::condition)
      .def_rw("crs", &reading::crs)
      .def_rw("to_crs", &reading::to_crs)
      .def_rw("planar", &reading::planar)
      .def_rw("by_file", &reading::by_file)
      .def_rw("percent", &reading::percent)
      .def_rw("delimiter", &read_options::delimiter)
      .def_rw("decimal", &read_options::decimal)
      .def_rw("header", &read_options::header)
      .def_rw("footer", &read_options::footer)
      .def_rw("hash_rows", &read_options::hash_rows)
      .def_rw("quotes", &read_options::quotes)
      .def_rw("axis", &read_options::axis)
      .def_rw("point_count", &read_options::point_count)
      .def_rw("keep_withheld", &read_options::keep_withheld)
      .def_rw("skip_invalid", &read_options::skip_invalid)
      .def_rw("threads", &read_options::threads);
  module.def("input_formats", io::input_formats).def("read", read_files);
  module.def("files_in", [](const nb::bytes& folder, const reading& asked) {
    return byte_list(
        io::with_folders_listed(std::array{std::string{folder.c_str(), folder.size()}}, asked));
  });
  module.def("is_longitude",
             [](const std::string& name) { return io::geographic_axis_named(name) == 'x'; });
  module.def("is_no_coordinate", io::is_no_coordinate);
  module.def("named_axes", [](const std::vector<std::string>& names) {
    return io::names_coordinates(names) ? io::find_named_axes(names).axes : io::column_list{};
  });
}

}  // namespace taut::python
